//! The limit on the work of compiling a game or answering one question about a position, and the means to stop that work early.
//!
//! Both are kept per thread, since trial moves and threat tests start walks of their own at any depth.

use std::cell::{Cell, RefCell};

/// The most steps that tracing the moves of one position may take. A step is a leg tried or a square looked at, or
/// about as much work on sets.
pub const MAX_TRACE_STEPS: u32 = 100_000_000;

/// The steps that it costs to start a walk, which bounds the number of short walks.
pub(crate) const WALK: u32 = 4;
/// The steps that it costs to remember a state or a capture of several pieces, which bounds memory too.
pub(crate) const MEMORY: u32 = 160;
/// The steps that it costs to play a move on trial and take it back.
pub(crate) const TRIAL: u32 = 16;
/// The steps that it costs to record one square that a move passes over.
pub(crate) const PASSED: u32 = 4;

/// The most steps that a rough answer may take.
const GLANCE_STEPS: u32 = 60_000;
/// The steps between two calls of the function that [`interruptible`] was given.
const POLL_STEPS: u32 = 4_096;

type StopCheck = Box<dyn FnMut() -> bool>;

thread_local! {
    static LEFT: Cell<u32> = const { Cell::new(MAX_TRACE_STEPS) };
    /// With fewer steps left than this, it is time to ask whether to stop. Zero outside a watched question.
    static POLL_BELOW: Cell<u32> = const { Cell::new(0) };
    static SHOULD_STOP: RefCell<Option<StopCheck>> = const { RefCell::new(None) };
}

/// A position has more routes than can be traced, or the tracing was [interrupted](interruptible).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tracing the moves of a position takes more than the limit of {MAX_TRACE_STEPS} steps")]
pub struct TooComplex;

/// Does `work` on this thread, and gives up any long question about a position once `should_stop` says so.
///
/// `should_stop` is called some tens of microseconds into a question, and as often from then on. A question that is
/// given up ends as one that is [`TooComplex`] does. Playing a move and [`Rules::rough_reach`](crate::Rules::rough_reach)
/// are never given up.
pub fn interruptible<T>(should_stop: impl FnMut() -> bool + 'static, work: impl FnOnce() -> T) -> T {
    /// Puts the outer check back, after a panic too.
    struct Restore(Option<StopCheck>);

    impl Drop for Restore {
        fn drop(&mut self) {
            SHOULD_STOP.set(self.0.take());
        }
    }

    let _outer = Restore(SHOULD_STOP.replace(Some(Box::new(should_stop))));
    work()
}

pub(crate) fn refill() {
    LEFT.set(MAX_TRACE_STEPS);
}

/// Does `work` on a full budget.
#[inline(always)]
pub(crate) fn watch<T>(work: impl FnOnce() -> T) -> Result<T, TooComplex> {
    refill();
    POLL_BELOW.set(MAX_TRACE_STEPS - POLL_STEPS);
    let result = work();
    POLL_BELOW.set(0);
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
#[inline]
pub(crate) fn spend(steps: u32) -> bool {
    LEFT.set(LEFT.get().saturating_sub(steps));
    if LEFT.get() < POLL_BELOW.get() {
        poll();
    }
    LEFT.get() > 0
}

#[inline]
pub(crate) fn is_spent() -> bool {
    LEFT.get() == 0
}

#[cold]
fn poll() {
    if SHOULD_STOP.with_borrow_mut(|check| check.as_mut().is_some_and(|should_stop| should_stop())) {
        LEFT.set(0);
    }
    POLL_BELOW.set(LEFT.get().saturating_sub(POLL_STEPS));
}
