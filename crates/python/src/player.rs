//! The computer opponent.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nightrider_lab::nets::Choice;
use nightrider_player::{Level, Limits, Score, Settings};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::board::Board;
use crate::errors::{NetError, too_complex};
use crate::interrupt::interruptible;
use crate::learn::{choice, unusable};
use crate::records::{SearchResult, decided, line};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The computer opponent, for any game. It keeps what it has learnt from one search to the next.
#[pyclass(module = "nightrider")]
pub struct Player {
    engine: Mutex<nightrider_player::Player>,
    net: Choice,
    /// The game that the engine has been given its net for.
    equipped: Option<nightrider::Rules>,
}

impl Player {
    /// The lock is never taken. It only lets a class hold a player, which is not `Sync`.
    fn engine(&mut self) -> &mut nightrider_player::Player {
        self.engine.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn equip(&mut self, rules: &nightrider::Rules) -> PyResult<()> {
        if !self.equipped.as_ref().is_some_and(|equipped| equipped.is_same(rules)) {
            let net = self.net.load(rules).map_err(unusable)?;
            self.engine()
                .set_net(rules, net.as_ref())
                .map_err(|error| NetError::new_err(error.to_string()))?;
            self.equipped = Some(rules.clone());
        }
        Ok(())
    }
}

#[pymethods]
impl Player {
    /// `level` is 1 to 10, or `beginner`, `easy`, `medium`, `hard` or `full`. `net` is a file, `None`, or
    /// `"auto"` for the one that was learned or shipped for each game.
    #[new]
    #[pyo3(signature = (level = None, *, seed = 0, threads = 1, hash_mb = 16, net = Some("auto".into())))]
    fn new(
        level: Option<&Bound<PyAny>>,
        seed: u64,
        threads: usize,
        hash_mb: usize,
        net: Option<PathBuf>,
    ) -> PyResult<Player> {
        let level = match level {
            Some(level) => {
                level.str()?.to_str()?.parse().map_err(|error| PyValueError::new_err(format!("{error}")))?
            }
            None => Level::FULL,
        };
        if !(1..=Settings::MAX_THREADS).contains(&threads) || !(1..=Settings::MAX_HASH_MB).contains(&hash_mb)
        {
            return Err(PyValueError::new_err(format!(
                "threads must be 1 to {}, and hash_mb 1 to {}",
                Settings::MAX_THREADS,
                Settings::MAX_HASH_MB
            )));
        }
        let settings = Settings { level, seed, threads, hash_mb, ..Settings::default() };
        let engine = Mutex::new(nightrider_player::Player::new(settings, Instant::now));
        Ok(Player { engine, net: choice(net), equipped: None })
    }

    /// Searches until the first limit is reached. `time` is in seconds, and is 1 if no limit is given.
    #[pyo3(signature = (board, *, time = None, depth = None, nodes = None))]
    fn search(
        &mut self,
        board: &Bound<Board>,
        time: Option<f64>,
        depth: Option<u32>,
        nodes: Option<u64>,
    ) -> PyResult<SearchResult> {
        let py = board.py();
        // On a copy, so that other threads can use the board meanwhile.
        let (rules, mut position) =
            board.try_borrow().map(|board| (board.rules.clone_ref(py), board.position.clone()))?;
        decided(&position)?;
        py.detach(|| self.equip(position.rules()))?;
        let time = time.map(Duration::try_from_secs_f64).transpose();
        let time =
            time.map_err(|_| PyValueError::new_err("time must be a number of seconds, and not negative"))?;
        let time = time.or((depth.is_none() && nodes.is_none()).then_some(DEFAULT_TIME));
        let limits = Limits { time, depth, nodes, ..Limits::default() };
        let found = interruptible(py, |stop| {
            self.engine().prepare(position.rules());
            self.engine().search_with(&position, &limits, stop, |_| {})
        })?
        .map_err(too_complex)?;
        let moves = if found.pv.is_empty() { Vec::from_iter(found.best) } else { found.pv };
        Ok(SearchResult {
            pv: PyTuple::new(py, line(py, &rules.get().moves, &mut position, moves)?)?.unbind(),
            score: if let Score::Centipawns(score) = found.score { Some(score) } else { None },
            mate: found.score.mate(),
            depth: found.depth,
            nodes: found.nodes,
        })
    }

    /// Forgets what earlier searches found.
    fn new_game(&mut self) {
        self.engine().new_game();
    }
}
