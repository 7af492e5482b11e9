//! What the server refuses to go beyond.

use std::time::Duration;

/// The bytes of a message to a game.
pub const MESSAGE_BYTES: usize = 16 << 10;
/// The bytes of any other request, which can hold a design or a PGN.
pub const BODY_BYTES: usize = 1 << 20;
/// Games in memory. One that nobody is connected to leaves after a minute, and returns on demand.
pub const ROOMS: usize = 10_000;
/// Connections to one game.
pub const WATCHERS: usize = 1_000;
/// Jobs of one kind that wait their turn, such as checks of designs, hints or play-tests.
pub const WAITING_JOBS: usize = 256;
/// The time to compile, check or draw a game, or to read a PGN, with the wait for its turn.
pub const JOB_TIME: Duration = Duration::from_secs(60);
/// The default of [`Config::memory`](crate::Config::memory), in megabytes.
pub const MEMORY_MB: usize = 1024;
/// The default of [`Config::timeout`](crate::Config::timeout).
pub const TIMEOUT: Duration = Duration::from_secs(30);
/// The bytes of new games and designs that one address can store at once.
pub const STORED_AT_ONCE: usize = 50_000_000;
/// The bytes of that allowance that come back each second, and the least that a game or design counts for.
pub const STORED_EACH_SECOND: usize = 10_000;
