//! An opponent, a referee and a play-tester for any nightrider game.

mod level;
mod limits;
mod player;
mod report;

pub use level::{Level, LevelError};
pub use limits::{Clock, Limits, Stop};
pub use player::{Player, Settings, piece_values};
pub use report::{Line, Score, SearchResult};
