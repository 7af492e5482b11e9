//! Compact storage for many square sets.

use std::sync::Arc;

use crate::board::{Bits, Square, SquareSet};

/// Square sets stored end to end, in the width that the game uses.
#[derive(Clone)]
pub(crate) struct SetTable {
    words: Arc<[u64]>,
    width: usize,
}

impl SetTable {
    #[inline(always)]
    pub fn get<B: Bits>(&self, index: usize) -> B {
        B::load(&self.words, index)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn has(&self, index: usize, square: Square) -> bool {
        self.words[index * self.width + square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    pub fn set(&self, index: usize) -> SquareSet {
        SquareSet::from_words(&self.words[index * self.width..][..self.width])
    }

    pub fn of_single_words(words: Vec<u64>) -> SetTable {
        SetTable { words: words.into(), width: 1 }
    }

    pub fn is_blank(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.len()
    }

    pub fn same(&self, other: &SetTable) -> bool {
        Arc::ptr_eq(&self.words, &other.words)
    }
}

#[derive(PartialEq)]
pub(crate) struct SetTableBuilder {
    words: Vec<u64>,
    width: usize,
}

impl SetTableBuilder {
    pub fn new(width: usize, sets: usize) -> Self {
        SetTableBuilder { words: vec![0; width * sets], width }
    }

    pub fn insert(&mut self, index: usize, square: Square) {
        self.words[index * self.width + square.index() / 64] |= 1 << (square.index() % 64);
    }

    pub fn push(&mut self, set: &SquareSet) {
        self.words.extend_from_slice(&set.0.0[..self.width]);
    }

    pub fn sets(&self) -> usize {
        self.words.len() / self.width
    }

    pub fn finish(self) -> SetTable {
        SetTable { words: self.words.into(), width: self.width }
    }
}

/// A list of items for each square.
#[derive(Clone, Default)]
pub(crate) struct Starts(Vec<u32>);

impl Starts {
    /// Ends the list of the next square, given how many items there are so far.
    pub fn close(&mut self, items: usize) {
        if self.0.is_empty() {
            self.0.push(0);
        }
        self.0.push(items as u32);
    }

    pub fn squares(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> std::ops::Range<usize> {
        let end = self.0[square.index() + 1];
        self.0[square.index()] as usize..end as usize
    }
}
