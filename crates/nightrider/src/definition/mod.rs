//! A game as plain data, and the TOML format that spells it.

mod document;
mod essence;
mod fault;
mod format;
mod game;
mod goals;
mod load;
mod mechanisms;
mod pieces;
mod read;
mod resolver;
mod schema;
mod values;
mod write;
mod zones;

pub use document::Document;
pub use fault::{Fault, LoadError, MAX_FAULTS, Severity, Source, did_you_mean, suggest};
pub use format::FORMAT;
pub(crate) use format::check_format;
pub use game::*;
pub use goals::*;
pub use load::{Games, MAX_ANCESTORS, MAX_BYTES, Parent};
pub use mechanisms::*;
pub use pieces::*;
pub(crate) use resolver::{Key, Resolver};
pub use schema::json_schema;
pub use values::{List, Pieces, Sided, Wdl, Zone};

/// Something wrong with a definition, addressed by key so that any file format can locate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The keys and list indices that lead to the value, such as `pieces`, `p`, `moves`, `0`, `betza`.
    /// It can go deeper than the text does, where the text uses a shorthand or a default.
    pub path: Vec<String>,
    /// The bytes at fault within a string value.
    pub within: Option<std::ops::Range<usize>>,
    /// What is wrong.
    pub message: String,
}
