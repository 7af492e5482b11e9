//! The set of squares that the API deals in.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};

use super::{Bits, MAX_WORDS, Wide};
use crate::board::Square;

/// A set of squares on a board of any size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SquareSet(pub(crate) Wide<MAX_WORDS>);

impl SquareSet {
    /// The set with no square.
    pub const EMPTY: SquareSet = SquareSet(Wide::EMPTY);

    /// Whether the set holds the square.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.0.0[square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    /// Adds a square.
    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self.0.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    /// Takes a square out.
    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.0.0[square.index() / 64] &= !(1 << (square.index() % 64));
    }

    /// Whether the set holds no square.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many squares the set holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.count() as usize
    }

    /// The squares in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> + use<> {
        self.0.squares_by_word()
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, square: Square) {
        self.0.0[square.index() / 64] ^= 1 << (square.index() % 64);
    }

    /// The set as words: square `i` is bit `i % 64` of word `i / 64`.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.0.0
    }

    /// The set whose first words are these.
    #[inline]
    pub fn from_words(words: &[u64]) -> SquareSet {
        let mut set = SquareSet::EMPTY;
        match *words {
            [word] => set.0.0[0] = word,
            [low, high] => (set.0.0[0], set.0.0[1]) = (low, high),
            _ => set.0.0[..words.len()].copy_from_slice(words),
        }
        set
    }
}

impl Default for SquareSet {
    fn default() -> Self {
        SquareSet::EMPTY
    }
}

impl std::ops::Sub for SquareSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        SquareSet(self.0 & !other.0)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = SquareSet::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl std::fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_set().entries(self.iter().map(Square::index)).finish()
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl $trait for SquareSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                SquareSet(self.0.$method(other.0))
            }
        }

        impl $assign_trait for SquareSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
operator!(BitOr, bitor, BitOrAssign, bitor_assign);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);
