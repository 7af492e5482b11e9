//! What rules do, in the terms that fast paths, endings and players depend on.

use crate::definition;

bitflags::bitflags! {
    /// What the rules of a game can do. Each mechanism declares its own, and a game has those of all its mechanisms.
    ///
    /// A trait that is absent is a promise. One that is present may never show in play.
    ///
    /// ```
    /// use nightrider::{Rules, Traits};
    ///
    /// assert!(Rules::named("atomic")?.traits().contains(Traits::REMOVES_PIECES));
    /// assert!(!Rules::named("chess")?.traits().contains(Traits::UNDOES_PROGRESS));
    /// # Ok::<(), nightrider::definition::LoadError>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        /// A piece can leave the board, or change sides, although no piece's legs capture it.
        const REMOVES_PIECES = 1;
        /// A move can take an enemy piece to another square, or make it change sides.
        const DISPLACES_PIECES = 1 << 1;
        /// A side can gain pieces on the board.
        const ADDS_PIECES = 1 << 2;
        /// A capture can change what stands on squares that its move does not name, or cost the captor.
        const CAPTURE_EFFECTS = 1 << 3;
        /// A quiet move or a drop can change what stands on squares that it does not name.
        const MOVE_EFFECTS = 1 << 4;
        /// A piece can be lost by merely arriving on a square.
        const BURNS_ARRIVALS = 1 << 5;
        /// Whether a piece can move or be captured depends on pieces that are not in its way.
        const ALTERS_ATTACKS = 1 << 6;
        /// A position can come back after a move that restarted the quiet-move count.
        const UNDOES_PROGRESS = 1 << 7;
        /// The legal moves, or who wins, can depend on earlier positions or on a counter that the hash leaves out.
        const DEPENDS_ON_PATH = 1 << 8;
        /// Positions hold [`Extras`](crate::Extras) other than passes.
        const ADDS_STATE = 1 << 9;
        /// In any position, a rule other than check may forbid single moves that a piece could make.
        const FILTERS_MOVES = 1 << 10;
        /// One move of a piece can stand for several, each with a wall or a gated piece.
        const MULTIPLIES_MOVES = 1 << 11;
        /// Some moves are legal only when there are no others.
        const RANKS_MOVES = 1 << 12;
        /// A game might be won with too little material to give an ordinary mate, so no position counts as dead.
        const WINS_WITH_LITTLE = 1 << 13;
        /// A rule treats White and Black differently.
        const FAVOURS_A_SIDE = 1 << 14;
    }
}

impl Traits {
    /// These traits if the condition holds, and otherwise none.
    pub(crate) fn when(self, condition: bool) -> Traits {
        if condition { self } else { Traits::empty() }
    }
}

/// A table of a definition that changes how a game is played.
pub(crate) trait Mechanism {
    /// What the table's rules can do. Each implementation names every key, so that a new one must be classified.
    fn traits(&self) -> Traits;
}

impl<T: Mechanism> Mechanism for Option<T> {
    fn traits(&self) -> Traits {
        self.iter().map(T::traits).collect()
    }
}

impl<T: Mechanism> Mechanism for definition::List<T> {
    fn traits(&self) -> Traits {
        self.iter().map(T::traits).collect()
    }
}
