//! Whether a net plays better than the one that learning began with.

use std::time::{Duration, Instant};

use nightrider::Rules;
use nightrider_player::{Level, Net, Stop};

use super::Error;
use super::practice::until;
use crate::referee::{self, Contender, Match, Tally};

/// The clocks are set so that a trial has about this many games.
const GAMES: f64 = 400.0;

const LONGEST_MOVE: f64 = 0.05;

/// How long games and their moves take in self-play.
#[derive(Clone, Copy)]
pub struct Pace {
    pub plies: f64,
    /// In less time than this, a search finds too little to show what a net is worth.
    pub least_move: Duration,
}

/// Plays on the clock, so that a net pays for the time that it takes.
pub fn play(
    rules: &Rules,
    nets: [&Net; 2],
    pace: Pace,
    time: Duration,
    threads: usize,
    seed: u64,
    stop: &Stop,
) -> Result<Tally, Error> {
    let per_move = time.as_secs_f64() * threads as f64
        / GAMES
        / (f64::from(2 * referee::MOVES_IN_HAND) + 1.5 * pace.plies);
    let terms = Match {
        rules: rules.clone(),
        contenders: [(); 2].map(|()| Contender::Nightrider(Level::FULL)),
        nets: nets.map(|net| Some(net.clone())),
        games: u64::MAX,
        sequential: None,
        times: [Duration::from_secs_f64(per_move.min(LONGEST_MOVE)).max(pace.least_move); 2],
        // A busy machine must not decide games.
        grace: Duration::from_secs(3600),
        seed,
        opening_plies: 6,
        max_plies: 600,
        hash_mb: 1,
        jobs: threads,
    };
    let mut so_far = Tally::default();
    let played = terms.run(&until(Instant::now() + time, stop), |_, tally| {
        so_far.clone_from(tally);
        Ok(())
    });
    match played {
        // One position that cannot be judged must not end the learning.
        Err(referee::Error::TooComplex(_)) => Ok(so_far),
        played => Ok(played?),
    }
}
