//! Reading game records.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use nightrider::Position;
use nightrider::notation::pgn::{Pgn, Reader};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::Board;
use crate::errors::PgnError;
use crate::library::Library;
use crate::rules::{Game, Rules};

#[derive(FromPyObject)]
pub enum Source {
    Rules(Py<Rules>),
    Library(Py<Library>),
}

/// The tags of each game in a PGN text, and a board with its main line played.
#[pyfunction]
#[pyo3(signature = (text, rules = None))]
pub fn read_pgn<'py>(
    py: Python<'py>,
    text: &str,
    rules: Option<Source>,
) -> PyResult<Vec<(Bound<'py, PyDict>, Board)>> {
    let added = match &rules {
        Some(Source::Library(library)) => library.get().names(py),
        _ => Vec::new(),
    };
    let (mut games, mut by_tag) = (Vec::new(), HashMap::new());
    for pgn in Reader::new(text.as_bytes()) {
        py.check_signals()?;
        let pgn = pgn?;
        let rules = match by_tag.entry(pgn.tag("Variant").map(String::from)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(match &rules {
                Some(Source::Rules(rules)) => rules.clone_ref(py),
                Some(Source::Library(library)) => {
                    Py::new(py, library.get().load(py, Some(&pgn.variant(&added).name))?)?
                }
                None => Game::named(py, &pgn.variant(&added).name)?.0,
            }),
        };
        let today = &rules.get().engine;
        let board = match main_line(&pgn, today) {
            Ok(position) => Board::of(py, rules, position),
            Err(error) => {
                let earlier = pgn.earlier_rules(today).ok_or(error)?;
                let position = main_line(&pgn, &earlier)?;
                Board::of(py, &Py::new(py, Rules::of(earlier))?, position)
            }
        };
        games.push((pgn.tags().into_py_dict(py)?, board));
    }
    Ok(games)
}

fn main_line(pgn: &Pgn, rules: &nightrider::Rules) -> PyResult<Position> {
    let replayed = pgn.replay(rules).and_then(|replay| replay.error.map_or(Ok(replay.position), Err));
    replayed.map_err(|error| PgnError::new_err(error.to_string()))
}
