//! Move generation against known counts, and the engine's questions on small positions.

mod combinations;
mod counts;
mod layers;
mod pairs;
mod queries;
mod repetition;

use nightrider::{Position, Rules};

fn position(game: &str, fen: &str) -> Position {
    let rules = Rules::named(game).unwrap();
    if fen.is_empty() { rules.start() } else { rules.parse_fen(fen, false).unwrap() }
}
