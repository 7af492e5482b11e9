//! Reads XBetza, the notation for the moves of fairy pieces.

mod legs;

pub use legs::*;

/// A string that is not XBetza.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The bytes at fault.
    pub span: std::ops::Range<usize>,
    pub message: String,
}

/// Reads a piece.
pub fn parse(_text: &str) -> Result<Piece, Error> {
    unimplemented!()
}
