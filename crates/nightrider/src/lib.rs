//! Exact rules and fast legal moves for board games described in TOML and XBetza.

mod board;
pub mod catalog;
mod compile;
pub mod definition;
pub mod explain;
mod endings;
mod game;
mod mechanisms;
mod movegen;
mod moves;
pub mod notation;
mod outcome;
mod position;
pub mod probe;
mod rules;
mod setup;
mod shuffle;

pub use board::{
    Grid, Kind, KindSet, MAX_EXTENT, MAX_KINDS, Occupant, Origin, Piece, Side, Square, SquareSet,
};
pub use explain::Explanation;
pub use fastrand::Rng;
pub use game::{Game, PieceStep, Record};
pub use mechanisms::castling::CastlingHome;
pub use movegen::budget::{MAX_TRACE_STEPS, TooComplex};
pub use moves::{Change, Effect, Event, Move, MoveKind, Route};
pub use nightrider_betza as betza;
pub use outcome::{Outcome, Reason};
pub use position::{Pin, Position};
pub use rules::Rules;
pub use setup::{Passed, Setup, SetupError};
