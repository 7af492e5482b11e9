//! A module for each command, with its `Args` and its `run`.

mod backup;
mod bench;
mod best;
mod check;
mod convert;
mod designs;
mod games;
mod learn;
mod matches;
mod moves;
mod perft;
mod pgn;
mod piece;
mod play;
mod playtest;
mod schema;
mod serve;
mod show;
mod why;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play and design games in the browser
    Serve(serve::Args),
    /// Copy the server's games and designs to a new file, even while it runs
    Backup(backup::Args),
    /// List, print or withdraw the designs that the server has saved
    Designs(designs::Args),
    /// List the catalogue
    Games(games::Args),
    /// Draw a position in the terminal, or as SVG or PNG
    Show(show::Args),
    /// List the legal moves
    Moves(moves::Args),
    /// Say what a move does, or why it is not legal
    Why(why::Args),
    /// Draw the moves of a piece written in XBetza, and say them in words
    Piece(piece::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Search for the best move
    Best(best::Args),
    /// Search fixed positions, and print the speed and a signature of the node counts
    Bench(bench::Args),
    /// Report every fault in a definition file
    Check(check::Args),
    /// Print an imported game as TOML
    Convert(convert::Args),
    /// Replay the games of a PGN file, and report the result or first bad move of each
    Pgn(pgn::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Referee a match between two players: ourselves, a random mover or outside engines
    Match(Box<matches::Args>),
    /// Play a game against itself, and report on its design
    Playtest(playtest::Args),
    /// Learn a game by self-play, so that the computer plays it better
    Learn(learn::Args),
    /// Print the JSON Schema of TOML definitions, for editors
    Schema,
}

impl Command {
    /// An error is input that cannot be used, and exits with 2. A plain "no" is `ExitCode::FAILURE`.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Serve(args) => serve::run(args),
            Command::Backup(args) => backup::run(args),
            Command::Designs(args) => designs::run(args),
            Command::Games(args) => games::run(args),
            Command::Show(args) => show::run(args),
            Command::Moves(args) => moves::run(args),
            Command::Why(args) => why::run(args),
            Command::Piece(args) => piece::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Best(args) => best::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Check(args) => check::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Play(args) => play::run(args),
            Command::Match(args) => matches::run(*args),
            Command::Playtest(args) => playtest::run(args),
            Command::Learn(args) => learn::run(args),
            Command::Schema => schema::run(),
        }
    }
}
