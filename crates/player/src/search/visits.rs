//! A quick test that spares most nodes the rules' look back for a repetition.

use nightrider::Position;

const SLOTS: usize = 4096;
/// A longer game is not read, so that setting up a search has a bounded cost. Each node then asks the rules, which
/// keep an index of so long a game.
const MAX_PLIES: usize = 512;

/// How many positions of the game and of the line being searched share each slot.
pub struct Visits(Box<[u16; SLOTS]>);

impl Visits {
    pub fn of(position: &Position) -> Visits {
        if position.history().len() > MAX_PLIES {
            return Visits(Box::new([2; SLOTS]));
        }
        let (mut visits, mut earlier) = (Visits(Box::new([0; SLOTS])), position.clone());
        visits.enter(earlier.hash());
        while earlier.undo().is_some() {
            visits.enter(earlier.hash());
        }
        visits
    }

    #[inline]
    pub fn enter(&mut self, hash: u64) {
        self.0[hash as usize % SLOTS] += 1;
    }

    #[inline]
    pub fn leave(&mut self, hash: u64) {
        self.0[hash as usize % SLOTS] -= 1;
    }

    /// A position that is alone in its slot is no repetition.
    #[inline]
    pub fn may_repeat(&self, hash: u64) -> bool {
        self.0[hash as usize % SLOTS] > 1
    }
}
