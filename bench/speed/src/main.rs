//! Runs nightrider and its peers side by side, and prints Markdown tables. Every time is CPU time on one thread.

mod chess;
mod fairy;
mod load;
mod survey;
mod work;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Chess against cozy-chess and shakmaty.
    Chess,
    /// Games that no peer plays, as a share of our chess rate.
    Shares,
    /// Every game that Fairy-Stockfish lists.
    Fairy,
    /// Loading a 26x26 game with 200 piece types.
    Load,
    /// Every operation on every game, slowest first.
    Survey,
}

#[derive(Parser)]
struct Arguments {
    #[arg(value_enum, default_values = ["load", "chess", "shares", "fairy"])]
    sections: Vec<Section>,
    /// Only these games.
    #[arg(long, value_delimiter = ',')]
    games: Vec<String>,
    #[arg(long, default_value = "fairy-stockfish")]
    fairy_stockfish: PathBuf,
    #[arg(long, default_value = "chess-peers")]
    peers: PathBuf,
}

fn main() {
    let arguments = Arguments::parse();
    let wanted = |game: &str| arguments.games.is_empty() || arguments.games.iter().any(|name| name == game);
    for section in &arguments.sections {
        match section {
            Section::Chess => chess::against_libraries(&arguments.peers),
            Section::Shares => chess::shares(&wanted),
            Section::Fairy => fairy::compare(&arguments.fairy_stockfish, &wanted),
            Section::Load => load::largest_game(),
            Section::Survey => survey::run(&wanted),
        }
        println!();
    }
}
