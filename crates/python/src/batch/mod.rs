//! Many games stepped at once. `nightrider.batch` views the bytes that they give as NumPy arrays.

mod actions;
mod entry;
mod planes;

use nightrider::{Outcome, Position, Reason, Rng, Side};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use self::actions::{Action, Actions};
use self::entry::Entry;
use self::planes::Planes;
use crate::board::Board;
use crate::errors::{Error, IllegalMoveError};
use crate::moves::MoveOrText;
use crate::records::decided;
use crate::rules::{Game, Rules};

/// The most that the arrays of one step may take.
const MAX_STEP_BYTES: usize = 1 << 31;
const MAX_GAMES: usize = 1 << 20;
/// Deals that end the game before it starts are dealt again, this often at most.
const MAX_DEALS: usize = 100;

/// What all the games of a batch share.
struct Table {
    start: Position,
    shuffles: bool,
    actions: Actions,
    planes: Planes,
    max_plies: usize,
    auto_reset: bool,
}

struct Seat {
    position: Position,
    entry: Entry,
    plies: usize,
    rng: Rng,
    /// What the last step brought.
    outcome: Option<Outcome>,
    truncated: bool,
}

impl Seat {
    fn new(table: &Table, rng: Rng) -> Seat {
        let position = table.start.clone();
        let mut seat =
            Seat { position, entry: Entry::default(), plies: 0, rng, outcome: None, truncated: false };
        seat.restart(table);
        seat
    }

    fn restart(&mut self, table: &Table) {
        self.plies = 0;
        for _ in 0..MAX_DEALS {
            self.position = if table.shuffles {
                table.start.rules().shuffled_start(&mut self.rng)
            } else {
                table.start.clone()
            };
            if self.begin_turn(table).is_none() {
                break;
            }
        }
    }

    /// Rolls any die and opens the moves, or gives the game's end.
    fn begin_turn(&mut self, table: &Table) -> Option<Outcome> {
        while self.position.awaits_roll()
            && let Some(roll) = self.position.random_move(&mut self.rng)
        {
            self.position.play(roll);
        }
        self.entry.begin(&self.position, &table.actions);
        let may_be_over =
            self.entry.moves.is_empty() || self.position.claim().is_some() || self.position.is_dead();
        may_be_over.then(|| self.position.result()).flatten()
    }

    fn is_over(&self) -> bool {
        self.entry.moves.is_empty()
    }

    fn step(&mut self, table: &Table, action: Action) {
        (self.outcome, self.truncated) = (None, false);
        if self.is_over() {
            return;
        }
        let Some(mv) = self.entry.choose(&self.position, &table.actions, action) else { return };
        self.position.play(mv);
        self.plies += 1;
        self.outcome = self.begin_turn(table);
        self.truncated = self.outcome.is_none() && self.plies >= table.max_plies;
        match (self.outcome.is_some() || self.truncated, table.auto_reset) {
            (true, true) => self.restart(table),
            (true, false) => self.entry.close(),
            (false, _) => {}
        }
    }

    /// The player, both rewards, and whether the game has terminated or been truncated.
    fn status(&self) -> [i8; 5] {
        let white = self
            .outcome
            .and_then(|outcome| outcome.winner)
            .map_or(0, |side| if side == Side::White { 1 } else { -1 });
        [
            self.position.side().index() as i8,
            white,
            -white,
            self.outcome.is_some().into(),
            self.truncated.into(),
        ]
    }
}

