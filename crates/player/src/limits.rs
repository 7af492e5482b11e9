//! What ends a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use nightrider::Move;

/// The first limit that is reached ends the search. With none, it runs until it is stopped or has nothing
/// left to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time for this move.
    pub time: Option<Duration>,
    /// The clock of the side to move, of which the player spends what it sees fit.
    pub clock: Option<Clock>,
    /// In plies.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The moves to choose from. Empty means all.
    pub moves: Vec<Move>,
}

impl Limits {
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    pub fn clock(remaining: Duration, increment: Duration) -> Limits {
        Limits { clock: Some(Clock { remaining, increment, ..Clock::default() }), ..Limits::default() }
    }

    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Gained after each move.
    pub increment: Duration,
    /// Allowed for each move once `remaining` is spent.
    pub byoyomi: Duration,
    /// The moves until the clock is filled again.
    pub moves_to_go: Option<u32>,
}

/// A handle that ends a search, from another thread or by a poll. Clones share it, and it stays stopped.
#[derive(Clone, Default)]
pub struct Stop(Arc<Signals>);

#[derive(Default)]
struct Signals {
    poll: Option<Box<dyn Fn() -> bool + Send + Sync>>,
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Stop {
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A handle for thinking on the opponent's time: time limits wait for [`Stop::ponder_hit`].
    pub fn pondering() -> Stop {
        Stop(Arc::new(Signals { pondering: true.into(), ..Signals::default() }))
    }

    /// A handle that stops once `poll` returns true, for a host that has no second thread. A search calls it about
    /// once a millisecond or more often.
    pub fn polling(poll: impl Fn() -> bool + Send + Sync + 'static) -> Stop {
        Stop(Arc::new(Signals { poll: Some(Box::new(poll)), ..Signals::default() }))
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        if self.0.poll.as_ref().is_some_and(|poll| poll()) {
            self.stop();
        }
        self.0.stopped.load(Relaxed)
    }

    /// The opponent played the expected move, so the time limits now hold.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Signals { stopped, pondering, .. } = &*self.0;
        f.debug_struct("Stop").field("stopped", stopped).field("pondering", pondering).finish()
    }
}
