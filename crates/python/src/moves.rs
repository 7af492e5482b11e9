//! Moves as Python values.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nightrider::notation::MoveError;
use nightrider::{MoveKind, Position};
use nightrider_session::typed;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

use crate::errors::{bad_move, too_complex};

/// A game with walls has millions of moves, so its table is emptied when it has this many.
const MAX_KEPT: usize = 1 << 16;

/// A move, which is no more than its text in coordinates. It equals that text.
#[pyclass(frozen, module = "nightrider")]
pub struct Move {
    text: Py<PyString>,
    /// The table that made it and what it is there, which saves reading the text.
    known: Option<(u64, nightrider::Move)>,
}

#[pymethods]
impl Move {
    #[new]
    fn new(uci: Py<PyString>) -> Move {
        Move { text: uci, known: None }
    }

    /// The move with this text. It is checked when a board is given it.
    #[staticmethod]
    fn from_uci(uci: Py<PyString>) -> Move {
        Move::new(uci)
    }

    /// The move in coordinates, such as `e2e4`, `e7e8q` or `P@e5`.
    fn uci(&self) -> &Py<PyString> {
        &self.text
    }

    /// The name of the square that the piece leaves. A drop or a roll has none.
    #[getter(from_square)]
    fn origin(&self, py: Python) -> PyResult<Option<String>> {
        let text = self.text.to_str(py)?;
        Ok(leading_square(text).filter(|_| !text.contains('@')).map(|(square, _)| square.into()))
    }

    /// The name of the square that the piece is moved or dropped to.
    #[getter(to_square)]
    fn destination(&self, py: Python) -> PyResult<Option<String>> {
        let text = self.text.to_str(py)?;
        let rest = text.split_once('@').or(leading_square(text)).map(|(_, rest)| rest);
        Ok(rest.and_then(leading_square).map(|(square, _)| square.into()))
    }

    fn __str__(&self) -> &Py<PyString> {
        &self.text
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Move({})", self.text.bind(py).repr()?))
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> PyResult<bool> {
        let py = other.py();
        let text = other.cast::<Move>().map_or(other, |other| other.get().text.bind(py).as_any());
        self.text.bind(py).as_any().eq(text)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.text.bind(py).hash()
    }

    fn __getnewargs__(&self) -> (&Py<PyString>,) {
        (&self.text,)
    }
}

fn leading_square(text: &str) -> Option<(&str, &str)> {
    let digits =
        text.strip_prefix(|c: char| c.is_ascii_lowercase())?.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| text.split_at(1 + digits))
}

/// The move objects of one game. Making each only once is what makes listing moves cheap.
pub struct MoveTable {
    id: u64,
    objects: Mutex<FxHashMap<nightrider::Move, Py<Move>>>,
}

impl MoveTable {
    pub fn new() -> MoveTable {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        MoveTable { id: NEXT_ID.fetch_add(1, Relaxed), objects: Mutex::default() }
    }

    /// The objects for legal moves of this position.
    pub fn objects(
        &self,
        py: Python,
        position: &Position,
        moves: &[nightrider::Move],
    ) -> PyResult<Vec<Py<Move>>> {
        // Nothing below runs Python code, so no other thread can wait here while it holds the interpreter.
        let mut kept = self.objects.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if kept.len() >= MAX_KEPT {
            kept.clear();
        }
        let mut objects = Vec::with_capacity(moves.len());
        for &mv in moves {
            if let Some(object) = kept.get(&mv) {
                objects.push(object.clone_ref(py));
                continue;
            }
            let same_everywhere = matches!(mv.kind(), MoveKind::Plain | MoveKind::Drop | MoveKind::Roll);
            let text = PyString::new(py, &position.uci(mv)).unbind();
            let object = Py::new(py, Move { text, known: same_everywhere.then_some((self.id, mv)) })?;
            if same_everywhere {
                kept.insert(mv, object.clone_ref(py));
            }
            objects.push(object);
        }
        Ok(objects)
    }

    pub fn object(&self, py: Python, position: &Position, mv: nightrider::Move) -> PyResult<Py<Move>> {
        Ok(self.objects(py, position, &[mv])?.remove(0))
    }
}

/// An argument that is a move, or its text in any notation of the game.
pub struct MoveOrText<'py> {
    text: Bound<'py, PyString>,
    known: Option<(u64, nightrider::Move)>,
}

impl<'py> FromPyObject<'_, 'py> for MoveOrText<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(mv) = object.cast::<Move>() {
            return Ok(MoveOrText { text: mv.get().text.bind(object.py()).clone(), known: mv.get().known });
        }
        match object.cast::<PyString>() {
            Ok(text) => Ok(MoveOrText { text: text.to_owned(), known: None }),
            Err(_) => Err(PyTypeError::new_err(format!(
                "a move is a Move or text, not {}",
                object.get_type().name()?
            ))),
        }
    }
}

impl MoveOrText<'_> {
    pub fn text(&self) -> PyResult<&str> {
        self.text.to_str()
    }

    /// The legal move that this is in a position of the table's game.
    pub fn resolve(&self, table: &MoveTable, position: &Position) -> PyResult<nightrider::Move> {
        match self.known {
            Some((id, mv)) if id == table.id && position.is_legal(mv) => Ok(mv),
            _ => parse(position, self.text()?),
        }
    }
}

/// Reads a legal move in any notation of the game.
pub fn parse(position: &Position, text: &str) -> PyResult<nightrider::Move> {
    typed::parse_move(position, text).map_err(|error| refusal(position, error))
}

/// No move is found in a position that is too complex, but that does not make it illegal.
pub fn refusal(position: &Position, error: MoveError) -> PyErr {
    position.verdict().map_or_else(too_complex, |_| bad_move(error))
}
