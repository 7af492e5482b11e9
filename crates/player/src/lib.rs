//! An opponent for any nightrider game.

mod eval;
mod level;
mod limits;
mod player;
mod report;
mod search;
mod traits;

pub use eval::piece_values;
pub use level::{Level, LevelError};
pub use limits::{Clock, Limits, Stop};
pub use player::{Player, Settings};
pub use report::{Line, Score, SearchResult, spell_line};
