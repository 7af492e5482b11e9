//! Many games at once, of any nightrider game: matches, play-tests and their reports.

mod opening;
pub mod playtest;
pub mod pool;
pub mod referee;
