//! Sets of squares, in the width that suits the board.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{MAX_AREA, Square, SquareSet};

/// The words in the widest set, which holds the largest board.
pub const MAX_WORDS: usize = MAX_AREA.div_ceil(64);

/// A set of squares. Stored sets are plain words, so only the code that reads them is generic.
pub trait Bits:
    'static
    + Copy
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// How many 64-bit words the set has.
    const WORDS: usize;
    /// The set with no square.
    const EMPTY: Self;
    /// The set with every bit, even those beyond the board.
    const FULL: Self;

    /// Reads the set numbered `index` from sets stored end to end.
    fn load(words: &[u64], index: usize) -> Self;
    /// Reads the `N` sets of the row numbered `row`.
    fn load_row<const N: usize>(words: &[u64], row: usize) -> [Self; N];
    /// Writes the set at this index among sets that lie end to end.
    fn store(self, words: &mut [u64], index: usize);
    /// The set of one square.
    fn only(square: Square) -> Self;
    /// Whether the set holds the square.
    fn has(&self, square: Square) -> bool;
    /// How many squares the set holds.
    fn count(self) -> u32;
    /// Meaningless for the empty set, as is `highest`.
    fn lowest(self) -> Square;
    /// The highest square of a set that is not empty.
    fn highest(self) -> Square;
    /// The set less its lowest square.
    fn without_lowest(self) -> Self;
    /// Every square up to and including the lowest member; all of them for the empty set.
    fn through_lowest(self) -> Self;
    /// Every square from the highest member upward; all of them for the empty set.
    fn down_to_highest(self) -> Self;
    /// Adds `delta` to each square. The caller must have removed those that would leave the board.
    fn shifted(self, delta: i16) -> Self;

    /// Whether the set holds no square.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the set holds a square.
    #[inline(always)]
    fn any(self) -> bool {
        !self.is_empty()
    }

    /// Whether the set holds more than one square.
    #[inline(always)]
    fn several(self) -> bool {
        self.without_lowest().any()
    }

    /// The squares, from the lowest up.
    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    /// The squares in the same order, with only one word in a register at a time. That suits a loop with a long body.
    #[inline(always)]
    fn squares_by_word(self) -> impl Iterator<Item = Square> {
        let words = self.widened().0.0;
        let (mut i, mut word) = (0, words[0]);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    i += 1;
                    word = *words[..Self::WORDS].get(i)?;
                }
                let square = Square::from_index(64 * i + word.lowest().index());
                word = word.without_lowest();
                Some(square)
            },
        )
    }

    /// The member that has `index` members below it.
    #[inline(always)]
    fn nth(self, mut index: u32) -> Square {
        let set = self.widened();
        for (number, &word) in set.words()[..Self::WORDS].iter().enumerate() {
            match index.checked_sub(word.count_ones()) {
                Some(later) => index = later,
                None => {
                    return Square::from_index(
                        64 * number + (0..index).fold(word, |word, _| word.without_lowest()).lowest().index(),
                    );
                }
            }
        }
        self.highest()
    }

    /// The set if `keep`, and otherwise nothing.
    #[inline(always)]
    fn when(self, keep: bool) -> Self {
        if keep { self } else { Self::EMPTY }
    }

    /// The part of a [`SquareSet`] that fits this width.
    #[inline(always)]
    fn of(set: &SquareSet) -> Self {
        Self::load(&set.0.0, 0)
    }

    /// The same squares as a [`SquareSet`].
    #[inline(always)]
    fn widened(self) -> SquareSet {
        let mut set = SquareSet::EMPTY;
        self.store(&mut set.0.0, 0);
        set
    }
}

/// The squares of a set, from the lowest up.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.lowest();
        self.0 = self.0.without_lowest();
        Some(square)
    }
}

macro_rules! storage {
    ($words:expr, $from_words:expr, $to_words:expr) => {
        const WORDS: usize = $words;

        #[inline(always)]
        fn load(words: &[u64], index: usize) -> Self {
            $from_words(words.as_chunks::<{ $words }>().0[index])
        }

        #[inline(always)]
        fn load_row<const M: usize>(words: &[u64], row: usize) -> [Self; M] {
            let row = &words.as_chunks::<{ $words }>().0.as_chunks::<M>().0[row];
            let mut sets = [Self::EMPTY; M];
            for i in 0..M {
                sets[i] = $from_words(row[i]);
            }
            sets
        }

        #[inline(always)]
        fn store(self, words: &mut [u64], index: usize) {
            words.as_chunks_mut::<{ $words }>().0[index] = $to_words(self);
        }
    };
}

