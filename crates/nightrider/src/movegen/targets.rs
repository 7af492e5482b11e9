//! The kernels: a piece's destinations as sets.

use crate::board::{Bits, Square};
use crate::tables::kernels::{Beyond, Gated, Kernels, Use};
use crate::tables::rays::{cut_downward, cut_upward, slide};

/// Two pairs of rays, each up to and including its first blocker.
///
/// ```text
/// . . x . .      . . 1 . .
/// x . R . x  ->  1 1 R 1 1
/// . . x . .      . . 1 . .
/// . . . . .      . . . . .
/// ```
#[inline(always)]
pub(super) fn cross<B: Bits>(rays: &[u64], from: Square, occupied: B) -> B {
    let [down, up, other_down, other_up] = B::load_row(rays, from.index());
    cut_downward(down, occupied)
        | cut_upward(up, occupied)
        | cut_downward(other_down, occupied)
        | cut_upward(other_up, occupied)
}

/// Where a piece could move quietly if the square were empty, and capture if it held an enemy.
#[derive(Clone, Copy)]
pub(super) struct Reach<B> {
    pub quiet: B,
    pub captures: B,
}

impl<B: Bits> Reach<B> {
    #[inline(always)]
    fn add(&mut self, squares: B, good_for: Use) {
        if good_for.quiet {
            self.quiet |= squares;
        }
        if good_for.capture {
            self.captures |= squares;
        }
    }
}

/// The general kernel: leaps, rides, hops and gated moves. `no_screens` holds the pieces that cannot be hopped.
///
/// A leap is one set for each square, whatever stands around it. A hop is a ray that is cut twice:
///
/// ```text
/// occupied      C . x . . x .
/// first cut     . 1 1 . . . .    up to the screen
/// the rest      . . . 1 1 1 1
/// second cut    . . . 1 1 1 .    where the cannon can land
/// ```
#[inline(always)]
pub(super) fn reach<B: Bits>(kernels: &Kernels, from: Square, occupied: B, no_screens: B) -> Reach<B> {
    let mut reach = Reach {
        quiet: kernels.quiet_leaps.get(from.index()),
        captures: kernels.capture_leaps.get(from.index()),
    };
    for rays in &kernels.slides {
        reach.add(slide(rays.table.words(), from, occupied) & B::of(&rays.landing), rays.good_for);
    }
    if kernels.hops.is_empty() && kernels.gated.is_empty() {
        return reach;
    }
    for hops in &kernels.hops {
        let [down, up]: [B; 2] = B::load_row(hops.rays.table.words(), from.index());
        let (near_down, near_up) = (cut_downward(down, occupied), cut_upward(up, occupied));
        let down = (down ^ near_down).when((near_down & no_screens).is_empty());
        let up = (up ^ near_up).when((near_up & no_screens).is_empty());
        // Landing right behind the screen is a ride on which every square blocks.
        let blockers = if hops.lands_adjacent { B::FULL } else { occupied };
        let beyond = cut_downward(down, blockers) | cut_upward(up, blockers);
        reach.add(beyond & B::of(&hops.rays.landing), hops.rays.good_for);
    }
    for gated in kernels.gated.iter() {
        reach.add(beyond_gates(gated, gated.beyond, from, occupied) & B::of(&gated.landing), gated.good_for);
    }
    reach
}

/// The squares behind the gates that are open. A gate `g` must be empty, and then its leaps or its ray follow.
///
/// ```text
/// 1 . 1      . 1 .
/// . g .      . 1 .
/// . H .      . g .
/// . . .      M . .
/// horse      bent ride
/// ```
#[inline(always)]
pub(super) fn beyond_gates<B: Bits>(gated: &Gated, beyond: Beyond, from: Square, occupied: B) -> B {
    let mut squares = B::EMPTY;
    for row in gated.starts.of(from) {
        let [gate, behind]: [B; 2] = B::load_row(gated.rows.words(), row);
        let behind = match beyond {
            Beyond::Leaps => behind,
            Beyond::RayUp => cut_upward(behind, occupied),
            Beyond::RayDown => cut_downward(behind, occupied),
        };
        squares |= behind.when((gate & occupied).is_empty());
    }
    squares
}
