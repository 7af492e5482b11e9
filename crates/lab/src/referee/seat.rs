//! A contender as the referee deals with it, and the two that need no other program.

use std::time::{Duration, Instant};

use nightrider::{Game, Move, Position, Rng, TooComplex};
use nightrider_player::{Limits, Player, Settings, Stop};
use nightrider_session::Forfeit;

use super::uci::Uci;
use super::xboard::XBoard;
use super::{Contender, Error, Match, Protocol};

/// Why a player loses a game apart from the play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("ran out of time")]
    Time,
    #[error("did not answer `{0}`")]
    Hung(String),
    #[error("exited")]
    Exited,
    #[error("played `{0}`, which is not legal")]
    IllegalMove(String),
    #[error("refused a legal move or position: {0}")]
    Refused(String),
    #[error("claimed a result that the rules do not give: `{0}`")]
    FalseClaim(String),
}

impl From<&Fault> for Forfeit {
    fn from(fault: &Fault) -> Forfeit {
        match fault {
            Fault::Time => Forfeit::Time,
            Fault::Hung(_) | Fault::Exited => Forfeit::Abandoned(fault.to_string()),
            Fault::IllegalMove(_) | Fault::Refused(_) | Fault::FalseClaim(_) => {
                Forfeit::Infraction(fault.to_string())
            }
        }
    }
}

/// What keeps a seat from doing as it is asked.
pub(super) enum Failure {
    Fault(Fault),
    Fatal(Error),
    Stopped,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

impl From<TooComplex> for Failure {
    fn from(error: TooComplex) -> Failure {
        Failure::Fatal(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Fatal(error)
    }
}

/// The clocks, for one move.
pub(super) struct Turn {
    /// By side.
    pub remaining: [Duration; 2],
    pub increments: [Duration; 2],
    pub started: Instant,
    /// When the referee stops waiting.
    pub deadline: Instant,
}

pub(super) struct Reply {
    /// `None` resigns.
    pub mv: Option<Move>,
    /// The last count of nodes that the player gave, and how long it had thought by then.
    pub work: Option<(u64, Duration)>,
}

pub(super) trait Seat: Send {
    fn name(&self) -> String;

    fn new_game(&mut self, start: &Position, seed: u64) -> Result<(), Failure>;

    /// Hears of the moves so far, before its clock starts. True if it disputed one and had to be given the position.
    fn catch_up(&mut self, _game: &Game) -> Result<bool, Failure> {
        Ok(false)
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Failure>;
}

pub(super) fn take(index: usize, terms: &Match, stop: &Stop) -> Result<Box<dyn Seat>, Failure> {
    Ok(match &terms.contenders[index] {
        &Contender::Nightrider(level) => {
            let mut player =
                Player::new(Settings { level, hash_mb: terms.hash_mb, ..Settings::default() }, Instant::now);
            player.set_net(&terms.rules, terms.nets[index].as_ref()).map_err(Error::Net)?;
            Box::new(Searcher { player, stop: stop.clone() })
        }
        Contender::Random => Box::new(RandomMover(Rng::with_seed(0))),
        Contender::Engine(engine) => match engine.protocol {
            Protocol::Uci => Box::new(Uci::start(engine, terms, stop)?),
            Protocol::XBoard => Box::new(XBoard::start(engine, terms, terms.times[index], stop)?),
        },
    })
}

struct Searcher {
    player: Player,
    stop: Stop,
}

impl Seat for Searcher {
    fn name(&self) -> String {
        Contender::Nightrider(self.player.settings.level).to_string()
    }

    fn new_game(&mut self, start: &Position, seed: u64) -> Result<(), Failure> {
        self.player.settings.seed = seed;
        self.player.new_game();
        while !self.stop.is_stopped() && !self.player.prepare(start.rules()) {}
        Ok(())
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Failure> {
        let side = game.position().side().index();
        let limits = Limits::clock(turn.remaining[side], turn.increments[side]);
        let result = self.player.search_with(game.position(), &limits, &self.stop, |_| {})?;
        Ok(Reply { mv: result.best, work: Some((result.nodes, turn.started.elapsed())) })
    }
}

struct RandomMover(Rng);

impl Seat for RandomMover {
    fn name(&self) -> String {
        Contender::Random.to_string()
    }

    fn new_game(&mut self, _start: &Position, seed: u64) -> Result<(), Failure> {
        self.0.seed(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game, _turn: &Turn) -> Result<Reply, Failure> {
        Ok(Reply { mv: game.position().random_move(&mut self.0), work: None })
    }
}
