//! When to stop: the share of the clock that a move gets, and the signals between threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::{Clock, Limits, Line, SearchResult, Stop};

/// Kept back from the clock for the delays of pipes and of a busy machine.
const RESERVE: Duration = Duration::from_millis(150);
/// How many more moves the clock must last for, if the time control does not say.
const HORIZON: u32 = 22;

/// Gives the time since some fixed moment.
pub type Timer = dyn Fn() -> Duration + Send + Sync;

/// The limits of one search, which all its threads share.
pub struct Control {
    timer: Arc<Timer>,
    start: Duration,
    /// The usual time for the move, if there is a clock to save time on.
    budget: Option<Duration>,
    deadline: Option<Duration>,
    node_limit: u64,
    /// No new iteration begins after this many nodes.
    pub enough_nodes: u64,
    stop: Stop,
    finished: AtomicBool,
    nodes: AtomicU64,
}

impl Control {
    pub fn new(timer: &Arc<Timer>, limits: &Limits, stop: &Stop) -> Control {
        let shares = limits.clock.map(share);
        Control {
            timer: timer.clone(),
            start: timer(),
            budget: shares.map(|(usual, _)| usual),
            deadline: shares.map(|(_, most)| most).into_iter().chain(limits.time).min(),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            enough_nodes: u64::MAX,
            stop: stop.clone(),
            finished: false.into(),
            nodes: 0.into(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        (self.timer)().saturating_sub(self.start)
    }

    /// Adds a thread's new nodes to the count, and says whether that has reached its limit.
    pub fn add_nodes(&self, new_nodes: u64) -> bool {
        self.nodes.fetch_add(new_nodes, Relaxed) + new_nodes >= self.node_limit
    }

    /// Whether the time is up, the search was stopped, or its main thread has finished.
    pub fn must_stop(&self) -> bool {
        self.finished.load(Relaxed) || self.stop.is_stopped() || self.is_past(self.deadline)
    }

    /// Whether `factor` times the usual time for a move has gone.
    pub fn has_spent(&self, factor: f64) -> bool {
        self.is_past(self.budget.map(|budget| budget.mul_f64(factor)))
    }

    /// Whether time that is not used now can be used later.
    pub fn saves_time(&self) -> bool {
        self.budget.is_some() && !self.stop.is_pondering()
    }

    /// Whether the limits leave room for work that seldom pays.
    pub fn has_ample_limits(&self) -> bool {
        self.node_limit >= 500_000
            && self.deadline.is_none_or(|deadline| deadline >= Duration::from_millis(500))
    }

    fn is_past(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| self.elapsed() >= time) && !self.stop.is_pondering()
    }

    /// A result with these lines, the best first, and the time and nodes so far.
    pub fn result(&self, lines: Vec<Line>) -> SearchResult {
        let Line { score, pv } = lines.first().cloned().unwrap_or_default();
        let (nodes, elapsed) = (self.nodes.load(Relaxed), self.elapsed());
        SearchResult {
            best: pv.first().copied(),
            score,
            pv,
            lines,
            nodes,
            elapsed,
            ..SearchResult::default()
        }
    }

    /// Stops the other threads.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }
}

/// The usual time for a move, and the most that it may take.
fn share(clock: Clock) -> (Duration, Duration) {
    const LONGEST: Duration = Duration::from_secs(1 << 30);
    let usable = |time: Duration| time.min(LONGEST) - RESERVE.min(time / 2);
    let (remaining, byoyomi) = (usable(clock.remaining), usable(clock.byoyomi));
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON + 8));
    let usual = remaining / moves + clock.increment.min(LONGEST) * 3 / 4;
    let most = (usual * 3).min(remaining.mul_f64(if moves == 1 { 0.85 } else { 0.45 }));
    (usual.min(most) + 2 * byoyomi, most + byoyomi)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_gets_the_whole_clock() {
        for remaining in [0, 1, 20, 500, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 50, 600_000].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let (usual, most) =
                        share(Clock { remaining, increment, moves_to_go, ..Clock::default() });
                    assert!(usual <= most && (most < remaining || most.is_zero()));
                }
            }
        }
    }
}
