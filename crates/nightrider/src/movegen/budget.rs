//! The limit on the work of tracing one position's moves.
//!
//! It is kept per thread, since trial moves and threat tests start walks of their own at any depth.

use std::cell::Cell;

/// The most steps that tracing the moves of one position may take.
pub const MAX_TRACE_STEPS: u32 = 10_000_000;

/// What a step costs that has to be remembered, which bounds memory too.
pub(super) const NEW_STATE: u32 = 16;

/// The most steps that a rough answer may take.
const GLANCE_STEPS: u32 = 4_000;

thread_local! {
    static LEFT: Cell<u32> = const { Cell::new(MAX_TRACE_STEPS) };
}

/// A position has more routes than can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tracing the moves of a position takes more than the limit of {MAX_TRACE_STEPS} steps")]
pub struct TooComplex;

pub(crate) fn refill() {
    LEFT.set(MAX_TRACE_STEPS);
}

/// Does `work` on a full budget.
#[inline(always)]
pub(crate) fn watch<T>(work: impl FnOnce() -> T) -> Result<T, TooComplex> {
    refill();
    let result = work();
    if LEFT.replace(MAX_TRACE_STEPS) == 0 { Err(TooComplex) } else { Ok(result) }
}

/// Does `work` on a small budget, and keeps what it has come to when that runs out.
#[inline(always)]
pub(crate) fn glance<T>(work: impl FnOnce() -> T) -> T {
    LEFT.set(GLANCE_STEPS);
    let result = work();
    refill();
    result
}

/// Returns whether anything is left.
pub(crate) fn spend(steps: u32) -> bool {
    LEFT.set(LEFT.get().saturating_sub(steps));
    LEFT.get() > 0
}
