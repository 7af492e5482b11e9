//! Moves in bulk, and what receives them.

use smallvec::SmallVec;

use crate::board::Bits;
use crate::{Move, Square};

/// Which field of a move the squares of a batch fill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fills {
    To,
    /// The destination, and the origin this far back from it.
    Both(i16),
    Wall,
}

/// Moves that differ in one square.
#[derive(Clone, Copy)]
pub(crate) struct Batch<B> {
    pub squares: B,
    pub pattern: Move,
    pub fills: Fills,
    /// How many pieces the move takes, unless it is plain.
    pub victims: u16,
}

impl<B: Bits> Batch<B> {
    #[inline(always)]
    pub fn new(pattern: Move, squares: B) -> Self {
        Batch { squares, pattern, fills: Fills::To, victims: 0 }
    }

    #[inline(always)]
    pub fn single(mv: Move) -> Self {
        Batch::new(mv.without_to(), B::only(mv.raw_to()))
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Move {
        match self.fills {
            Fills::To => self.pattern.with_to(square),
            Fills::Both(delta) => {
                self.pattern.with_to(square).with_from(Square(square.0.wrapping_sub(delta as u16)))
            }
            Fills::Wall => self.pattern.with_wall(square),
        }
    }

    /// The squares of the moves that start on one of `origins`.
    #[inline(always)]
    pub fn starting_on(&self, origins: B) -> B {
        match self.fills {
            Fills::Both(delta) => (self.squares.shifted(-delta) & origins).shifted(delta),
            _ => self.squares.when(self.pattern.from().is_some_and(|from| origins.has(from))),
        }
    }

    /// Drops the moves on `suspects` that fail the test.
    #[inline(always)]
    pub fn sift(&mut self, suspects: B, mut keep: impl FnMut(Move) -> bool) {
        for square in (self.squares & suspects).squares() {
            if !keep(self.at(square)) {
                self.squares ^= B::only(square);
            }
        }
    }
}

pub(crate) type Batches<B> = SmallVec<[Batch<B>; 48]>;

pub(crate) trait Sink<B: Bits> {
    fn put(&mut self, batch: Batch<B>);
    fn has_moves(&self) -> bool;
    /// The batches so far, if they are kept.
    fn batches(&mut self) -> Option<&mut Batches<B>>;
}

/// Counts moves.
impl<B: Bits> Sink<B> for usize {
    #[inline(always)]
    fn put(&mut self, batch: Batch<B>) {
        *self += batch.squares.count() as usize;
    }

    #[inline(always)]
    fn has_moves(&self) -> bool {
        *self > 0
    }

    #[inline(always)]
    fn batches(&mut self) -> Option<&mut Batches<B>> {
        None
    }
}

impl<B: Bits> Sink<B> for Batches<B> {
    #[inline(always)]
    fn put(&mut self, batch: Batch<B>) {
        if batch.squares.any() {
            self.push(batch);
        }
    }

    #[inline(always)]
    fn has_moves(&self) -> bool {
        self.iter().any(|batch| batch.squares.any())
    }

    #[inline(always)]
    fn batches(&mut self) -> Option<&mut Batches<B>> {
        Some(self)
    }
}
