//! How one side's pieces of one type move: their terms, and the tables that stand in for them.

use super::floods::Flood;
use super::kernels::Kernels;
use super::lanes::Directions;
use super::offsets::ReachableOffsets;
use super::set_table::SetTable;
use super::setwise::{JumpStart, Shift};
use super::terms::Term;
use crate::board::{Kind, KindSet, SquareSet};

pub(crate) struct PieceMoves {
    pub kind: Kind,
    /// Some pieces are no prey or no screen for this type: `spared` or `no_screens` has a member.
    pub has_capture_limits: bool,
    /// Every piece of the type is handled by itself, since it walks, pushes or promotes on the spot.
    pub needs_slow_path: bool,
    /// An unmoved piece of the type is handled by itself, for its first moves.
    pub needs_marks: bool,
    /// The walker need not run when only quiet moves are wanted.
    pub walks_only_to_capture: bool,
    /// The squares where a piece is handled by itself, since it may promote from there.
    pub promotion_sources: SquareSet,
    pub kernels: Kernels,
    /// The quiet moves of an unmoved piece.
    pub first_kernels: Option<Kernels>,
    /// The moves that give check and nothing else.
    pub check_kernels: Option<Kernels>,
    /// The kernels' moves as shifts of the type's whole set. Empty if that would be slower, or cannot be done.
    pub shifts: Vec<Shift>,
    /// The kernels' moves as directions for a sweep, if they suit one.
    pub directions: Option<Directions>,
    pub terms: Vec<Term>,
    /// The indices of the terms that no kernel makes.
    pub walked: Vec<usize>,
    /// For each of `walked`, why no kernel makes it.
    pub why_walked: Vec<&'static str>,
    /// The indices of the terms that kernels make but for their en-passant captures.
    pub walked_en_passant: Vec<usize>,
    /// Where the walked terms could capture.
    pub walked_reach: ReachableOffsets,
    /// A flood for each walked term, or none if some term does not suit one.
    pub floods: Vec<Flood>,
    /// If every walked term begins with a short jump, those jumps.
    pub jump_starts: Option<Vec<JumpStart>>,
    /// The walked terms are those jumps and no more, so a jump that cannot go on needs no walking.
    pub plain_jumps: bool,
    /// For each square, where the friends stand that a piece there might lend a move to.
    pub lends_to: Option<SetTable>,
    /// The enemy types that it cannot capture.
    pub spared: KindSet,
    /// The types that it cannot hop over.
    pub no_screens: KindSet,
}
