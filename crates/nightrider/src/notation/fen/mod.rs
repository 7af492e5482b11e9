//! FEN: `board[hand]`, the fields that the game's definition lists, and `key=value` fields for other state.

mod board;
mod extras;
mod read;
mod rights;
mod sfen;
mod write;

use std::ops::Range;

pub(crate) use board::read_board;
pub use board::write_board;
pub(crate) use read::read_start;
pub use write::write_setup;

use crate::Rules;
use crate::definition::FenField;

/// A text that is no position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FenError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
}

/// A part of a FEN that knows its place.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Word<'a> {
    /// The parts between white space.
    fn all(fen: &'a str) -> impl Iterator<Item = Word<'a>> {
        let whole = Word { text: fen, start: 0 };
        fen.split(|c: char| c.is_whitespace() || c == '\u{feff}')
            .filter(|text| !text.is_empty())
            .map(move |text| whole.part(text))
    }

    /// A slice of this word's own text.
    fn part(self, text: &'a str) -> Word<'a> {
        Word { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    fn split(self, separator: char) -> impl Iterator<Item = Word<'a>> {
        self.text.split(separator).map(move |text| self.part(text))
    }

    fn split_once(self, separator: char) -> Option<(Word<'a>, Word<'a>)> {
        self.text.split_once(separator).map(|(left, right)| (self.part(left), self.part(right)))
    }

    fn starts_with_digit(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    fn error(self, message: impl Into<String>) -> FenError {
        FenError { span: self.start..self.start + self.text.len(), message: message.into() }
    }

    /// An error that says what should have stood here.
    fn expected(self, what: &str) -> FenError {
        self.error(format!("expected {what}, found {}", super::quote(self.text)))
    }

    fn number<T: std::str::FromStr>(self, what: &str) -> Result<T, FenError> {
        if self.text.is_empty() || !self.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.expected(what));
        }
        self.text
            .parse()
            .map_err(|_| self.error(format!("{} is too large for {what}", super::quote(self.text))))
    }

    fn square(self, rules: &Rules) -> Result<crate::Square, FenError> {
        rules.grid().parse(self.text).ok_or_else(|| self.expected("a square of the board"))
    }
}

/// The fields after the board.
fn layout(rules: &Rules) -> &[FenField] {
    use FenField::*;
    match &rules.definition().notation.fen {
        Some(fields) => fields,
        None if rules.checks_to_give().is_some() => &[Side, Rights, EnPassant, Checks, Clock, Move],
        None => &[Side, Rights, EnPassant, Clock, Move],
    }
}
