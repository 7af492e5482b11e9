//! Exact rules and fast legal moves for board games described in TOML and XBetza.

mod board;
pub mod catalog;
pub mod definition;
mod game;
mod moves;
pub mod notation;
mod outcome;
mod position;
mod rules;
mod setup;

pub use board::{Grid, Kind, KindSet, MAX_EXTENT, MAX_KINDS, Occupant, Origin, Piece, Side, Square, SquareSet};
pub use fastrand::Rng;
pub use game::{Game, PieceStep, Record};
pub use moves::{Change, Effect, Event, Move, MoveKind, Route};
pub use nightrider_betza as betza;
pub use outcome::{Outcome, Reason};
pub use position::{MAX_TRACE_STEPS, Pin, Position, TooComplex};
pub use rules::{CastlingHome, Rules};
pub use setup::{Passed, Setup, SetupError};
