//! A game as plain data, and the TOML format that spells it.

mod game;
mod goals;
mod mechanisms;
mod pieces;
mod values;

pub use game::*;
pub use goals::*;
pub use mechanisms::*;
pub use pieces::*;
pub use values::{List, Pieces, Sided, Verdict, Zone};

/// Something wrong with a definition, addressed by key so that any file format can locate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The keys and list indices that lead to the value, such as `pieces`, `p`, `moves`, `0`, `betza`.
    /// It can go deeper than the text does, where the text uses a shorthand or a default.
    pub path: Vec<String>,
    /// The bytes at fault within a string value.
    pub within: Option<std::ops::Range<usize>>,
    pub message: String,
}
