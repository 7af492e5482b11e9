//! Legal moves: kernels and threat lines where they apply, the walker and make-and-test elsewhere.

mod answers;
pub(crate) mod budget;
mod calm;
pub(crate) mod effects;
mod entry;
mod generator;
mod isa;
mod legal;
mod piecewise;
mod refine;
mod sink;
mod sweep;
mod targets;
mod threats;
mod trial;
mod vector;
pub(crate) mod walker;

pub(crate) use calm::is_calm;
pub(crate) use entry::EntryPoints;
pub(crate) use generator::Generator;
pub(crate) use isa::{Isa, tuned};
pub(crate) use sink::{Batch, Batches, Fills, Sink};
pub(crate) use targets::slide;
pub(crate) use threats::{Danger, Demands};
pub(crate) use trial::Trial;

use crate::compile::Compiled;
use crate::position::Board;
use crate::{Piece, Side, Square, SquareSet};

/// A position to be read.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub game: &'a Compiled,
    pub board: &'a Board,
}

impl Node<'_> {
    /// Where a piece on `from` could move quietly and where it could capture, among pieces on `occupied`.
    #[inline]
    pub(crate) fn reach(self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        let unit = self.game.unit(piece.side(), piece.kind());
        let (mut quiet, mut captures) = (self.game.entry.reach)(self, unit, from, occupied);
        if !unit.walked.is_empty() && unit.floods.is_empty() {
            let walked = self.walked_reach(piece, from, occupied);
            (quiet, captures) = (quiet | walked.0, captures | walked.1);
        }
        if let Some(push) = &unit.push {
            quiet |= push.next_squares(from) - *occupied;
        }
        (quiet, captures)
    }

    pub(crate) fn royals(self, side: Side) -> SquareSet {
        self.game
            .mechanisms
            .royalty
            .royal_kinds
            .iter()
            .flat_map(|&kind| self.board.squares_of(side, kind))
            .collect()
    }
}

bitflags::bitflags! {
    /// The sorts of move to generate.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Wanted: u8 {
        /// Moves of pieces that capture nothing, passes and walls.
        const QUIET = 1;
        const CAPTURES = 1 << 1;
        const DROPS = 1 << 2;
        const ALL = Self::QUIET.bits() | Self::CAPTURES.bits() | Self::DROPS.bits();
        /// Even if a goal has ended the game.
        const REGARDLESS = 1 << 3;
    }
}

/// Narrows a list of moves.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    /// The moves of other pieces may be left out.
    pub from: Option<Square>,
    /// The moves to other squares are.
    pub to: Option<Square>,
}

impl Focus {
    pub const NONE: Focus = Focus { from: None, to: None };
}
