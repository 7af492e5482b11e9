//! Moves as people type them: in coordinates, in SAN, or in the notation of the game's own tradition.

use nightrider::notation::MoveError;
use nightrider::{Explanation, Move, Position};

/// Reads a legal move. Coordinates and SAN come first where a text could also be read another way.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    position.parse_move(text).or_else(|error| traditional(position, text).ok_or(error))
}

/// Says what a move does, or why it is not legal.
pub fn why(position: &Position, text: &str) -> Explanation {
    let explanation = position.why(text);
    match traditional(position, text) {
        Some(mv) if !explanation.legal() => position.why(&position.uci(mv)),
        _ => explanation,
    }
}

fn traditional(position: &Position, text: &str) -> Option<Move> {
    position.rules().styles().iter().find_map(|&style| position.parse_notated(text, style).ok())
}
