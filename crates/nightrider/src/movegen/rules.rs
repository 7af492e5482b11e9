//! A compiled game, as the generator reads it. Nothing here holds the definition that it came from.

use std::sync::OnceLock;

use super::EntryPoints;
use crate::board::{BySide, Grid, Kind, Side, Square, SquareSet};
use crate::definition::{Mating, PassingMark};
use crate::mechanisms::Mechanisms;
use crate::mechanisms::castling::CastlingRules;
use crate::mechanisms::drops::Drops;
use crate::mechanisms::passing::{Capturers, Passings};
use crate::mechanisms::promotion::Promotions;
use crate::mechanisms::push::PushRule;
use crate::mechanisms::traits::Traits;
use crate::tables::lines::Threats;
use crate::tables::loops::MoveLoops;
use crate::tables::piece_moves::PieceMoves;
use crate::tables::set_table::SetTable;

/// A compiled game.
pub(crate) struct Compiled {
    pub grid: Grid,
    /// The words in one square set.
    pub words: usize,
    pub sides: BySide<SideRules>,
    pub mechanisms: Mechanisms,
    pub traits: Traits,
    pub routes: Routing,
    pub entry: EntryPoints,
    /// A move that is only a piece and two squares can do more than move and capture.
    pub has_side_effects: bool,
    /// Some piece moves as the one that moved last.
    pub imitates: bool,
}

/// The way through the generator that the compiler's strategy has chosen for a game.
pub(crate) struct Routing {
    /// The generated moves always need a second pass.
    pub refines: bool,
    /// Moves can be counted as they are generated, in one phase and with no second pass.
    pub counts_directly: bool,
    /// A position with no check, pin, promotion or en-passant right needs only sweeps, the royal's leaps,
    /// castling and drops.
    pub has_fast_path: bool,
    /// One question can take long, since the walker runs or walls multiply the moves, so its budget is watched.
    pub metered: bool,
    /// The walker may skip routes that cannot lead to the square that it is asked about.
    pub prunes_walks: bool,
}

/// All that one side can do.
pub(crate) struct SideRules {
    /// The rules of each piece type, by its index.
    pub types: Vec<PieceRules>,
    pub move_loops: MoveLoops,
    pub castling: CastlingRules,
    pub drops: Drops,
    pub en_passant: Capturers,
    /// The side's pieces lend moves to one another.
    pub induces: bool,
    /// The side's threats on each square, worked out when that square is first asked about.
    pub threats: Box<[OnceLock<Threats>]>,
}

/// One side's use of one piece type. It dereferences to the type's moves.
pub(crate) struct PieceRules {
    pub moves: PieceMoves,
    /// Whether its quiet moves, and its captures, can do more than move and capture.
    pub has_side_effects: [bool; 2],
    pub royal: bool,
    pub iron: bool,
    pub petrifies: bool,
    pub imitates: bool,
    pub has_first_move: bool,
    pub promotions: Promotions,
    /// Where a move can end in a promotion.
    pub promoting: SquareSet,
    pub push: Option<PushRule>,
    pub passings: Option<Passings>,
    pub passing: PassingMark,
    pub resets: Resets,
    /// Where the piece may stand without promoting.
    pub viable: SquareSet,
    /// The squares that the piece is confined to.
    pub zone: SquareSet,
    /// What the piece is worth for giving mate, if the definition says.
    pub mating: Option<Mating>,
    /// The first type whose moves are written as this one's are.
    pub moves_like: Kind,
}

/// Which quiet moves restart the quiet-move count.
pub(crate) enum Resets {
    Never,
    Always,
    /// Those that cannot be made backward, by this table of quiet destinations.
    Unless(SetTable),
}

impl std::ops::Deref for PieceRules {
    type Target = PieceMoves;

    #[inline(always)]
    fn deref(&self) -> &PieceMoves {
        &self.moves
    }
}

impl Compiled {
    #[inline(always)]
    pub fn side_rules(&self, side: Side) -> &SideRules {
        &self.sides[side]
    }

    #[inline(always)]
    pub fn piece_rules(&self, side: Side, kind: Kind) -> &PieceRules {
        &self.side_rules(side).types[kind.index()]
    }

    /// The piece types of both sides.
    pub fn all_types(&self) -> impl Iterator<Item = &PieceRules> {
        self.sides.iter().flat_map(|side_rules| &side_rules.types)
    }

    #[inline(always)]
    pub fn kind_count(&self) -> usize {
        self.side_rules(Side::White).types.len()
    }

    /// The ways in which `by` could capture on `target`.
    #[inline(always)]
    pub fn threats(&self, by: Side, target: Square) -> &Threats {
        self.side_rules(by).threats[target.index()].get().unwrap_or_else(|| self.find_threats(by, target))
    }

    #[cold]
    #[inline(never)]
    fn find_threats(&self, by: Side, target: Square) -> &Threats {
        let side_rules = self.side_rules(by);
        let moves: Vec<_> = side_rules.types.iter().map(|piece_rules| &piece_rules.moves).collect();
        side_rules.threats[target.index()].get_or_init(|| Threats::new(&self.grid, &moves, target))
    }
}