#[pyclass(module = "nightrider._native")]
pub struct Games {
    #[pyo3(get)]
    rules: Py<Rules>,
    table: Table,
    seats: Vec<Seat>,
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
        if start.verdict().map_err(crate::errors::too_complex)?.outcome().is_some() {
            return Err(Error::new_err("the game is over in its start position"));
        }
        let (actions, planes) = py.detach(|| (Actions::new(engine), Planes::new(engine)));
        let most = MAX_GAMES.min(MAX_STEP_BYTES / (actions.len() + planes.size()));
        if !(1..=most).contains(&size) || max_plies == 0 {
            return Err(PyValueError::new_err(format!(
                "size must be 1 to {most} in this game, and max_plies at least 1"
            )));
        }
        let shuffles = fen.is_none() && !engine.definition().shuffle.is_empty();
        let table = Table { start, shuffles, actions, planes, max_plies, auto_reset };
        let mut sampler = Rng::with_seed(seed);
        let seats = py.detach(|| (0..size).map(|_| Seat::new(&table, sampler.fork())).collect());
        Ok(Games { rules: game.0, table, seats, sampler })
    }

    fn action_names(&self) -> Vec<String> {
        self.table.actions.names(&self.rules.get().engine)
    }

    fn plane_names(&self) -> Vec<String> {
        self.table.planes.names.clone()
    }

    fn reset(&mut self, py: Python, seed: Option<u64>) {
        if let Some(seed) = seed {
            self.sampler.seed(seed);
        }
        py.detach(|| self.seats.fill_with(|| Seat::new(&self.table, self.sampler.fork())));
    }

    /// Takes a 64-bit action for each game.
    fn step(&mut self, py: Python, actions: &[u8]) -> PyResult<()> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        py.detach(|| {
            for (index, (seat, action)) in self.seats.iter().zip(actions.clone()).enumerate() {
                if !seat.is_over()
                    && !Action::try_from(action).is_ok_and(|action| seat.entry.next.contains(&action))
                {
                    let names = self.action_names();
                    let name = usize::try_from(action).ok().and_then(|action| names.get(action));
                    let (name, fen) = (name.map_or("out of range", String::as_str), seat.position.fen());
                    return Err(IllegalMoveError::new_err(format!(
                        "action {action} ({name}) is not legal in game {index}: {fen}"
                    )));
                }
            }
            self.seats
                .iter_mut()
                .zip(actions)
                .for_each(|(seat, action)| seat.step(&self.table, action as Action));
            let mut stuck = self.seats.iter().filter(|seat| seat.entry.moves.is_empty());
            stuck.try_for_each(|seat| decided(&seat.position).map(drop))
        })
    }

    /// The planes of every game and then their masks, for the given player or else the one to act. As two
    /// allocations, their pages would go back to the system after every step, which costs a third of the time.
    fn observe<'py>(&self, py: Python<'py>, player: Option<usize>) -> PyResult<Bytes<'py>> {
        let side = |player| {
            Side::BOTH.get(player).copied().ok_or_else(|| PyValueError::new_err("a player is 0 or 1"))
        };
        let (viewer, Table { actions, planes, .. }) = (player.map(side).transpose()?, &self.table);
        let write = |seat: &Seat, observation: &mut [u8], mask: &mut [u8]| {
            let viewer = viewer.unwrap_or(seat.position.side());
            let idle = Entry::default();
            let entry = if viewer == seat.position.side() { &seat.entry } else { &idle };
            planes.write(&seat.position, viewer, actions, &entry.chosen, observation);
            entry.next.iter().for_each(|&action| mask[action as usize] = 1);
        };
        PyByteArray::new_with(py, (planes.size() + actions.len()) * self.seats.len(), |bytes| {
            let (observations, masks) = bytes.split_at_mut(planes.size() * self.seats.len());
            let rows =
                observations.chunks_exact_mut(planes.size()).zip(masks.chunks_exact_mut(actions.len()));
            py.detach(|| {
                self.seats
                    .iter()
                    .zip(rows)
                    .for_each(|(seat, (observation, mask))| write(seat, observation, mask))
            });
            Ok(())
        })
    }

    fn status<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        PyByteArray::new(
            py,
            self.seats
                .iter()
                .map(|seat| seat.status().map(i8::cast_unsigned))
                .collect::<Vec<_>>()
                .as_flattened(),
        )
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> Bytes<'py> {
        let mut pick =
            |seat: &Seat| self.sampler.choice(&seat.entry.next).map_or(0, |&action| i64::from(action));
        PyByteArray::new(
            py,
            self.seats.iter().map(|seat| pick(seat).to_ne_bytes()).collect::<Vec<_>>().as_flattened(),
        )
    }

    fn board(&self, py: Python, index: usize) -> PyResult<Board> {
        Ok(Board::of(py, &self.rules, self.seat(index)?.position.clone()))
    }

    fn actions_for(&self, index: usize, r#move: MoveOrText) -> PyResult<Vec<Action>> {
        let Seat { position, entry, .. } = self.seat(index)?;
        let route = entry.clone().route(
            position,
            &self.table.actions,
            r#move.resolve(&self.rules.get().moves, position)?,
        );
        route.ok_or_else(|| IllegalMoveError::new_err("the game is over, or another move has been begun"))
    }
}

impl Games {
    fn seat(&self, index: usize) -> PyResult<&Seat> {
        self.seats.get(index).ok_or_else(|| PyIndexError::new_err(format!("the batch has no game {index}")))
    }
}
