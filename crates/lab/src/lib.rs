//! Many games at once, of any nightrider game: matches, play-tests, learning and their reports.

pub mod learn;
pub mod nets;
mod opening;
pub mod playtest;
pub mod pool;
pub mod referee;
