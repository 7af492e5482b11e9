//! A net that scores positions, and the sums that keep it cheap in a search.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16, u16x32};
use nightrider::{BySide, Rules, Side};

use super::inputs::{CHUNK, Inputs, Layout, NO_ROW, Royals, STAGES, slots};
use crate::eval::Scales;

/// The hundredths of a pawn that multiply the odds of winning by e.
pub const CENTIPAWNS: f32 = 256.0;
/// What stands for 1 in the rows and their sums.
pub const ROW_ONE: i16 = 255;
/// What stands for 1 in the weights of the output.
pub const OUTPUT_ONE: i16 = 64;
/// A weight of the output is at most this large, so that its product with a sum fits 16 bits.
pub const MAX_OUTPUT: i16 = 127;
/// A net's width is a multiple of this.
pub const LANES: usize = 64;
/// The widest net whose output fits 32 bits.
pub const MAX_WIDTH: usize = 256;

/// Weights that lie in whole cache lines.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

/// One hidden layer, whose score is added to the scaled terms of the derived one.
///
/// Each side's inputs select rows, which are summed. The first lane of a sum counts as it is, for the mover and
/// against the waiter. The others are clipped to 0..1, squared, and weighed by `output`.
#[derive(Clone, PartialEq)]
pub struct ValueNet {
    pub layout: Layout,
    /// By row.
    pub rows: Vec<Lanes>,
    /// By stage, for the mover's sum and then the waiter's.
    pub output: Vec<Lanes>,
    pub scales: Scales,
}

impl ValueNet {
    pub fn width(&self) -> usize {
        self.output.len() / (2 * STAGES) * LANES
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }
}

/// One side's sum of rows, and the codes that it is the sum for.
struct Sum {
    codes: Box<[u16]>,
    lanes: Box<[Lanes]>,
}

/// One thread's use of a net. It keeps a sum for each square of each side's royal, and brings the one that is wanted
/// up to date from the codes that differ, so that it need not know how moves change a board.
pub struct Accumulators {
    pub net: Arc<ValueNet>,
    inputs: Inputs,
    /// The last of a side's is for when it has no one royal.
    sums: BySide<Vec<Option<Sum>>>,
    /// The rows to take away and to add, for each changed slot.
    changes: Vec<[[usize; 2]; 2]>,
    level: Level,
}

impl Accumulators {
    pub fn new(net: Arc<ValueNet>, rules: &Rules) -> Accumulators {
        Accumulators {
            inputs: Inputs::new(net.layout.clone(), rules),
            sums: BySide::new(|_| (0..=rules.grid().area()).map(|_| None).collect()),
            changes: Vec::new(),
            level: Level::new(),
            net,
        }
    }

    /// The most that one of these allocates.
    pub fn bytes(rules: &Rules) -> usize {
        2 * (rules.grid().area() + 1) * size_of::<i16>() * (slots(rules) + MAX_WIDTH)
    }

    /// In hundredths of a pawn, for the mover. `pieces` counts those on the board, and walls.
    pub fn score(&mut self, codes: &[u16], pieces: usize, royals: Royals, mover: Side) -> i32 {
        dispatch!(self.level, simd => self.score_with(simd, codes, pieces, royals, mover))
    }

    #[inline(always)]
    fn score_with<S: Simd>(
        &mut self,
        simd: S,
        codes: &[u16],
        pieces: usize,
        royals: Royals,
        mover: Side,
    ) -> i32 {
        let (net, parts) = (&*self.net, self.net.width() / LANES);
        let load = |lanes: &Lanes| {
            [i16x32::from_slice(simd, &lanes.0[..32]), i16x32::from_slice(simd, &lanes.0[32..])]
        };
        let outputs = &net.output[2 * parts * net.layout.stage(pieces)..];
        let (mut hidden, mut linear) = (0_i64, 0);
        for (role, viewer) in [mover, !mover].into_iter().enumerate() {
            let (view, sums) = (self.inputs.view(viewer, royals[viewer], false), &mut self.sums[viewer]);
            let number = royals[viewer].map_or(sums.len() - 1, |royal| royal.index());
            let sum = sums[number].get_or_insert_with(|| Sum {
                codes: vec![0; codes.len()].into(),
                lanes: net.rows[view.bias_row * parts..][..parts].into(),
            });
            self.changes.clear();
            let chunks = sum.codes.as_chunks_mut::<CHUNK>().0.iter_mut().zip(codes.as_chunks::<CHUNK>().0);
            for (number, (before, after)) in chunks.enumerate() {
                let mut differing =
                    u16x32::from_slice(simd, before).simd_ne(u16x32::from_slice(simd, after)).to_bitmask();
                while differing != 0 {
                    let at = differing.trailing_zeros() as usize % CHUNK;
                    differing &= differing - 1;
                    let slot = number * CHUNK + at;
                    self.changes.push([view.rows(slot, before[at]), view.rows(slot, after[at])]);
                }
                *before = *after;
            }
            let mut products = i32x16::splat(simd, 0);
            for (part, lanes) in sum.lanes.iter_mut().enumerate() {
                let [mut low, mut high] = load(lanes);
                for [gone, come] in &self.changes {
                    for (gone, come) in gone.iter().zip(come) {
                        let (gone, come) =
                            (load(&net.rows[gone * parts + part]), load(&net.rows[come * parts + part]));
                        (low, high) = (low - gone[0] + come[0], high - gone[1] + come[1]);
                    }
                }
                low.store_slice(&mut lanes.0[..32]);
                high.store_slice(&mut lanes.0[32..]);
                for (sum, weights) in [low, high].into_iter().zip(load(&outputs[role * parts + part])) {
                    let clipped = sum.clamp(0, ROW_ONE);
                    products += (clipped * weights).pairwise_dot_product(clipped);
                }
            }
            hidden += i64::from(products.reduce_sum());
            linear += i64::from(sum.lanes[0].0[0]) * (1 - 2 * role as i64);
        }
        let unit = i64::from(ROW_ONE) * i64::from(OUTPUT_ONE);
        ((hidden + linear * unit) * CENTIPAWNS as i64 / (unit * i64::from(ROW_ONE))) as i32
    }
}

const _: () = assert!(NO_ROW == 0, "a view multiplies a row by 0 to leave it out");
