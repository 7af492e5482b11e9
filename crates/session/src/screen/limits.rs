//! What a board refuses to go beyond.

/// The moves of one game. A roll of the die is none.
pub const GAME_PLIES: usize = 10_000;
/// The moves and rolls that can be taken back in one game, in all.
pub const TAKEN_BACK: u32 = 1_000_000;
/// The moves that are listed for one position, those that differ only in their wall counting as one.
pub const LISTED_MOVES: usize = 20_000;
/// The same, counting every wall.
pub const LISTED_WALLS: usize = 1_000_000;
