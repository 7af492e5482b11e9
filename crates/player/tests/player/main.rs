//! The player through its public interface.

mod evaluation;
mod search;

use nightrider::{Position, Rules};

/// A position of a catalogue game, or its start if `fen` is empty.
fn position(game: &str, fen: &str) -> Position {
    let rules = Rules::named(game).unwrap();
    if fen.is_empty() { rules.start() } else { rules.parse_fen(fen, false).unwrap() }
}
