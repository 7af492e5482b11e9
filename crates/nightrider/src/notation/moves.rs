//! Moves as text.
#![allow(unused_variables)]

use crate::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Illegal(String),
    #[error("{0}")]
    Ambiguous(String),
}

impl Position {
    pub fn uci(&self, mv: Move) -> String { unimplemented!() }
    pub fn san(&self, mv: Move) -> String { unimplemented!() }
    /// Reads a legal move in coordinates or SAN.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> { unimplemented!() }
}
