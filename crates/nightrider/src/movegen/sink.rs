//! Moves in bulk, and what receives them.

use smallvec::SmallVec;

use crate::board::{Bits, Move, Square};
use crate::tables::budget;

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

    /// The bits of the move on square 0, and what each further square adds to them.
    #[inline(always)]
    pub fn spread(&self) -> (u64, u64) {
        let (one, zero) = (Square(1), Move::from_bits(0));
        match self.fills {
            Fills::To => (self.pattern.to_bits(), zero.with_to(one).to_bits()),
            Fills::Both(delta) => {
                let back = zero.with_from(one).to_bits().wrapping_mul(delta as u64);
                (self.pattern.to_bits().wrapping_sub(back), Move::plain(one, one).to_bits())
            }
            Fills::Wall => {
                let base = self.pattern.with_wall(Square(0)).to_bits();
                (base, self.pattern.with_wall(one).to_bits() - base)
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Move {
        let (base, stride) = self.spread();
        Move::from_bits(base.wrapping_add(stride * u64::from(square.0)))
    }

    /// The squares of the moves that start on one of `origins`.
    #[inline(always)]
    pub fn starting_on(&self, origins: B) -> B {
        match self.fills {
            Fills::Both(delta) => (self.squares.shifted(-delta) & origins).shifted(delta),
            _ => self.squares.when(self.pattern.from().is_some_and(|from| origins.has(from))),
        }
    }

    /// The squares of the moves that end on `to`.
    #[inline(always)]
    pub fn ending_on(&self, to: Square) -> B {
        match self.fills {
            Fills::Wall => self.squares.when(self.pattern.to() == Some(to)),
            _ => self.squares & B::only(to).when(self.pattern.to().is_some()),
        }
    }

    /// Drops the moves on `suspects` that fail the test.
    #[inline(always)]
    pub fn sift(&mut self, suspects: B, mut keep: impl FnMut(Move) -> bool) {
        for square in (self.squares & suspects).squares() {
            // With the budget spent, the whole answer will be thrown away.
            if budget::is_spent() || !keep(self.at(square)) {
                self.squares ^= B::only(square);
            }
        }
    }
}

pub(crate) type Batches<B> = SmallVec<Batch<B>, 48>;

pub(crate) trait Sink<B: Bits> {
    /// Lets code that is not inlined put moves.
    fn lend(&mut self, work: impl FnOnce(&mut Self));
    fn put(&mut self, batch: Batch<B>);

    /// The batches so far, if they are kept and so can have a second pass.
    fn batches(&mut self) -> Option<&mut Batches<B>>;
}

/// Counts moves.
impl<B: Bits> Sink<B> for usize {
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        let mut count = 0;
        work(&mut count);
        *self += count;
    }

    #[inline(always)]
    fn put(&mut self, batch: Batch<B>) {
        *self += batch.squares.count() as usize;
    }

    #[inline(always)]
    fn batches(&mut self) -> Option<&mut Batches<B>> {
        None
    }
}

impl<B: Bits> Sink<B> for Batches<B> {
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        work(self);
    }

    #[inline(always)]
    fn put(&mut self, batch: Batch<B>) {
        if batch.squares.any() {
            self.push(batch);
        }
    }

    #[inline(always)]
    fn batches(&mut self) -> Option<&mut Batches<B>> {
        Some(self)
    }
}
