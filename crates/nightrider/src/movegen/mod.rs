//! Legal moves: kernels and threat lines where they apply, the walker and make-and-test elsewhere.

mod answers;

pub(crate) mod effects;
mod entry;
mod from_setup;
mod generator;
mod isa;
mod legal;
mod piecewise;
pub(crate) mod play;
mod refine;
pub(crate) mod rules;
mod sink;
mod sweep;
mod targets;
mod threats;
mod trial;
mod vector;
pub(crate) mod walker;

pub(crate) use entry::EntryPoints;
pub(crate) use generator::Generator;
pub(crate) use isa::{Isa, tuned};
pub(crate) use sink::{Batch, Batches, Fills, Sink};

pub(crate) use threats::{Danger, Demands};
pub(crate) use trial::Trial;

use crate::board::{Move, Piece, Side, Square, SquareSet};
use crate::state::Board;
use crate::tables::budget;
use budget::TooComplex;
use rules::Compiled;

/// A position to be read: a board, with the rules that it is played by.
#[derive(Clone, Copy)]
pub(crate) struct PositionRef<'a> {
    pub game: &'a Compiled,
    pub board: &'a Board,
}

impl<'a> PositionRef<'a> {
    /// Asks a question that may set the walker going.
    #[inline(always)]
    pub(crate) fn watched<T>(self, ask: impl FnOnce(PositionRef<'a>) -> T) -> Result<T, TooComplex> {
        if self.game.routes.metered { budget::watch(|| ask(self)) } else { Ok(ask(self)) }
    }

    /// Appends the moves. A list that would be incomplete is left empty.
    #[inline(always)]
    pub(crate) fn list(self, wanted: Wanted, focus: Focus, moves: &mut Vec<Move>) -> Result<(), TooComplex> {
        let before = moves.len();
        self.watched(|position| (position.game.entry.list)(position, wanted, focus, moves))
            .inspect_err(|_| moves.truncate(before))
    }

    /// Where a piece on `from` could move quietly and where it could capture, among pieces on `occupied`.
    #[inline]
    pub(crate) fn reach(self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        let piece_rules = self.game.piece_rules(piece.side(), piece.kind());
        let (mut quiet, mut captures) = (self.game.entry.reach)(self, piece_rules, from, occupied);
        if !piece_rules.walked.is_empty() && piece_rules.floods.is_empty() {
            let walked = self.walked_reach(piece, from, occupied);
            (quiet, captures) = (quiet | walked.0, captures | walked.1);
        }
        if let Some(push) = &piece_rules.push {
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
        /// The moves are wanted even if a goal has ended the game.
        const REGARDLESS = 1 << 3;
    }
}

/// Narrows a list of moves.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    /// The moves of other pieces may be left out.
    pub from: Option<Square>,
    /// The moves to other squares are left out.
    pub to: Option<Square>,
}

impl Focus {
    pub const NONE: Focus = Focus { from: None, to: None };
}
