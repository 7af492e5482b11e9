//! A position as plain, unchecked data.

use super::extras::Extras;
use crate::board::{BySide, Occupant, Side, Square, SquareSet};

/// Everything that a position holds apart from its history. [`Rules::position`](crate::Rules::position) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// What each square holds, by square index.
    pub board: Vec<Occupant>,
    /// The count of each type in each side's hand, by type index.
    pub hands: BySide<Vec<u16>>,
    /// The side to move.
    pub side: Side,
    /// The pieces that have not moved. A position keeps the mark only where it makes a difference.
    pub unmoved: SquareSet,
    /// The open en-passant rights.
    pub passed: Vec<Passed>,
    /// Plies since the quiet-move count was restarted.
    pub clock: u16,
    /// The move number, from 1.
    pub number: u32,
    /// The state that only some games have.
    pub extras: Extras,
    /// Castling is written in the Chess960 way.
    pub chess960: bool,
}

/// The right to capture the piece on `victim` by moving to `square`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Passed {
    /// The square that was passed.
    pub square: Square,
    /// The square of the piece that passed it.
    pub victim: Square,
}
