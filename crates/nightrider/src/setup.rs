//! A position as plain, unchecked data.

use crate::{Occupant, Side, Square, SquareSet};

/// Everything that a position holds apart from its history. [`Rules::position`](crate::Rules::position) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// What each square holds, by square index.
    pub board: Vec<Occupant>,
    /// The count of each type in each side's hand, by side and type index.
    pub hands: [Vec<u16>; 2],
    pub side: Side,
    /// The pieces that have not moved. A position keeps the mark only where it makes a difference.
    pub unmoved: SquareSet,
    /// The open en-passant rights.
    pub passed: Vec<Passed>,
    /// Plies since the quiet-move count was restarted.
    pub clock: u16,
    /// The move number, from 1.
    pub number: u32,
    /// The checks that each side still has to give, where they are counted.
    pub checks: [u16; 2],
    pub scores: [u16; 2],
    /// The face that the die shows. `None` if it is still to be rolled, or the game has none.
    pub die: Option<u8>,
    /// Moves that the side to move has already made in this turn.
    pub moves_made: u8,
    /// Passes in a row that led here.
    pub passes: u8,
    /// Turns in a row that have ended with the royals facing each other, where that is a truce.
    pub facing: u8,
    /// The type that an imitator moves as.
    pub imitated: Option<crate::Kind>,
    /// The square of a capture that forbids a counter-strike.
    pub strike: Option<Square>,
    /// A running endgame count: its limit and the count so far, in plies.
    pub count: Option<(u16, u16)>,
    /// The index of a goal that the last move met by what it did, such as leaving a zone.
    pub met_goal: Option<u8>,
    /// Castling is written in the Chess960 way.
    pub chess960: bool,
}

/// The right to capture the piece on `victim` by moving to `square`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Passed {
    pub square: Square,
    pub victim: Square,
}

/// A setup that is no position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);
