//! Entering a move in parts, where a move can have several legs, a promotion and a wall.
//!
//! | Who enters it | The parts | Use |
//! |---|---|---|
//! | A learning agent | Actions from a fixed index | [`ActionSpace`] and [`ActionEntry`] |
//! | A GUI that lifts and puts pieces, as XBoard does | The end of each leg | [`LegEntry`] |
//! | A board that knows no rules | Clicks, all listed in advance | [`screen::clicks`](crate::screen::clicks) |
//!
//! ```
//! use nightrider::Rules;
//! use nightrider_session::Session;
//! use nightrider_session::entry::{ActionEntry, ActionSpace};
//!
//! let rules = Rules::named("chess")?;
//! let session = Session::new(rules.parse_fen("7k/P7/8/8/8/8/8/K7 w - - 0 1", false)?, 1);
//! let (space, mut entry) = (ActionSpace::new(&rules), ActionEntry::default());
//! let names = space.names(&rules);
//! let action = |name: &str| names.iter().position(|other| other == name).unwrap() as u32;
//!
//! entry.begin(&session, &space)?;
//! assert_eq!(entry.choose(session.position(), &space, action("a7a8")), None);
//! let promotion = entry.choose(session.position(), &space, action("R")).unwrap();
//! assert_eq!(session.position().uci(promotion), "a7a8r");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action_entry;
mod actions;
mod legs;

pub use action_entry::ActionEntry;
pub use actions::{Action, ActionSpace, Meaning};
pub use legs::{LegEntry, Target, victims_on_the_way};
