//! The package's exceptions, which carry the engine's messages.

use nightrider::TooComplex;
use nightrider::definition::LoadError;
use nightrider::notation::{MoveError, fen};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(nightrider, Error, PyValueError, "Input that the engine cannot use.");
create_exception!(
    nightrider,
    RulesError,
    Error,
    "An unknown game, or a definition with faults, one to a line."
);
create_exception!(nightrider, FenError, Error, "Text that is no position of the game.");
create_exception!(nightrider, InvalidMoveError, Error, "Text that is no way to write a move in the game.");
create_exception!(nightrider, IllegalMoveError, Error, "A move or action that is not legal here.");
create_exception!(nightrider, AmbiguousMoveError, Error, "Text that fits several legal moves.");
create_exception!(nightrider, NetError, Error, "A net that is damaged, or is for another game.");
create_exception!(nightrider, PgnError, Error, "A game record that cannot be replayed.");
create_exception!(nightrider, TooComplexError, Error, "A position with more routes than can be traced.");

pub fn bad_rules(error: LoadError) -> PyErr {
    RulesError::new_err(error.to_string())
}

pub fn bad_fen(error: fen::FenError) -> PyErr {
    FenError::new_err(error.to_string())
}

pub fn bad_move(error: MoveError) -> PyErr {
    match error {
        MoveError::Invalid(message) => InvalidMoveError::new_err(message),
        MoveError::Illegal(message) => IllegalMoveError::new_err(message),
        MoveError::Ambiguous(message) => AmbiguousMoveError::new_err(message),
    }
}

pub fn too_complex(error: TooComplex) -> PyErr {
    TooComplexError::new_err(error.to_string())
}
