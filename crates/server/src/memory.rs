//! The budget of memory. Whatever a client can make the server keep holds a [`Reservation`] for its size.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use nightrider::Rules;
use nightrider_player::{Player, Settings};

use crate::App;
use crate::error::Result;
use crate::protocol::ErrorCode;

/// A WebSocket's buffers and task.
pub const SOCKET_BYTES: usize = 16 << 10;

/// The hash table of one search.
pub const HASH_MB: usize = 8;

/// New games leave at least this much of the budget free, which is enough for the search of an ordinary game.
const SEARCH_ROOM: usize = (2 * HASH_MB) << 20;

/// The most that a game's compiled rules can grow to, as threat lines are worked out for each square.
pub fn rules_bytes(rules: &Rules) -> usize {
    let (types, squares) = (rules.kinds().len(), rules.grid().area());
    200_000 + (400 * types * squares).max(rules.memory() + 300 * types * squares)
}

/// A play-test has a player for each side on each thread.
pub fn playtest_bytes(rules: &Rules, threads: usize) -> usize {
    Player::memory(rules, &Settings { threads: 2 * threads, hash_mb: 2 * threads, ..Settings::default() })
}

/// A game in memory, whose record holds a FEN for each of its entries.
pub fn game_bytes(rules: &Rules, entries: usize) -> usize {
    let (types, squares) = (rules.kinds().len(), rules.grid().area());
    24_000 + 40 * squares + 1_000 * types + entries * (1_500 + 2 * squares)
}

/// How much of the budget a use may fill. Designs are refused first and moves last, so that large designs
/// cannot keep others from starting a game, nor new games stop those in play.
#[derive(Clone, Copy)]
pub enum Priority {
    Design,
    Opening,
    Move,
}

pub struct Memory {
    pub budget: usize,
    used: Arc<AtomicUsize>,
}

/// Bytes of the budget, which return to it when this is dropped.
pub struct Reservation {
    bytes: usize,
    used: Arc<AtomicUsize>,
}

impl Memory {
    pub fn new(budget: usize) -> Memory {
        Memory { budget, used: Arc::default() }
    }

    fn try_resize(&self, reservation: &mut Reservation, bytes: usize, priority: Priority) -> bool {
        let limit = match priority {
            Priority::Design => self.budget / 4 * 3,
            Priority::Opening => {
                self.budget.saturating_sub((self.budget / 8).max(SEARCH_ROOM.min(self.budget / 4)))
            }
            Priority::Move => self.budget,
        };
        let resized =
            |used| Some(used - reservation.bytes + bytes).filter(|&total| total <= limit || total <= used);
        let fits = self.used.try_update(Relaxed, Relaxed, resized).is_ok();
        if fits {
            reservation.bytes = bytes;
        }
        fits
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

impl App {
    pub fn reserve(&self, bytes: usize, priority: Priority) -> Result<Reservation> {
        let mut reservation = Reservation { bytes: 0, used: self.memory.used.clone() };
        self.resize(&mut reservation, bytes, priority).map(|()| reservation)
    }

    /// Makes room by forgetting rules that nobody uses, and refuses if that is not enough.
    pub fn resize(&self, reservation: &mut Reservation, bytes: usize, priority: Priority) -> Result<()> {
        while !self.memory.try_resize(reservation, bytes, priority) {
            if !self.rules_cache.evict_oldest_unused() {
                let megabytes = self.memory.budget >> 20;
                return Err(ErrorCode::Busy
                    .because(format!("the server has no room for that in its {megabytes} MB of memory")));
            }
        }
        Ok(())
    }
}
