//! The normalised form of a piece: all that a move generator needs, with no letters left in it.

use std::ops::Range as Span;

/// The union of the moves of its terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The bytes of the string that spell this term.
    pub span: Span<usize>,
    pub open_to: OpenTo,
    pub action: Action,
}

/// Which pieces may use a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpenTo {
    Any,
    /// `i`
    Unmoved,
    /// `ii`: directly in front of a square where the piece's type and side starts.
    BeforeStart,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Legs(LegGraph),
    /// `U`: a leap to any other square.
    Universal(Modes),
    /// `O`n. Left and right are the player's own; `inward` counts the `j`s.
    Castle {
        distance: u8,
        left: bool,
        right: bool,
        inward: u8,
    },
    /// Bare `O`.
    Pass,
    /// `I`: the moves of the type that moved last, as they are or turned by 180 degrees.
    Imitate {
        as_is: bool,
        turned: bool,
        modes: Modes,
    },
    /// `@`n. Each limit is the number of like pieces that closes a file, a square colour or the board.
    Drop {
        ranks: u8,
        skip_first_rank: bool,
        per_file: Option<u8>,
        per_colour: Option<u8>,
        per_board: Option<u8>,
    },
}

/// Every route of a term, with each direction written out. Routes share their beginnings and their
/// ends, so the graph stays small where the number of routes explodes. It has a cycle only where
/// the term repeats a group without limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LegGraph {
    pub legs: Vec<Leg>,
    /// The legs that a route can begin with, as indices into `legs`.
    pub first: Vec<u32>,
}

/// One step vector, repeated up to a range. Vectors are White's: x to the right, y forward.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub dx: i8,
    pub dy: i8,
    pub range: Range,
    /// What the square where the leg stops may hold.
    pub modes: Modes,
    /// Ski moves: steps passed at the start whatever they hold. They count toward the range.
    pub skip: u8,
    pub path: Path,
    /// Set on final legs only.
    pub hop: Option<Hop>,
    pub wrap: Wrap,
    /// The last victim is put on the square where this leg starts.
    pub unload: bool,
    /// Set on final legs only.
    pub passing: Passing,
    /// Curved riders: the steps in order, the first being `(dx, dy)`, used over and over. Otherwise empty.
    pub curve: Vec<(i8, i8)>,
    /// The legs that can follow. A leg with none is final.
    pub next: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Range {
    /// From one step up to this many, those before and over a screen included.
    Steps(u8),
    Unlimited,
    /// `*`: up to the last rank of the mover's own half, but at least one step.
    HalfBoard,
    /// Exactly as many steps as the latest earlier leg whose range was not `Steps(1)`.
    Iso,
}

/// What each step of a leg needs of the squares that it leaps over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Path {
    Any,
    /// `n`: one of the shortest paths is clear.
    Clear,
    /// `j`: none of them is.
    Blocked,
}

/// A final leg that must pass exactly one occupied square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hop {
    /// The screen must be one step away.
    pub screen_adjacent: bool,
    /// The leg must stop one step behind the screen.
    pub lands_adjacent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wrap {
    None,
    /// The left and right edges are joined.
    Cylinder,
    /// The top and bottom are joined as well.
    Torus,
}

/// Whether a leg makes en-passant rights on the squares that it slides or leaps over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passing {
    Silent,
    MakesRights,
}

bitflags::bitflags! {
    /// Alternatives for the square where a leg stops, with the defaults filled in.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Modes: u16 {
        /// `m`, `y`
        const EMPTY = 1;
        /// `c`
        const ENEMY = 1 << 1;
        /// `d`
        const FRIEND = 1 << 2;
        /// `k`
        const ROYAL = 1 << 3;
        /// `e`
        const EN_PASSANT = 1 << 4;
        /// `p`, `g` on an earlier leg, without `t`: an enemy or a wall stays where it is.
        const OVER_OTHER = 1 << 5;
        /// `p`, `g`, `t` on an earlier leg: a friend stays where it is.
        const OVER_FRIEND = 1 << 6;
        /// `x`: induction on an earlier leg, borrowing on a final one.
        const LEND = 1 << 7;
        /// `o` on an earlier leg, where it is a mode.
        const OFF_BOARD = 1 << 8;
        /// `t` on a final leg. Not an alternative: the leg may not capture a royal.
        const TAME = 1 << 9;
    }
}
