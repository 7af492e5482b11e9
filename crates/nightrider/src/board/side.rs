//! The two sides, and values that each has one of.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A player. White is the side that a FEN writes as `w` and in upper case, whatever the game calls it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// The side that moves first, unless the start position says otherwise.
    #[default]
    White,
    /// Its opponent.
    Black,
}

impl Side {
    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// 0 for White and 1 for Black.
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

/// A value for each side, White's first. Index it by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// Works out each side's value, White's first.
    #[inline(always)]
    pub fn new(value: impl FnMut(Side) -> T) -> Self {
        BySide(Side::BOTH.map(value))
    }

    /// White's value, then Black's.
    #[inline(always)]
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.index()]
    }
}
