//! Sets of squares no wider than the board needs, and the two numbers that a score is made of.

use std::ops::{Add, AddAssign, BitAnd, BitOr, BitOrAssign, Mul, Neg, Not, Sub, SubAssign};

use nightrider::{Square, SquareSet};

/// A set of up to `64 * N` square indices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<const N: usize>(pub [u64; N]);

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Set([0; N]);

    #[inline(always)]
    pub fn of(squares: &SquareSet) -> Self {
        Set(std::array::from_fn(|i| squares.words()[i]))
    }

    #[inline(always)]
    pub fn widened(self) -> SquareSet {
        SquareSet::from_words(&self.0)
    }

    #[inline(always)]
    pub fn only(square: usize) -> Self {
        Set(std::array::from_fn(|i| u64::from(N == 1 || i == square / 64) << (square % 64)))
    }

    #[inline(always)]
    pub fn has(&self, square: usize) -> bool {
        self.0[square / 64 % N] >> (square % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: usize) {
        self.toggle_if(square, true);
    }

    #[inline(always)]
    pub fn toggle_if(&mut self, square: usize, condition: bool) {
        *self = self.zip(Set::only(square), |a, b| a ^ b & u64::from(condition).wrapping_neg());
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        self.0.iter().fold(0, |sum, word| sum + word.count_ones() as i32)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for i in 0..N {
            self.0[i] = join(self.0[i], other.0[i]);
        }
        self
    }

    /// The squares in ascending order.
    #[inline(always)]
    pub fn squares(self) -> Squares<N> {
        Squares(self.0)
    }
}

pub struct Squares<const N: usize>([u64; N]);

impl<const N: usize> Iterator for Squares<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (i, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let square = 64 * i + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(square);
            }
        }
        None
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Set<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

/// The width, in words, of the sets for a board of `area` squares.
pub fn width(area: usize) -> usize {
    [1, 2, 4].into_iter().find(|words| area <= 64 * words).unwrap_or(SquareSet::EMPTY.words().len())
}

/// Sets stored end to end, so that only the code that reads them is generic.
pub struct SetTable {
    width: usize,
    words: Vec<u64>,
}

impl SetTable {
    pub fn new(area: usize) -> SetTable {
        SetTable { width: width(area), words: Vec::new() }
    }

    /// A table with room for exactly this many sets.
    pub fn with_capacity(area: usize, sets: usize) -> SetTable {
        SetTable { width: width(area), words: Vec::with_capacity(sets * width(area)) }
    }

    pub fn extend(&mut self, sets: impl IntoIterator<Item = SquareSet>) {
        for set in sets {
            self.words.extend(&set.words()[..self.width]);
        }
    }

    #[inline(always)]
    pub fn get<const N: usize>(&self, index: usize) -> Set<N> {
        Set(self.words.as_chunks().0[index])
    }

    #[inline(always)]
    pub fn iter<const N: usize>(&self) -> impl Iterator<Item = Set<N>> {
        self.words.as_chunks().0.iter().map(|&words| Set(words))
    }
}

/// For each square, the squares whose sets contain it.
pub fn inverse(sets: &[SquareSet]) -> Vec<SquareSet> {
    let mut inverse = vec![SquareSet::EMPTY; sets.len()];
    for (from, set) in sets.iter().enumerate() {
        set.iter().for_each(|to| inverse[to.index()].insert(Square::from_index(from)));
    }
    inverse
}

/// A score for the middle game and one for the ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phased(pub i32, pub i32);

impl Phased {
    pub const ZERO: Phased = Phased(0, 0);

    pub const fn flat(value: i32) -> Phased {
        Phased(value, value)
    }

    pub fn rounded(middle: f32, end: f32) -> Phased {
        Phased(middle.round() as i32, end.round() as i32)
    }

    pub fn scaled(self, factor: f32) -> Phased {
        Phased::rounded(self.0 as f32 * factor, self.1 as f32 * factor)
    }
}

impl Add for Phased {
    type Output = Phased;

    #[inline(always)]
    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Phased {
    type Output = Phased;

    #[inline(always)]
    fn neg(self) -> Phased {
        Phased(-self.0, -self.1)
    }
}

impl Sub for Phased {
    type Output = Phased;

    #[inline(always)]
    fn sub(self, other: Phased) -> Phased {
        self + -other
    }
}

impl Mul<i32> for Phased {
    type Output = Phased;

    #[inline(always)]
    fn mul(self, factor: i32) -> Phased {
        Phased(self.0 * factor, self.1 * factor)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl SubAssign for Phased {
    #[inline(always)]
    fn sub_assign(&mut self, other: Phased) {
        *self = *self - other;
    }
}
