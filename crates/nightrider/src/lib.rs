//! Exact rules and fast legal moves for board games described in TOML and XBetza.
//!
//! [`Rules`] is a compiled game, a [`Position`] gives and plays [`Move`]s, and a [`Game`] keeps the record.
//!
//! # Play a built-in game
//!
//! ```
//! use nightrider::{Game, Rules};
//!
//! let mut game = Game::new(Rules::named("chess")?.start());
//! for text in ["f3", "e7e5", "g4", "Qh4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.records()[3].san, "Qh4#");
//! assert_eq!(game.result().map(|outcome| outcome.score()), Some("0-1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Invent one
//!
//! ```
//! let rules = nightrider::Rules::from_toml(r#"
//!     extends = "chess"
//!     pieces.n = { name = "Nightrider", moves = "NN" }
//! "#)?;
//! let position = rules.start();
//! assert_eq!(position.legal_moves().len(), 24);
//! assert!(position.why("b1d5").legal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Search it
//!
//! Playing, undoing and listing into a buffer allocate nothing once the buffers have grown.
//!
//! ```
//! use nightrider::{Rng, Rules};
//!
//! let mut position = Rules::named("xiangqi")?.start();
//! assert_eq!(position.perft(3)?, 79_666);
//!
//! let mut rng = Rng::with_seed(1);
//! while position.result().is_none() && let Some(mv) = position.random_move(&mut rng) {
//!     position.play(mv);
//! }
//! while position.undo().is_some() {}
//! assert_eq!(position.fen(), position.rules().start().fen());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Squares, types and moves belong to the game that made them. Giving one to another game may panic.

#![deny(missing_docs)]

// The layers, from the bottom up. Each imports only from those before it, which `tests/engine/layers.rs` checks.
mod board;

pub mod catalog;
pub mod definition;

mod tables;

mod state;

mod mechanisms;
mod movegen;

mod compile;

mod endings;
mod position;
mod rules;

pub mod explain;
mod game;
mod gauges;
mod load;
pub mod notation;
pub mod probe;

/// Sets of squares that are no wider than a board needs, for code that is generic over that width.
pub mod bits {
    pub use crate::board::{Bits, MAX_WORDS, Squares, Wide};
}

/// Which rules a game has: the answer of [`Rules::facts`].
pub mod facts {
    pub use crate::compile::facts::{Facts, PieceFacts, PromotionFacts, ScoringFacts};
    pub use crate::mechanisms::blast::BlastRule;
    pub use crate::mechanisms::goals::{Aim, GoalFacts};
}

pub use board::{
    BySide, Change, Effect, Event, Grid, Kind, KindSet, MAX_EXTENT, MAX_KINDS, Move, MoveKind, Occupant,
    Origin, Piece, Route, Side, Square, SquareSet,
};
pub use compile::CompileError;
pub use compile::strategy::{FastPaths, Method, PieceStrategy, Strategy};
pub use compile::symmetry::Symmetries;
pub use explain::Explanation;
pub use fastrand::Rng;
pub use game::{Game, PieceStep, Record};
pub use gauges::Gauge;
pub use mechanisms::castling::CastlingHome;
pub use mechanisms::traits::Traits;
pub use nightrider_betza as betza;
pub use position::validate::SetupError;
pub use position::{IllegalMove, Pin, Position};
pub use rules::Rules;
pub use state::{Extras, Outcome, Passed, Reason, Setup, Verdict};
pub use tables::budget::{MAX_TRACE_STEPS, TooComplex, interruptible};

/// The examples of the Rust guide, which are run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
