//! FEN.
#![allow(unused_variables)]

use crate::definition::Definition;
use crate::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FenError {
    /// The bytes at fault.
    pub span: std::ops::Range<usize>,
    pub message: String,
}

/// Reads the board of a FEN, before the game is compiled. Types are numbered as in `definition.pieces`.
pub(crate) fn read_board(fen: &str, grid: &Grid, definition: &Definition) -> Result<Vec<Occupant>, FenError> { unimplemented!() }

/// Reads the definition's own start position, where a missing rights field leaves every right open.
pub(crate) fn read_start(rules: &Rules) -> Result<Setup, FenError> { unimplemented!() }

impl Rules {
    pub fn parse_fen(&self, fen: &str, chess960: bool) -> Result<Position, FenError> { unimplemented!() }
}

impl Position {
    pub fn fen(&self) -> String { unimplemented!() }
}
