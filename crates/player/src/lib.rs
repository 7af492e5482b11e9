//! An opponent for any nightrider game: a search, and an evaluation that is derived from the rules.
//!
//! It does no I/O, reads only the clock that [`Player::new`] is given, and needs no threads, so it also runs as
//! WebAssembly. An [`Evaluator`] can replace or adjust the derived evaluation.

mod draws;
mod eval;
mod level;
mod limits;
pub mod net;
mod player;
mod report;
mod search;
mod traits;

pub use eval::{Evaluator, piece_values};
pub use level::{Level, LevelError};
pub use limits::{Clock, Limits, Stop};
pub use net::{Net, NetError};
pub use player::{Player, Settings};
pub use report::{Line, Score, SearchResult, spell_line};
