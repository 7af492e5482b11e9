//! Compiled games.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use nightrider::definition::{FORMAT, did_you_mean};
use nightrider::{Kind, Piece, Position, catalog};
use nightrider_draw::{View, piece_diagram_svg};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use crate::errors::{Error, RulesError, bad_fen, bad_rules};
use crate::library::Library;
use crate::moves::MoveTable;
use crate::records::side;
use crate::stored;

/// The rules of one game: an immutable value that threads can share.
#[pyclass(frozen, module = "nightrider")]
pub struct Rules {
    pub engine: nightrider::Rules,
    pub moves: MoveTable,
}

/// The names of the catalogue's games.
#[pyfunction]
pub fn games() -> Vec<String> {
    catalog::names()
}

impl Rules {
    pub fn of(engine: nightrider::Rules) -> Rules {
        Rules { engine, moves: MoveTable::new() }
    }

    /// The start position, unless there is a FEN.
    pub fn position(&self, fen: Option<&str>, chess960: bool) -> PyResult<Position> {
        match fen {
            None if !chess960 => Ok(self.engine.start()),
            None => self.position(Some(&self.start_fen()), chess960),
            Some(fen) => self.engine.parse_fen(fen, chess960).map_err(bad_fen),
        }
    }

    pub fn kind(&self, id: &str) -> PyResult<Kind> {
        self.engine.kind(&id.to_lowercase()).ok_or_else(|| {
            let hint = did_you_mean(id, self.engine.kinds().map(|kind| self.engine.id(kind)));
            Error::new_err(format!("{} has no piece `{id}`{hint}", self.name()))
        })
    }
}

/// An argument that is rules, or a name in the catalogue.
pub struct Game(pub Py<Rules>);

impl Game {
    /// Each game of the catalogue is compiled once.
    pub fn named(py: Python, name: &str) -> PyResult<Game> {
        static COMPILED: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let compiled = COMPILED.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        let key = name.to_lowercase();
        if let Some(rules) = compiled.get_item(&key)? {
            return Ok(Game(rules.extract()?));
        }
        if name.contains(['.', '/', '\\']) {
            return Err(RulesError::new_err(format!(
                "unknown game `{name}`; `Rules.from_file` reads a file"
            )));
        }
        let engine = py.detach(|| nightrider::Rules::named(name)).map_err(bad_rules)?;
        let rules = Py::new(py, Rules::of(engine))?;
        compiled.set_item(key, &rules)?;
        Ok(Game(rules))
    }
}

impl FromPyObject<'_, '_> for Game {
    type Error = PyErr;

    fn extract(game: Borrowed<PyAny>) -> PyResult<Game> {
        match (game.cast::<Rules>(), game.cast::<PyString>()) {
            (Ok(rules), _) => Ok(Game(rules.to_owned().unbind())),
            (_, Ok(name)) => Game::named(game.py(), name.to_str()?),
            _ => Err(PyTypeError::new_err(format!(
                "a game is a name or Rules, not {}",
                game.get_type().name()?
            ))),
        }
    }
}

#[pymethods]
impl Rules {
    /// A game of the catalogue.
    #[new]
    fn new(py: Python, name: &str) -> PyResult<Py<Rules>> {
        Ok(Game::named(py, name)?.0)
    }

    /// Reads TOML, `variants.ini` or Interactive Diagram text. `name` picks one of several games.
    #[staticmethod]
    #[pyo3(signature = (text, name = None))]
    fn from_text(py: Python, text: &str, name: Option<&str>) -> PyResult<Rules> {
        if name.is_none() && py.detach(|| stored::is_format_1(text)) {
            return Rules::_from_stored(py, text, 1);
        }
        let library = Library::default();
        library.add_text(py, text, "");
        library.load(py, name)
    }

    /// What a pickle calls.
    #[staticmethod]
    fn _from_stored(py: Python, text: &str, format: u32) -> PyResult<Rules> {
        py.detach(|| nightrider::Rules::from_stored(text, format)).map(Rules::of).map_err(bad_rules)
    }

    /// Reads a file in any of those formats.
    #[staticmethod]
    #[pyo3(signature = (path, name = None))]
    fn from_file(py: Python, path: PathBuf, name: Option<&str>) -> PyResult<Rules> {
        let library = Library::default();
        library.add_file(py, path)?;
        library.load(py, name)
    }

    #[getter]
    pub fn name(&self) -> &str {
        self.engine.name()
    }

    #[getter]
    fn title(&self) -> &str {
        self.engine.title()
    }

    #[getter]
    fn description(&self) -> Option<&str> {
        self.engine.definition().description.as_deref()
    }

    #[getter]
    fn files(&self) -> u8 {
        self.engine.grid().files()
    }

    #[getter]
    fn ranks(&self) -> u8 {
        self.engine.grid().ranks()
    }

    #[getter]
    fn start_fen(&self) -> String {
        self.engine.start().fen()
    }

    /// The names of the piece types, by id.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = &self.engine;
        pyo3::types::IntoPyDict::into_py_dict(
            rules.kinds().map(|kind| (rules.id(kind), rules.piece_name(kind))),
            py,
        )
    }

    /// The whole definition, which `from_text` reads back.
    fn to_toml(&self) -> String {
        self.engine.definition().to_toml(None)
    }

    /// An SVG picture of how the piece with this id moves.
    #[pyo3(signature = (id, color = true))]
    fn piece_svg(&self, id: &str, color: bool) -> PyResult<String> {
        Ok(piece_diagram_svg(&self.engine, Piece::new(side(color), self.kind(id)?), View::default()))
    }

    fn __eq__(&self, other: &Rules) -> bool {
        std::ptr::eq(self, other) || self.engine.definition() == other.engine.definition()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.name(), &self.engine.definition().start).hash(&mut hasher);
        hasher.finish()
    }

    pub fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(match self.is_catalogued(py) {
            true => format!("Rules({})", PyString::new(py, self.name()).repr()?),
            false => format!("<Rules {}>", self.name()),
        })
    }

    /// A pickle holds the whole definition and its format, so it means the same wherever it is read.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, u32))> {
        Ok((py.get_type::<Rules>().getattr("_from_stored")?, (self.to_toml(), FORMAT)))
    }
}

impl Rules {
    pub fn is_catalogued(&self, py: Python) -> bool {
        Game::named(py, self.name()).is_ok_and(|game| self.__eq__(game.0.get()))
    }
}
