//! Chooses how a game's moves are made, and says why.
//!
//! The plain engine walks each piece's legs and tests each move by making it. It can play any game. Everything
//! else is a fast path, which this module takes where a game suits it. The generator only reads the choices.

mod pieces;
mod report;

pub(crate) use pieces::{Company, PieceNeeds};
pub use report::{Method, PieceStrategy, Strategy};

use crate::board::{BySide, Grid};
use crate::mechanisms::Mechanisms;
use crate::mechanisms::traits::Traits;
use crate::movegen::rules::{PieceRules, Routing, SideRules};
use crate::tables::kernels::KernelBuilder;
use crate::tables::loops::{Joiner, MoveLoops};

bitflags::bitflags! {
    /// The short cuts that the move generator can take. None of them changes a legal move or a result.
    ///
    /// [`Rules::with_fast_paths`](crate::Rules::with_fast_paths) switches them off, to test or to time them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct FastPaths: u16 {
        /// Leaps, rides and hops are read from tables. Setwise moves, lookups and sweeps build on this.
        const KERNELS = 1;
        /// The many pieces of one type, such as pawns, are moved together by shifting their set.
        const SETWISE = 1 << 1;
        /// On a board of up to 64 squares, a ride is looked up by its blockers.
        const LOOKUPS = 1 << 2;
        /// On a board of up to 128 squares, all of a side's pieces are moved together in the lanes of a vector.
        const SWEEPS = 1 << 3;
        /// A position with no check, pin, promotion or en-passant right takes a shorter way through the generator.
        const SIMPLE_POSITIONS = 1 << 4;
        /// The many routes of a piece that only crosses empty squares are followed together, as sets.
        const FLOODS = 1 << 5;
        /// Of pieces that capture by short jumps, only those that have a jump are looked at.
        const JUMP_STARTS = 1 << 6;
        /// The walker skips the pieces and routes that cannot reach the square in question.
        const PRUNING = 1 << 7;
        /// Checks and pins are read from threat lines, so that moves need not be made to be tested.
        const THREAT_LINES = 1 << 8;
        /// Moves are counted as they are generated, without being kept.
        const DIRECT_COUNTS = 1 << 9;
    }
}

/// Makes the choices for one game, and builds the tables that they need.
pub(crate) struct Chooser<'a> {
    grid: &'a Grid,
    allowed: FastPaths,
    builder: KernelBuilder<'a>,
    joiner: Joiner<'a>,
}

impl<'a> Chooser<'a> {
    /// `gathers` says whether the processor can collect a line's blockers in one instruction.
    pub fn new(grid: &'a Grid, allowed: FastPaths, gathers: bool) -> Self {
        let (gathers, sweeps) = (
            gathers && allowed.contains(FastPaths::LOOKUPS),
            allowed.contains(FastPaths::SWEEPS | FastPaths::KERNELS),
        );
        let joiner = Joiner { grid, words: grid.words(), gathers, sweeps, joined: Vec::new() };
        Chooser { grid, allowed, builder: KernelBuilder::new(grid, grid.words()), joiner }
    }

    pub fn table_bytes(&self) -> usize {
        self.builder.bytes + self.joiner.joined.iter().map(|(_, table, _)| table.bytes()).sum::<usize>()
    }

    /// Sorts one side's types by the loop that finds their moves.
    pub fn move_loops(&mut self, types: &[PieceRules], enforces_check: bool) -> MoveLoops {
        let royals = types
            .iter()
            .filter(|piece_rules| piece_rules.royal)
            .map(|piece_rules| piece_rules.kind)
            .collect();
        let moves: Vec<_> = types.iter().map(|piece_rules| &piece_rules.moves).collect();
        MoveLoops::new(&moves, &mut self.joiner, &royals, enforces_check)
    }

    /// Chooses the way through the generator.
    pub fn routing(&self, sides: &BySide<SideRules>, mechanisms: &Mechanisms, traits: Traits) -> Routing {
        let refines = !mechanisms.royalty.by_lines() || traits.contains(Traits::FILTERS_MOVES);
        let counts_directly = self.allowed.contains(FastPaths::DIRECT_COUNTS)
            && !refines
            && !traits.contains(Traits::RANKS_MOVES)
            && mechanisms.spells.is_empty();
        let guards_royals = mechanisms.royalty.guards_royals();
        let only_sweeps = |side_rules: &SideRules| {
            let move_loops = &side_rules.move_loops;
            matches!(move_loops.swept, Some((_, None)))
                && (move_loops.threats.is_some() || !guards_royals)
                && move_loops.slow_types.is_empty()
                && move_loops
                    .first_movers
                    .iter()
                    .all(|kind| guards_royals && side_rules.types[kind.index()].royal)
                && side_rules.castling.is_settled
        };
        let turn = &mechanisms.turn;
        let walks = sides
            .iter()
            .flat_map(|side_rules| &side_rules.types)
            .any(|piece_rules| !piece_rules.walked.is_empty());
        Routing {
            has_fast_path: self.allowed.contains(FastPaths::SIMPLE_POSITIONS)
                && counts_directly
                && sides.iter().all(only_sweeps)
                && !turn.has_passes()
                && turn.die.is_none()
                && mechanisms.obligation.is_none(),
            metered: walks || mechanisms.walls.is_some(),
            prunes_walks: self.allowed.contains(FastPaths::PRUNING),
            refines,
            counts_directly,
        }
    }
}
