//! All that a board on a screen needs, as plain data: pictures, positions, the clicks that enter each move, and
//! a [`Table`] that answers the players' messages.
//!
//! A host adds transport and storage, and decides who holds which seat.

pub mod clicks;
pub mod limits;
pub mod protocol;
mod refusal;
mod sandbox;
mod table;
mod transcript;
pub mod view;

pub use refusal::Refusal;
pub use sandbox::try_line;
pub use table::{Answer, SavedGame, Table, TableState};
