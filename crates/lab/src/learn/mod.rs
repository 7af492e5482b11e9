//! Learning a game by self-play.
//!
//! Rounds of self-play and training alternate with trials against the net that the run began with. Only weights that
//! have won a trial become the net that plays. Later ones are kept as its draft, from which the next run goes on.

mod adam;
mod learner;
mod origin;
mod practice;
mod progress;
mod pupil;
mod reinforce;
mod replay;
mod selfplay;
#[cfg(test)]
mod tests;
mod trainer;
mod trial;
pub mod tuning;

use std::time::Duration;

use nightrider::Rules;
use nightrider_player::{NetError, Stop};

use crate::nets::StoreError;
use crate::referee;
use learner::Learner;
pub use origin::{Origin, Start};
pub use practice::{Assignment, Experience};
pub use progress::{Progress, Trial};

const MAX_MINUTES: f64 = 100_000.0;

/// Why a game cannot be learned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the net cannot be used: {0}")]
    Net(#[from] NetError),
    #[error(transparent)]
    Trial(#[from] referee::Error),
    #[error("a worker has another release of nightrider")]
    OtherRelease,
    #[error("the minutes must be a number above 0, and at most {MAX_MINUTES}")]
    Minutes,
    #[error("the game is over in its start position")]
    OverAtStart,
}

/// A run of learning.
#[derive(Clone)]
pub struct Plan {
    pub rules: Rules,
    pub origin: Origin,
    /// For all of it, trials included.
    pub time: Duration,
    /// On this machine.
    pub threads: usize,
    pub seed: u64,
}

/// Plays an assignment on other machines, and returns what each of their threads has made of it.
pub type Farm<'a, E> = &'a mut (dyn FnMut(&Assignment) -> Result<Vec<Experience>, E> + Send);

impl Plan {
    pub fn time_of(minutes: f64) -> Result<Duration, Error> {
        (minutes > 0.0 && minutes <= MAX_MINUTES)
            .then(|| Duration::from_secs_f64(60.0 * minutes))
            .ok_or(Error::Minutes)
    }

    /// Learns until the time is up or `stop` is used. It saves as it goes, and also before it gives up on an error.
    /// With a `farm`, self-play is done there.
    pub fn run<E: From<Error> + Send>(
        &self,
        farm: Option<Farm<E>>,
        stop: &Stop,
        report: impl FnMut(&Progress) -> Result<(), E>,
    ) -> Result<Progress, E> {
        let mut learner = Learner::new(self, stop)?;
        let learned = learner.learn(farm, report);
        learner.save()?;
        learned.map(|()| learner.progress)
    }
}
