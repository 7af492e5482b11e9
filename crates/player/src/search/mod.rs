//! Alpha-beta search, and Monte Carlo tree search for the games that it does not suit.

mod alphabeta;
mod control;
mod features;
mod guide;
mod history;
mod lookout;
mod memory;
mod picker;
mod quiescence;
mod root;
mod surroundings;
mod table;
mod threads;
mod tree;
mod visits;
mod worker;

pub(crate) use control::{Control, Timer};
pub use guide::Guide;
pub(crate) use lookout::Lookout;
pub(crate) use root::RootMove;
pub use table::Bound;
pub(crate) use table::TableMemory;
pub(crate) use threads::with_helpers;
pub(crate) use tree::Tree;
pub(crate) use worker::{Search, Worker};

/// The longest line that is searched.
const MAX_PLY: usize = 128;
/// The score of a game that is won at the root. Each ply to go takes one off.
const WIN: i32 = 30_000;
/// Scores from here on are forced ends.
const DECIDED: i32 = WIN - 1000;
const INFINITE: i32 = WIN + 1000;
/// Stands in the table for a static score that was not taken.
const NO_EVAL: i32 = i16::MIN as i32;
