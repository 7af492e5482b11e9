//! Deriving a game's [`Weights`] in short steps, so that a clock can interrupt the work and any player can resume it.
//!
//! The derivation is an `async fn` only to be a coroutine: it awaits nothing but [`pause`], and needs no runtime.

use std::pin::Pin;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::task::{Context, Poll, Waker};

use nightrider::Rules;

use super::Weights;

/// The most that the studies of recent games take together, unless the latest is larger by itself.
pub const SHARED_BYTES: usize = 64 << 20;
const SHARED_GAMES: usize = 16;

/// The weights of one game, or the work done on them so far.
pub struct Study {
    rules: Rules,
    bytes: usize,
    work: Mutex<Pin<Box<dyn Future<Output = Weights> + Send>>>,
    weights: OnceLock<Arc<Weights>>,
}

/// Ends a step of the derivation. A step should take about a millisecond at most, in any game.
pub async fn pause() {
    let mut has_paused = false;
    let poll = |_: &mut Context| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    };
    std::future::poll_fn(poll).await;
}

impl Study {
    /// Players are often made for one search, so all of them share the studies of the last few games.
    pub fn of(rules: &Rules) -> Arc<Study> {
        static RECENT: Mutex<Vec<Arc<Study>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|study| study.is_of(rules));
        let study = known.map_or_else(|| Arc::new(Study::new(rules)), |index| recent.remove(index));
        recent.insert(0, study.clone());
        let mut bytes = 0;
        let fitting = recent.iter().take_while(|study| {
            bytes += study.bytes;
            bytes <= SHARED_BYTES
        });
        let kept = fitting.count().clamp(1, SHARED_GAMES);
        recent.truncate(kept);
        study
    }

    fn new(rules: &Rules) -> Study {
        Study {
            rules: rules.clone(),
            bytes: Weights::bytes(rules),
            work: Mutex::new(Box::pin(Weights::derive(rules.clone()))),
            weights: OnceLock::new(),
        }
    }

    pub fn is_of(&self, rules: &Rules) -> bool {
        self.rules.is_same(rules)
    }

    /// Works until the weights are ready, or gives `None` as soon as `must_stop` says so.
    pub fn advance(&self, must_stop: impl Fn() -> bool) -> Option<Arc<Weights>> {
        while self.weights.get().is_none() && !must_stop() {
            match self.work.try_lock() {
                Ok(mut work) => {
                    if self.weights.get().is_none()
                        && let Poll::Ready(weights) =
                            work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                    {
                        self.weights.get_or_init(|| Arc::new(weights));
                    }
                }
                // Another thread is taking a step. A lock is not fair, so waiting for it could outlast the clock.
                Err(TryLockError::WouldBlock) => std::thread::yield_now(),
                Err(TryLockError::Poisoned(_)) => {
                    panic!("deriving the weights of {} failed", self.rules.name())
                }
            }
        }
        self.weights.get().cloned()
    }
}
