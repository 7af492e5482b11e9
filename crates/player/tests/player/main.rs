//! The player through its public interface.

mod clocks;
mod evaluation;
mod evaluator;
mod nets;
mod search;

use std::time::Duration;

use nightrider::{Position, Rules};
use nightrider_player::{Player, Settings};

/// A player with a small table, for whom no time passes.
fn player(settings: Settings) -> Player {
    Player::new(Settings { hash_mb: 1, ..settings }, || Duration::ZERO)
}

/// A position of a catalogue game, or its start if `fen` is empty.
fn position(game: &str, fen: &str) -> Position {
    let rules = Rules::named(game).unwrap();
    if fen.is_empty() { rules.start() } else { rules.parse_fen(fen, false).unwrap() }
}
