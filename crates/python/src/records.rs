//! The small values that a board hands out.

use nightrider::{Origin, Position, Reason, Rules, Side, Square};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::too_complex;
use crate::moves::{Move, MoveTable};

/// Declares an immutable class that prints, compares, hashes and pickles by its fields.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* } $($methods:tt)*) => {
        $(#[$meta])*
        #[pyclass(frozen, get_all, module = "nightrider")]
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        #[pymethods]
        impl $name {
            #[new]
            fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }

            fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                ($(&self.$field,)*).into_pyobject(py)
            }

            fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
                self.__getnewargs__(py)?.eq(other.__getnewargs__(py)?)
            }

            fn __hash__(&self, py: Python) -> PyResult<isize> {
                self.__getnewargs__(py)?.hash()
            }

            fn __repr__(&self, py: Python) -> PyResult<String> {
                let fields = [$(stringify!($field)),*].into_iter().zip(self.__getnewargs__(py)?);
                let fields = fields.map(|(name, value)| Ok(format!("{name}={}", value.repr()?)));
                Ok(format!("{}({})", stringify!($name), fields.collect::<PyResult<Vec<_>>>()?.join(", ")))
            }

            $($methods)*
        }
    };
}

/// Sides are booleans, as in python-chess.
pub fn colour(side: Side) -> bool {
    side == Side::White
}

pub fn side(colour: bool) -> Side {
    if colour { Side::White } else { Side::Black }
}

record! {
    /// A piece of one side.
    Piece {
        /// The id of the type that it moves as.
        id: String,
        color: bool,
        name: String,
        /// The id of the type that it was, where the game remembers that.
        promoted_from: Option<String>,
    }

    /// The id, in upper case for White.
    pub fn symbol(&self) -> String {
        if self.color { self.id.to_uppercase() } else { self.id.clone() }
    }
}

impl Piece {
    pub fn of(rules: &Rules, piece: nightrider::Piece) -> Piece {
        let promoted_from = match piece.origin() {
            Origin::Own => None,
            Origin::Flipped(kind) | Origin::Promoted(kind) => Some(rules.id(kind).into()),
        };
        let (id, name) = (rules.id(piece.kind()).into(), rules.piece_name(piece.kind()).into());
        Piece { id, color: colour(piece.side()), name, promoted_from }
    }
}

record! {
    /// How a game has ended.
    Outcome {
        /// A stable word such as `checkmate`, `stalemate`, `variant` or `repetition`.
        termination: String,
        /// `None` for a draw.
        winner: Option<bool>,
        description: String,
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        nightrider::Outcome { winner: self.winner.map(side), reason: Reason::Checkmate }.score()
    }

    fn __str__(&self) -> &str {
        &self.description
    }
}

/// The outcome that leaves no legal move, or the error of a position too complex to judge.
pub fn decided(position: &nightrider::Position) -> PyResult<Option<nightrider::Outcome>> {
    Ok(position.verdict().map_err(too_complex)?.outcome().filter(|outcome| !outcome.reason.leaves_moves()))
}

impl Outcome {
    pub fn of(rules: &Rules, outcome: nightrider::Outcome) -> Outcome {
        let termination = outcome.reason.code().into();
        Outcome { termination, winner: outcome.winner.map(colour), description: outcome.describe(rules) }
    }
}

record! {
    /// One change that a move makes.
    Event {
        /// `moved`, `pushed`, `captured`, `transformed`, `dropped`, `hand-gained`, `hand-lost`, `wall-placed`,
        /// `wall-removed`, `scored` or `rolled`.
        kind: String,
        /// For `transformed`, the piece as it is afterwards.
        piece: Option<Py<Piece>>,
        from_square: Option<String>,
        /// Where it happens, or where the piece arrives.
        square: Option<String>,
        /// Whose piece, hand or points.
        color: Option<bool>,
        /// The points scored or the face rolled.
        number: Option<u16>,
    }
}

impl Event {
    pub fn of(py: Python, rules: &Rules, event: nightrider::Event) -> PyResult<Event> {
        use nightrider::Event::*;
        let new = |kind: &str, piece: Option<nightrider::Piece>, from: Option<Square>, at: Option<Square>| {
            PyResult::Ok(Event {
                kind: kind.into(),
                piece: piece.map(|piece| Py::new(py, Piece::of(rules, piece))).transpose()?,
                from_square: from.map(|square| rules.grid().name(square)),
                square: at.map(|square| rules.grid().name(square)),
                color: piece.map(|piece| colour(piece.side())),
                number: None,
            })
        };
        match event {
            Moved { piece, from, to } => new("moved", Some(piece), Some(from), Some(to)),
            Pushed { piece, from, to } => new("pushed", Some(piece), Some(from), Some(to)),
            Captured { piece, at } => new("captured", Some(piece), None, Some(at)),
            Transformed { at, after, .. } => new("transformed", Some(after), None, Some(at)),
            Dropped { piece, at } => new("dropped", Some(piece), None, Some(at)),
            HandGained { side, kind } => {
                new("hand-gained", Some(nightrider::Piece::new(side, kind)), None, None)
            }
            HandLost { side, kind } => new("hand-lost", Some(nightrider::Piece::new(side, kind)), None, None),
            WallPlaced { at } => new("wall-placed", None, None, Some(at)),
            WallRemoved { at } => new("wall-removed", None, None, Some(at)),
            Scored { side, points } => Ok(Event {
                color: Some(colour(side)),
                number: Some(points),
                ..new("scored", None, None, None)?
            }),
            Rolled { face } => Ok(Event { number: Some(face.into()), ..new("rolled", None, None, None)? }),
            _ => unreachable!("Python has every event of its own release"),
        }
    }
}

record! {
    /// What a move does, or why it is not legal. It is true if the move is legal.
    Explanation {
        legal: bool,
        message: String,
    }

    fn __bool__(&self) -> bool {
        self.legal
    }

    fn __str__(&self) -> &str {
        &self.message
    }
}

record! {
    /// What the player found. Scores are for the side to move.
    SearchResult {
        /// The best line, which begins with the move to play. It is empty if no move is legal.
        pv: Py<PyTuple>,
        /// In hundredths of a pawn. `None` if the end is in sight.
        score: Option<i32>,
        /// The moves to a forced win, or less than zero to a loss.
        mate: Option<i32>,
        depth: u32,
        nodes: u64,
    }

    /// The move to play.
    #[getter(r#move)]
    fn best<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.pv.bind(py).iter().next()
    }
}

/// Move objects for a line of play, which leaves the position at its end.
pub fn line(
    py: Python,
    table: &MoveTable,
    position: &mut Position,
    moves: impl IntoIterator<Item = nightrider::Move>,
) -> PyResult<Vec<Py<Move>>> {
    let mut play = |mv| table.object(py, position, mv).inspect(|_| position.play(mv));
    moves.into_iter().map(&mut play).collect()
}
