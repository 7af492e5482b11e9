//! Many games stepped at once. `nightrider.batch` views the bytes that they give as NumPy arrays.

mod environment;
mod planes;

use nightrider::{Rng, Side};
use nightrider_session::MoveLimit;
use nightrider_session::entry::{Action, ActionEntry, ActionSpace};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use self::environment::{Environment, Spec};
use self::planes::Planes;
use crate::board::Board;
use crate::errors::{Error, IllegalMoveError, too_complex};
use crate::moves::MoveOrText;
use crate::rules::{Game, Rules};

/// The most that the arrays of one step may take.
const MAX_STEP_BYTES: usize = 1 << 31;
const MAX_GAMES: usize = 1 << 20;

#[pyclass(module = "nightrider._native")]
pub struct Games {
    #[pyo3(get)]
    rules: Py<Rules>,
    spec: Spec,
    games: Vec<Environment>,
    /// Kept apart from the games' own numbers, so that sampling does not change the dice.
    sampler: Rng,
}

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pymethods]
impl Games {
    #[new]
    fn new(
        py: Python,
        game: Game,
        size: usize,
        seed: u64,
        fen: Option<&str>,
        max_plies: usize,
        auto_reset: bool,
    ) -> PyResult<Games> {
        let rules = game.0.get();
        let (start, engine) = (rules.position(fen, false)?, &rules.engine);
        if start.verdict().map_err(too_complex)?.outcome().is_some() {
            return Err(Error::new_err("the game is over in its start position"));
        }
        let (actions, planes) = py.detach(|| (ActionSpace::new(engine), Planes::new(engine)));
        let most = MAX_GAMES.min(MAX_STEP_BYTES / (actions.size() + planes.size()));
        if !(1..=most).contains(&size) || max_plies == 0 {
            return Err(PyValueError::new_err(format!(
                "size must be 1 to {most} in this game, and max_plies at least 1"
            )));
        }
        let shuffles = fen.is_none() && engine.facts().shuffles;
        let limit = MoveLimit { plies: max_plies, drawn: false };
        let spec = Spec { start, shuffles, actions, planes, limit, auto_reset };
        let mut sampler = Rng::with_seed(seed);
        let games = py.detach(|| (0..size).map(|_| Environment::new(&spec, sampler.fork())).collect());
        Ok(Games { rules: game.0, spec, games, sampler })
    }

    fn action_names(&self) -> Vec<String> {
        self.spec.actions.names(&self.rules.get().engine)
    }

    fn plane_names(&self) -> Vec<String> {
        self.spec.planes.names.clone()
    }

    fn reset(&mut self, py: Python, seed: Option<u64>) {
        if let Some(seed) = seed {
            self.sampler.seed(seed);
        }
        py.detach(|| self.games.fill_with(|| Environment::new(&self.spec, self.sampler.fork())));
    }

    /// Takes a 64-bit action for each game.
    fn step(&mut self, py: Python, actions: &[u8]) -> PyResult<()> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        py.detach(|| {
            for (index, (game, action)) in self.games.iter().zip(actions.clone()).enumerate() {
                if !game.is_over()
                    && !Action::try_from(action).is_ok_and(|action| game.legal_actions().contains(&action))
                {
                    let names = self.action_names();
                    let name = usize::try_from(action).ok().and_then(|action| names.get(action));
                    let (name, fen) = (name.map_or("out of range", String::as_str), game.position().fen());
                    return Err(IllegalMoveError::new_err(format!(
                        "action {action} ({name}) is not legal in game {index}: {fen}"
                    )));
                }
            }
            self.games
                .iter_mut()
                .zip(actions)
                .for_each(|(game, action)| game.step(&self.spec, action as Action));
            self.games.iter().find_map(Environment::fault).map_or(Ok(()), |fault| Err(too_complex(fault)))
        })
    }

    /// The planes of every game and then their masks, for the given player or else the one to act. As two
    /// allocations, their pages would go back to the system after every step, which costs a third of the time.
    fn observe<'py>(&self, py: Python<'py>, player: Option<usize>) -> PyResult<Bytes<'py>> {
        let side = |player| {
            Side::BOTH.get(player).copied().ok_or_else(|| PyValueError::new_err("a player is 0 or 1"))
        };
        let (viewer, Spec { actions, planes, .. }) = (player.map(side).transpose()?, &self.spec);
        let write = |game: &Environment, observation: &mut [u8], mask: &mut [u8]| {
            let viewer = viewer.unwrap_or(game.position().side());
            let idle = ActionEntry::default();
            let entry = if viewer == game.position().side() { game.entry() } else { &idle };
            planes.write(game.position(), viewer, actions, entry.chosen(), observation);
            entry.legal_actions().iter().for_each(|&action| mask[action as usize] = 1);
        };
        PyByteArray::new_with(py, (planes.size() + actions.size()) * self.games.len(), |bytes| {
            let (observations, masks) = bytes.split_at_mut(planes.size() * self.games.len());
            let rows =
                observations.chunks_exact_mut(planes.size()).zip(masks.chunks_exact_mut(actions.size()));
            py.detach(|| {
                self.games
                    .iter()
                    .zip(rows)
                    .for_each(|(game, (observation, mask))| write(game, observation, mask))
            });
            Ok(())
        })
    }

    fn status<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        PyByteArray::new(
            py,
            self.games
                .iter()
                .map(|game| game.status().map(i8::cast_unsigned))
                .collect::<Vec<_>>()
                .as_flattened(),
        )
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> Bytes<'py> {
        let mut pick = |game: &Environment| {
            self.sampler.choice(game.legal_actions()).map_or(0, |&action| i64::from(action))
        };
        PyByteArray::new(
            py,
            self.games.iter().map(|game| pick(game).to_ne_bytes()).collect::<Vec<_>>().as_flattened(),
        )
    }

    fn board(&self, py: Python, index: usize) -> PyResult<Board> {
        Ok(Board::of(py, &self.rules, self.game(index)?.position().clone()))
    }

    fn actions_for(&self, index: usize, r#move: MoveOrText) -> PyResult<Vec<Action>> {
        let game = self.game(index)?;
        let position = game.position();
        let actions = game.entry().clone().actions_for(
            position,
            &self.spec.actions,
            r#move.resolve(&self.rules.get().moves, position)?,
        );
        actions.ok_or_else(|| IllegalMoveError::new_err("the game is over, or another move has been begun"))
    }
}

impl Games {
    fn game(&self, index: usize) -> PyResult<&Environment> {
        self.games.get(index).ok_or_else(|| PyIndexError::new_err(format!("the batch has no game {index}")))
    }
}