macro_rules! integer_bits {
    ($type:ty, $words:expr, $from_words:expr, $to_words:expr, $only:expr) => {
        impl Bits for $type {
            const EMPTY: Self = 0;
            const FULL: Self = !0;

            storage!($words, $from_words, $to_words);

            #[inline(always)]
            fn only(square: Square) -> Self {
                $only(square.index())
            }

            #[inline(always)]
            fn has(&self, square: Square) -> bool {
                self & Self::only(square) != 0
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> Square {
                Square(self.trailing_zeros() as u16)
            }

            #[inline(always)]
            fn highest(self) -> Square {
                Square(((self | 1).leading_zeros() ^ (Self::BITS - 1)) as u16)
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn through_lowest(self) -> Self {
                self ^ self.wrapping_sub(1)
            }

            #[inline(always)]
            fn down_to_highest(self) -> Self {
                Self::FULL.wrapping_shl(self.highest().0.into())
            }

            #[inline(always)]
            fn shifted(self, delta: i16) -> Self {
                self.rotate_left(delta as u32)
            }
        }
    };
}

/// Each square as a set of two words. Looking it up is quicker than shifting across words.
pub(crate) static PAIRS: [[u64; 2]; 128] = {
    let mut pairs = [[0; 2]; 128];
    let mut square = 0;
    while square < pairs.len() {
        pairs[square][square / 64] = 1 << (square % 64);
        square += 1;
    }
    pairs
};

integer_bits!(u64, 1, |[word]: [u64; 1]| word, |set: u64| [set], |square: usize| 1 << (square % 64));
integer_bits!(
    u128,
    2,
    |[low, high]: [u64; 2]| u128::from(low) | u128::from(high) << 64,
    |set: u128| [set as u64, (set >> 64) as u64],
    |square: usize| u128::load(&PAIRS[square % 128], 0)
);

/// A set of `64 * N` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide<const N: usize>(pub [u64; N]);

impl<const N: usize> Wide<N> {
    #[inline(always)]
    fn build(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; N];
        for (i, slot) in words.iter_mut().enumerate() {
            *slot = word(i);
        }
        Wide(words)
    }

    #[inline(always)]
    fn minus_one(self) -> Self {
        let mut borrow = true;
        Self::build(|i| {
            let word;
            (word, borrow) = self.0[i].overflowing_sub(borrow.into());
            word
        })
    }
}

macro_rules! wide_operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl<const N: usize> $trait for Wide<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::build(|i| self.0[i].$method(other.0[i]))
            }
        }

        impl<const N: usize> $assign_trait for Wide<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

wide_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
wide_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
wide_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::build(|i| !self.0[i])
    }
}

impl<const N: usize> Bits for Wide<N> {
    const EMPTY: Self = Wide([0; N]);
    const FULL: Self = Wide([!0; N]);

    storage!(N, Wide, |set: Self| set.0);

    #[inline(always)]
    fn only(square: Square) -> Self {
        Self::build(|i| u64::from(i == square.index() / 64) << (square.index() % 64))
    }

    #[inline(always)]
    fn has(&self, square: Square) -> bool {
        self.0[square.index() / 64 % N] >> (square.index() % 64) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn lowest(self) -> Square {
        let i = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        Square::from_index(64 * i + self.0[i].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn highest(self) -> Square {
        let i = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        Square::from_index(64 * i + self.0[i].highest().index())
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus_one()
    }

    #[inline(always)]
    fn through_lowest(self) -> Self {
        self ^ self.minus_one()
    }

    #[inline(always)]
    fn down_to_highest(self) -> Self {
        let mut words = [0; N];
        let mut open = !0;
        for i in (0..N).rev() {
            words[i] = self.0[i].down_to_highest() & open;
            open &= u64::from(self.0[i] != 0).wrapping_sub(1);
        }
        Wide(words)
    }

    #[inline(always)]
    fn shifted(self, delta: i16) -> Self {
        let (words, bits) = (isize::from(delta >> 6), (delta & 63) as u32);
        let word = |i: isize| u128::from(self.0.get(i as usize).copied().unwrap_or(0));
        let join = |i: isize| ((word(i) << 64 | word(i - 1)) << bits >> 64) as u64;
        // Nearly every step is shorter than a word, and then no index is left to work out.
        match words {
            0 => Self::build(|i| join(i as isize)),
            -1 => Self::build(|i| join(i as isize + 1)),
            _ => Self::build(|i| join(i as isize - words)),
        }
    }
}
