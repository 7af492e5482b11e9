//! Moves all of a side's pieces at once, each of eight directions in a lane of a vector.
//!
//! A sweep has no branch that depends on the position. It says where moves end but not whose they are, so it
//! serves to count them, to draw one by lot, to list a few, and to see what the enemy attacks.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{Isa, vector};
use crate::board::{Bits, Kind, Move, Square};
use crate::state::Board;
use crate::tables::lanes::{Bundle, Column, LANE_WORDS, LANES, Lanes, MAX_BUNDLES, Member, Rides, Sets};

#[inline(always)]
fn load<I: Isa>(isa: I, column: &Column) -> u64x8<I> {
    u64x8::load_array_ref(isa, &column.0)
}

/// A set in each lane. Sets of one word leave the second vector unread.
#[derive(Clone, Copy)]
struct Spread<B, I: Isa>([u64x8<I>; LANE_WORDS], PhantomData<B>);

impl<B: Bits, I: Isa> Spread<B, I> {
    #[inline(always)]
    fn build(word: impl Fn(usize) -> u64x8<I>) -> Self {
        let low = word(0);
        Spread([low, if B::WORDS == 1 { low } else { word(1) }], PhantomData)
    }

    #[inline(always)]
    fn splat(isa: I, set: B) -> Self {
        let set = set.widened();
        Self::build(
            #[inline(always)]
            |word| isa.splat_u64x8(set.words()[word]),
        )
    }

    #[inline(always)]
    fn load(isa: I, sets: &Sets) -> Self {
        Self::build(
            #[inline(always)]
            |word| load(isa, &sets.0[word]),
        )
    }

    /// The sets of the lanes that are full in `lanes`.
    #[inline(always)]
    fn in_lanes(self, isa: I, lanes: &Column) -> Self {
        self & Spread([load(isa, lanes); LANE_WORDS], PhantomData)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::build(
            #[inline(always)]
            |word| self.0[word] & !other.0[word],
        )
    }

    #[inline(always)]
    fn shifted(self, deltas: u64x8<I>) -> Self {
        let words = if B::WORDS == 1 {
            [deltas.simd.rotate(self.0[0], deltas); 2]
        } else {
            deltas.simd.rotate_pairs(self.0, deltas)
        };
        Spread(words, PhantomData)
    }

    #[inline(always)]
    fn counts(self) -> u64x8<I> {
        if B::WORDS == 1 { self.0[0].count_ones() } else { self.0[0].count_ones() + self.0[1].count_ones() }
    }

    #[inline(always)]
    fn lanes(self) -> u8 {
        if B::WORDS == 1 { vector::lanes(self.0[0]) } else { vector::lanes(self.0[0] | self.0[1]) }
    }

    #[inline(always)]
    fn union(self) -> B {
        B::load(&[vector::union(self.0[0]), if B::WORDS == 1 { 0 } else { vector::union(self.0[1]) }], 0)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<B: Bits, I: Isa> $trait for Spread<B, I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::build(
                    #[inline(always)]
                    |word| self.0[word].$method(other.0[word]),
                )
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);

/// Some pieces of one side, ready to be moved.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a, B, I> {
    pub isa: I,
    pub lanes: &'a Lanes,
    pub board: &'a Board,
    pub movers: B,
    pub occupied: B,
}

