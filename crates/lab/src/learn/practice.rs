//! One thread's share of a round of self-play, which can be done on another machine.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nightrider::{Rng, Rules};
use nightrider_player::net::{Model, Policy, Sample};
use nightrider_player::{Net, Player, Settings, Stop};
use serde::{Deserialize, Serialize};

use super::{Error, reinforce, selfplay};

/// What to play with, and for how long.
#[derive(Clone)]
pub struct Assignment {
    pub(super) net: Net,
    pub(super) terms: Terms,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Terms {
    pub time: Duration,
    pub seed: u64,
    /// For each move of a value net.
    pub nodes: u64,
    /// Of a policy's learning.
    pub rate: f32,
}

/// What came of an [`Assignment`].
#[derive(Default, Serialize, Deserialize)]
pub struct Experience {
    pub(super) games: u64,
    pub(super) plies: u64,
    pub(super) time: Duration,
    pub(super) samples: Vec<Sample>,
    /// The policy's weights afterwards.
    pub(super) policy: Vec<f32>,
}

/// Stops with `stop`, or at a moment.
pub(super) fn until(deadline: Instant, stop: &Stop) -> Stop {
    let stop = stop.clone();
    Stop::polling(move || stop.is_stopped() || Instant::now() >= deadline)
}

impl Assignment {
    /// Plays on this thread. Each of the threads that share an assignment has a `number` of its own.
    pub fn play(&self, rules: &Rules, number: u64, stop: &Stop) -> Result<Experience, Error> {
        let Terms { time, seed, nodes, rate } = self.terms;
        let (started, mut rng) = (Instant::now(), crate::opening::numbered_rng(seed, number));
        let mut experience = Experience::default();
        if let Some(Model::Policy(policy)) = &self.net.proven {
            let policy: Policy = Arc::unwrap_or_clone(policy.clone());
            let (policy, games, plies) =
                reinforce::improve(rules, policy, rate, &mut rng, &until(started + time, stop));
            experience = Experience { games, plies, policy: policy.weights, ..experience };
        } else {
            self.play_games(rules, nodes, &mut rng, started, stop, &mut experience)?;
        }
        Ok(Experience { time: started.elapsed(), ..experience })
    }

    fn play_games(
        &self,
        rules: &Rules,
        nodes: u64,
        rng: &mut Rng,
        started: Instant,
        stop: &Stop,
        experience: &mut Experience,
    ) -> Result<(), Error> {
        let mut player =
            Player::new(Settings { seed: rng.u64(..), hash_mb: 1, ..Settings::default() }, Instant::now);
        player.set_net(rules, Some(&self.net))?;
        // A game that has begun may overrun, or else a game of long games would never see its endings.
        let overrun = until(started + 2 * self.terms.time + Duration::from_secs(1), stop);
        while started.elapsed() < self.terms.time && !overrun.is_stopped() {
            let plies = selfplay::play(
                &mut player,
                rules.shuffled_start(rng),
                nodes,
                rng,
                &overrun,
                &mut experience.samples,
            );
            experience.games += 1;
            experience.plies += plies as u64;
        }
        Ok(())
    }

    /// For another process of the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(&(RELEASE, self.terms, self.net.to_bytes())).expect("a vector takes any length")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Assignment, Error> {
        match postcard::from_bytes::<(&str, Terms, &[u8])>(bytes) {
            Ok((RELEASE, terms, net)) => Ok(Assignment { net: Net::from_bytes(net)?, terms }),
            _ => Err(Error::OtherRelease),
        }
    }
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl Experience {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a vector takes any length")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Experience, Error> {
        postcard::from_bytes(bytes).map_err(|_| Error::OtherRelease)
    }
}
