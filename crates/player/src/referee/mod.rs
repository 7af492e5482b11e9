//! Matches between two players, each on a clock.

pub mod xboard_moves;
