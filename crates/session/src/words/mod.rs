//! The rules of a game in plain words.
//!
//! ```
//! use nightrider_session::words;
//!
//! let rules = nightrider::Rules::named("3check")?;
//! assert!(words::ends(&rules).iter().any(|sentence| sentence.contains("3 checks")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod phrases;
mod piece;

pub use game::{ends, play};
pub use phrases::sentence;
pub use piece::{moves, special_rules};
