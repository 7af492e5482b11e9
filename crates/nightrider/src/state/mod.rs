//! What a position holds, and how a change to it is taken back. This layer knows no rule.

mod board;
mod extras;
mod hash;
mod history;
mod outcome;
mod setup;

pub(crate) use board::{Board, CastlingPlan, State};
pub use extras::Extras;
pub(crate) use hash::{Prehashed, cell_key, mix};
pub(crate) use history::Rewind;
pub use outcome::{Outcome, Reason, Verdict};
pub use setup::{Passed, Setup};
