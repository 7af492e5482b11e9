//! The formats of pickles. Those of format 1 have no version, and are known by their shape.

use nightrider::definition::{Document, Source};
use pyo3::prelude::*;

use crate::errors::Error;
use crate::moves::MoveOrText;

/// The version of a pickled board's state. The pickle of its rules has the definition's own version.
pub const BOARD_FORMAT: u32 = 2;

/// The moves of a pickled board: a bare list in format 1, and since then a pair of the format and the list.
pub fn board_moves<'py>(state: &Bound<'py, PyAny>) -> PyResult<Vec<MoveOrText<'py>>> {
    match state.extract::<(u32, Bound<PyAny>)>() {
        Ok((BOARD_FORMAT, moves)) => moves.extract(),
        Ok((format, _)) => Err(Error::new_err(format!(
            "the board has format {format}, and this release reads formats 1 to {BOARD_FORMAT}"
        ))),
        Err(_) => state.extract(),
    }
}

/// Whether a text is, line for line, a whole definition as format 1 wrote it.
///
/// Such pickles call `Rules.from_text`, as users do. What people write differs in its layout, and what we write
/// today starts with its format wherever that makes a difference.
pub fn is_format_1(text: &str) -> bool {
    text.starts_with("name = ")
        && Document::from_toml(Source::new(None, text), &()).is_ok_and(|document| {
            document
                .definition
                .to_toml(None)
                .lines()
                .skip_while(|line| line.starts_with('#'))
                .eq(text.lines())
        })
}
