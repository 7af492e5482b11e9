//! Positions and moves as text.

pub mod fen;
mod moves;

pub use moves::MoveError;
