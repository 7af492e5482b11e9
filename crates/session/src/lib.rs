//! One game between two seats: dice, offers, take-backs, moves in any notation, and how the game ends.
//!
//! A [`Session`] reads no file, clock or source of randomness, and starts no thread. Its caller passes in a
//! seed, says who does what, and stores the result.
//!
//! | Module | Its job |
//! |---|---|
//! | [`typed`] | Reads a move in any notation |
//! | [`entry`] | Enters a move in parts |
//! | [`screen`] | Gives what a board on a screen shows, and answers its messages |
//! | [`words`] | Says the rules in sentences |
//!
//! ```
//! use nightrider::{Game, Rules, Side};
//! use nightrider_session::{Proposal, Session};
//!
//! let rules = Rules::named("xiangqi")?;
//! let mut session = Session::new(Game::new(rules.start()), 1);
//! session.play_text("C2=5")?;
//! session.play_text("h10g8")?;
//!
//! session.offer(Side::Black, Proposal::TakeBack)?;
//! session.accept(Side::White, Proposal::TakeBack)?;
//! assert_eq!(session.plies(), 1);
//!
//! session.resign(Side::Black)?;
//! assert_eq!(session.end()?.map(|end| end.score()), Some("1-0"));
//! assert!(session.pgn(&[])?.contains("1. Che3 1-0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]

mod dice;
mod end;
pub mod entry;
mod error;
mod offers;
mod pgn;
mod recorder;
pub mod screen;
mod session;
pub mod typed;
pub mod words;

pub use end::{Forfeit, GameEnd, MoveLimit, RecordedResult};
pub use error::SessionError;
pub use offers::{Offer, Proposal};
pub use recorder::{Recorder, Scoresheet};
pub use session::Session;
