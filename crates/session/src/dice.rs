//! The rolls of one game.

use nightrider::{Move, Position, Rng};

/// 2^64 divided by the golden ratio, which spreads consecutive numbers over all the seeds.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each roll follows from how many came before it, so that a take-back gives no second try.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    seed: u64,
    /// The rolls that the game came with. They are rolled again as they were, whatever the seed.
    given: Vec<Move>,
    /// How many rolls the game has now.
    count: usize,
}

impl Dice {
    pub fn new(seed: u64, position: &Position) -> Dice {
        let given: Vec<_> = position.history().filter(|mv| mv.rolled().is_some()).collect();
        Dice { seed, count: given.len(), given }
    }

    /// The next roll, in a position that awaits one.
    pub fn roll(&mut self, position: &Position) -> Option<Move> {
        let draw = || {
            let seed = self.seed.wrapping_add(SPREAD.wrapping_mul(self.count as u64));
            position.random_move(&mut Rng::with_seed(seed).fork())
        };
        let roll = self.given.get(self.count).copied().or_else(draw)?;
        self.count += 1;
        Some(roll)
    }

    /// Notes that the last roll was taken back.
    pub fn undo(&mut self) {
        self.count -= 1;
    }
}
