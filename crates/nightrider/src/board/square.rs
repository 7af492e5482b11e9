//! Squares and sides.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A square of some board. Squares are numbered rank by rank from White's near left corner, and
/// the board's [`Grid`](crate::Grid) knows their files, ranks and names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u16);

impl Square {
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square {
        Square(index as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A player. White is the side that a FEN writes as `w` and in upper case, whatever the game calls it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    White,
    Black,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Turns one of White's vectors into this side's.
    #[inline(always)]
    pub const fn turn(self, (dx, dy): (i8, i8)) -> (i8, i8) {
        match self {
            Side::White => (dx, dy),
            Side::Black => (-dx, -dy),
        }
    }
}

impl std::ops::Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}
