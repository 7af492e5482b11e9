//! Many games at once, of any nightrider game: matches, play-tests and their reports.

pub mod playtest;
pub mod referee;
