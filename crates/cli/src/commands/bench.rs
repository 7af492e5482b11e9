//! `nightrider bench`

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use nightrider::{Game, Rules};
use nightrider_player::{Limits, Player, SearchResult, Settings};
use serde_json::{Value, json};

use crate::output;

/// A game, the moves that lead to its position, and the depth. Each stresses another part of the search.
const SEARCHES: [(&str, &str, u32); 14] = [
    ("chess", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7", 11),
    ("crazyhouse", "e4 d5 exd5 Qxd5 Nc3 Qa5", 9),
    ("atomic", "Nf3 f6 Nc3", 8),
    ("antichess", "e3 e6", 7),
    ("3check", "e4 e5 Bc4", 8),
    ("capablanca", "e4 e5", 9),
    ("xiangqi", "h3e3 h10g8", 9),
    ("shogi", "c3c4 g7g6", 9),
    ("chu", "", 6),
    ("checkers", "", 13),
    ("breakthrough", "", 8),
    ("marad", "roll3", 3),
    ("go", "", 3),
    ("clobber", "", 4),
];

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn search(name: &str, moves: &str, depth: u32) -> Result<SearchResult> {
    let mut game = Game::new(Rules::named(name)?.start());
    for text in moves.split_whitespace() {
        game.play_text(text)?;
    }
    let mut player = Player::new(Settings::default(), Instant::now);
    while !player.prepare(game.rules()) {}
    Ok(player.search(game.position(), &Limits::depth(depth))?)
}

fn figures(result: &SearchResult) -> Value {
    json!({ "nodes": result.nodes, "seconds": result.elapsed.as_secs_f64(), "nodes_per_second": result.nodes_per_second() })
}

fn row(name: &str, result: &SearchResult) -> String {
    format!("{name:<14}{:>9} nodes{:>10} nodes a second\n", result.nodes, result.nodes_per_second())
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut games, mut total) = (Vec::new(), SearchResult::default());
    for (name, moves, depth) in SEARCHES {
        let result = search(name, moves, depth)?;
        total.nodes += result.nodes;
        total.elapsed += result.elapsed;
        if !args.json {
            output::text(&row(name, &result))?;
        }
        let mut game = figures(&result);
        game["game"] = name.into();
        games.push(game);
    }
    if args.json {
        let mut report = figures(&total);
        report["signature"] = total.nodes.into();
        report["games"] = games.into();
        output::json(&report)?;
    } else {
        output::text(&format!("{}\nSignature: {}\n", row("all", &total), total.nodes))?;
    }
    Ok(ExitCode::SUCCESS)
}
