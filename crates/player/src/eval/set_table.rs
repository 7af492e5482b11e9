//! Tables of square sets that are no wider than the board needs.

use nightrider::bits::{Bits, MAX_WORDS};
use nightrider::{Rules, Square, SquareSet};

/// The width, in words, of the sets for a board of `area` squares.
pub fn width(area: usize) -> usize {
    [1, 2, 4].into_iter().find(|words| area <= 64 * words).unwrap_or(MAX_WORDS)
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

    pub fn of(rules: &Rules, sets: impl IntoIterator<Item = SquareSet>) -> SetTable {
        let mut table = SetTable::new(rules.grid().area());
        table.extend(sets);
        table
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
    pub fn get<B: Bits>(&self, index: usize) -> B {
        B::load(&self.words, index)
    }

    #[inline(always)]
    pub fn iter<B: Bits>(&self) -> impl Iterator<Item = B> {
        self.words.chunks_exact(B::WORDS).map(|words| B::load(words, 0))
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
