//! Positions, moves and games as text.
//!
//! ```
//! use nightrider::Rules;
//!
//! let mut position = Rules::named("chess")?.start();
//! let mv = position.parse_move("Nf3")?;
//! assert_eq!(position.uci(mv), "g1f3");
//! position.play(mv);
//! assert_eq!(position.fen(), "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod fen;
mod letters;
mod outcome;
pub mod pgn;
mod resolve;
mod spell;
mod styles;
mod syntax;

pub use spell::Spelled;
pub use styles::Style;
pub use syntax::{Action, Gate, MoveText, PieceMove, Suffix};

/// Why a text is not a move in a position. Each message quotes the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// It is no way to write a move in this game.
    #[error("{0}")]
    Invalid(String),
    /// It fits no legal move.
    #[error("{0}")]
    Illegal(String),
    /// It fits several.
    #[error("{0}")]
    Ambiguous(String),
}

/// Users' text for a message: in backticks, cut to a readable length, with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut quoted = String::from("`");
    for c in text.chars().take(SHOWN) {
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + if text.chars().nth(SHOWN).is_some() { "...`" } else { "`" }
}
