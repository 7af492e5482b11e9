//! Playing strength, from beginner to full.

use std::fmt;
use std::str::FromStr;

/// How well the player plays: 1 for a beginner, up to 10 for full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// A text or number that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level: use 1 to 10, or beginner, easy, medium, hard or full")]
pub struct LevelError(String);

impl Level {
    pub const BEGINNER: Level = Level(1);
    pub const FULL: Level = Level(10);
    /// The levels that have a name as well as a number.
    pub const NAMED: [(&'static str, Level); 5] = [
        ("beginner", Level::BEGINNER),
        ("easy", Level(3)),
        ("medium", Level(5)),
        ("hard", Level(8)),
        ("full", Level::FULL),
    ];

    /// `None` outside 1 to 10.
    pub fn new(number: u8) -> Option<Level> {
        (Level::BEGINNER.0..=Level::FULL.0).contains(&number).then_some(Level(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// How many plies ahead the level looks.
    pub(crate) fn depth(self) -> Option<u32> {
        [1, 1, 2, 3, 4, 5, 6, 8, 11].get(usize::from(self.0) - 1).copied()
    }

    /// By how much, in hundredths of a pawn, the level may misjudge a move.
    pub(crate) fn misjudgement(self) -> i32 {
        [360, 220, 160, 110, 75, 50, 30, 16, 8, 0][usize::from(self.0) - 1]
    }

    /// Whether the level plays with a net. The weak ones must stay as weak when a game has been learned.
    pub fn uses_nets(self) -> bool {
        self.0 >= 8
    }

    /// How many games a tree search may play out.
    pub(crate) fn playouts(self) -> Option<u64> {
        (self < Level::FULL).then(|| 75 << self.0)
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}

impl TryFrom<u8> for Level {
    type Error = LevelError;

    fn try_from(number: u8) -> Result<Level, LevelError> {
        Level::new(number).ok_or_else(|| LevelError(number.to_string()))
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        let named = Level::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let level = named.map(|&(_, level)| level).or_else(|| Level::new(text.parse().ok()?));
        level.ok_or_else(|| LevelError(text.into()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
