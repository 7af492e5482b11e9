//! Matches between two players, each on a clock.

mod contender;
pub(crate) mod estimate;
mod game;
mod process;
mod seat;
mod sequential;
mod tally;
mod uci;
mod xboard;
pub mod xboard_moves;

use std::time::Duration;

use nightrider::{Rules, TooComplex};
use nightrider_player::{Net, NetError, Stop};

use crate::pool;
pub use contender::{Contender, ContenderError, Engine, Protocol};
pub use estimate::Estimate;
pub use game::MatchGame;
pub use seat::Fault;
pub use sequential::{Evidence, Sequential, SequentialError};
pub use tally::{Effort, Tally};

/// A clock starts with the time for this many moves.
pub(crate) const MOVES_IN_HAND: u32 = 40;

/// The terms of a match.
#[derive(Clone, Debug)]
pub struct Match {
    pub rules: Rules,
    /// The first of them has White in the first game of each pair.
    pub contenders: [Contender; 2],
    /// What each contender plays with, if it is our own player.
    pub nets: [Option<Net>; 2],
    pub games: u64,
    /// Ends the match sooner, once it has a verdict.
    pub sequential: Option<Sequential>,
    /// What each contender's clock gains a move. It starts at 40 times this.
    pub times: [Duration; 2],
    /// How far a clock may be overrun before the game is forfeit, since a busy machine delays any program.
    pub grace: Duration,
    /// Decides the openings, the dice and the random mover's moves.
    pub seed: u64,
    /// The plies of each opening, which is played twice with the colours exchanged.
    pub opening_plies: u32,
    /// A game that lasts this long is drawn.
    pub max_plies: u32,
    /// The hash table of each player, in megabytes.
    pub hash_mb: usize,
    /// How many games are played at once.
    pub jobs: usize,
}

/// Why a match cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot run `{program}`: {cause}")]
    Start { program: String, cause: std::io::Error },
    #[error("{engine} does not play {game}{advice}")]
    LacksGame { engine: String, game: String, advice: String },
    #[error("{engine} has no option `{option}`")]
    LacksOption { engine: String, option: String },
    #[error("the net cannot be used: {0}")]
    Net(#[from] NetError),
    #[error("the game cannot be played out: {0}")]
    TooComplex(#[from] TooComplex),
}

impl Match {
    /// Plays the match, and hands each game to `finished` on this thread. After a stop, the tally has the games
    /// that were finished.
    pub fn run<E: From<Error>>(
        &self,
        stop: &Stop,
        mut finished: impl FnMut(&MatchGame, &Tally) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let outer = stop.clone();
        let stop = &Stop::polling(move || outer.is_stopped());
        let worker = |_| {
            let mut seats = [None, None];
            move |number| game::play(self, number, &mut seats, stop).transpose()
        };
        let mut tally = Tally::default();
        pool::share(0..self.games, (0..self.games).take(self.jobs.max(1)).map(worker), |played| {
            let played = played?;
            // A game that ends after the verdict must not change it.
            if tally.verdict().is_some() {
                return Ok(());
            }
            tally.add(&played);
            tally.evidence = self.sequential.map(|test| test.weigh(tally.pairs));
            if tally.verdict().is_some() {
                stop.stop();
            }
            finished(&played, &tally)
        })?;
        Ok(tally)
    }
}