impl<B: Bits, I: Isa> Sweep<'_, B, I> {
    #[inline(always)]
    fn splat(&self, set: B) -> Spread<B, I> {
        Spread::splat(self.isa, set)
    }

    #[inline(always)]
    fn pieces(&self, member: &Member) -> Spread<B, I> {
        self.splat(self.board.of_kind(Kind(member.kind))) & Spread::load(self.isa, &member.sources)
    }

    /// The movers that go each of the bundle's ways.
    #[inline(always)]
    fn gather(&self, bundle: &Bundle) -> Spread<B, I> {
        let mut pieces = self.pieces(&bundle.first);
        for member in &bundle.others {
            pieces = pieces | self.pieces(member);
        }
        pieces & self.splat(self.movers)
    }

    /// Fills each ray up to and including its first blocker, doubling the stride in each round. One lane, going right:
    ///
    /// ```text
    /// occupied     R . . . . . x .
    /// stride 1     1 1 . . . . . .
    /// stride 2     1 1 1 1 . . . .
    /// stride 4     1 1 1 1 1 1 . .    the blocker stops the fill
    /// last step    . 1 1 1 1 1 1 .
    /// ```
    #[inline(always)]
    fn ride(&self, rides: &Rides, mut reached: Spread<B, I>) -> Spread<B, I> {
        let (step, arrivals) =
            (load(self.isa, &rides.bundle.deltas), Spread::load(self.isa, &rides.arrivals));
        let (mut stride, mut open) = (step, arrivals.without(self.splat(self.occupied)));
        reached = reached | (open & reached.shifted(stride));
        for _ in 0..2 {
            double(&mut reached, &mut open, &mut stride);
        }
        for round in 0..2 {
            if round == rides.extra_rounds {
                break;
            }
            double(&mut reached, &mut open, &mut stride);
        }
        reached.shifted(step) & arrivals
    }

    #[inline(always)]
    fn allowed(&self, bundle: &Bundle, vacant: Spread<B, I>, prey: Spread<B, I>) -> Spread<B, I> {
        vacant.in_lanes(self.isa, &bundle.quiet) | prey.in_lanes(self.isa, &bundle.captures)
    }

    /// Visits each bundle with the squares where its moves end, if they end on `vacant` or capture on `prey`.
    #[inline(always)]
    fn moves(&self, vacant: B, prey: B, mut visit: impl FnMut(&Bundle, Spread<B, I>)) {
        let (isa, vacant, prey) = (self.isa, self.splat(vacant), self.splat(prey));

        for rides in &self.lanes.rides {
            visit(
                &rides.bundle,
                self.ride(rides, self.gather(&rides.bundle)) & self.allowed(&rides.bundle, vacant, prey),
            );
        }
        for leaps in &self.lanes.leaps {
            let mut pieces = self.gather(&leaps.bundle);
            if leaps.conditional {
                let blocked =
                    self.splat(self.occupied).shifted(load(isa, &leaps.gates)).in_lanes(isa, &leaps.gated);
                let moved = self.splat(!B::of(&self.board.unmoved)).in_lanes(isa, &leaps.unmoved_only);
                pieces = pieces.without(blocked | moved);
            }
            visit(
                &leaps.bundle,
                pieces.shifted(load(isa, &leaps.bundle.deltas)) & self.allowed(&leaps.bundle, vacant, prey),
            );
        }
    }

    #[inline(always)]
    pub fn count(&self, vacant: B, prey: B) -> usize {
        let mut counts = self.isa.splat_u64x8(0);
        self.moves(
            vacant,
            prey,
            #[inline(always)]
            |_, targets| counts += targets.counts(),
        );
        counts.reduce_sum() as usize
    }

    /// Keeps the moves in `numbered`, which must be empty, so that each has a number.
    #[inline(always)]
    pub fn number(&self, vacant: B, prey: B, numbered: &mut Numbered) {
        let mut totals = self.isa.splat_u64x8(0);
        self.moves(
            vacant,
            prey,
            #[inline(always)]
            |_, targets| {
                let bundle = numbered.bundles % MAX_BUNDLES;
                for word in 0..B::WORDS.min(LANE_WORDS) {
                    numbered.targets[bundle].0[word].0 = targets.0[word].to_array();
                }
                numbered.bundles += 1;
                totals += targets.counts();
            },
        );
        (numbered.totals.0, numbered.len) = (totals.to_array(), totals.reduce_sum() as u32);
    }

    /// The move with this number.
    #[inline(always)]
    pub fn nth(&self, numbered: &Numbered, mut index: u32) -> Option<Move> {
        // Sums instead of searches, since no branch could be foreseen.
        let lane = locate(numbered.totals.0.iter().map(|&total| total as u32), &mut index) % LANES;
        let set = |sets: &Sets| B::load(&[sets.0[0].0[lane], sets.0[1].0[lane]], 0);
        let targets = &numbered.targets[..numbered.bundles];
        let bundle = locate(targets.iter().map(|sets| set(sets).count()), &mut index);
        let to = set(targets.get(bundle)?).nth(index);
        Some(self.move_to(to, self.lanes.bundle(bundle), lane))
    }

    #[inline(always)]
    pub fn list(&self, vacant: B, prey: B, moves: &mut Vec<Move>) {
        self.moves(
            vacant,
            prey,
            #[inline(always)]
            |bundle, targets| {
                let words = [targets.0[0].to_array(), targets.0[1].to_array()];
                for lane in u64::from(targets.lanes()).squares().map(|lane| lane.index() % LANES) {
                    for to in B::load(&[words[0][lane], words[1][lane]], 0).squares() {
                        moves.push(self.move_to(to, bundle, lane));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn move_to(&self, to: Square, bundle: &Bundle, lane: usize) -> Move {
        let delta = bundle.deltas.0[lane] as u16;
        // A leap comes from one step back, and a ride from the first piece there is.
        let mut from = Square(to.0.wrapping_sub(delta));
        while !self.movers.has(from) {
            from = Square(from.0.wrapping_sub(delta));
        }
        Move::plain(from, to)
    }

    /// The squares that the movers attack, and whether a ride along a line to `target` meets it or one of `shields`.
    #[inline(always)]
    pub fn attacks(&self, target: Square, shields: B) -> (B, bool) {
        let (isa, mut attacked, mut may_be_pinning) = (self.isa, self.splat(B::EMPTY), self.splat(B::EMPTY));
        for rides in &self.lanes.rides {
            let targets = self.ride(rides, self.gather(&rides.bundle));
            attacked = attacked | targets;
            may_be_pinning =
                may_be_pinning | (targets & Spread::load(isa, &rides.approaches[target.index()]));
        }
        for leaps in &self.lanes.leaps {
            attacked = attacked | self.gather(&leaps.bundle).shifted(load(isa, &leaps.bundle.deltas));
        }
        (attacked.union(), (may_be_pinning & self.splat(shields)).lanes() != 0)
    }
}

/// One round of a fill. `open` holds the squares that a whole stride can end on.
#[inline(always)]
fn double<B: Bits, I: Isa>(reached: &mut Spread<B, I>, open: &mut Spread<B, I>, stride: &mut u64x8<I>) {
    (*open, *stride) = (*open & open.shifted(*stride), *stride + *stride);
    *reached = *reached | (*open & reached.shifted(*stride));
}

/// The moves of a sweep, lane by lane.
#[derive(Default)]
pub(super) struct Numbered {
    targets: [Sets; MAX_BUNDLES],
    totals: Column,
    bundles: usize,
    pub len: u32,
}

/// Which of some consecutive groups holds `index`. It becomes the index within that group.
#[inline(always)]
pub(super) fn locate(sizes: impl Iterator<Item = u32>, index: &mut u32) -> usize {
    let (mut group, mut before, mut sum) = (0, 0, 0);
    for size in sizes {
        sum += size;
        group += usize::from(sum <= *index);
        before = std::hint::select_unpredictable(sum <= *index, sum, before);
    }
    *index -= before;
    group
}
