//! Rays, cut at their first blocker.

use crate::board::{Bits, Square};

/// A ray toward higher squares, up to and including its first blocker, which is its lowest.
///
/// ```text
/// ray        occupied   result
/// . . . 1    . . . x    . . . .
/// . . 1 .    . . x .    . . 1 .
/// . 1 . .    . . . .    . 1 . .
/// B . . .    B . . x    B . . .
/// ```
#[inline(always)]
pub(crate) fn cut_upward<B: Bits>(ray: B, occupied: B) -> B {
    ray & (ray & occupied).through_lowest()
}

/// A ray toward lower squares, up to and including its first blocker, which is its highest.
#[inline(always)]
pub(crate) fn cut_downward<B: Bits>(ray: B, occupied: B) -> B {
    ray & (ray & occupied).down_to_highest()
}

/// A pair of rays, each up to and including its first blocker.
#[inline(always)]
pub(crate) fn slide<B: Bits>(rays: &[u64], from: Square, occupied: B) -> B {
    let [down, up] = B::load_row(rays, from.index());
    cut_downward(down, occupied) | cut_upward(up, occupied)
}
