//! What the search has learned about which moves succeed and where the evaluation errs.

use nightrider::{Move, Rules, Side};

use crate::eval::MoveFacts;

/// Pieces on squares are folded into this many slots, so that the tables do not grow with the game.
const SLOTS: usize = 1024;
const VICTIM_CLASSES: usize = 16;
const CORRECTIONS: usize = 8192;
const LIMIT: i32 = 16_384;

/// The slots of the moves one and two plies back.
pub type Context = [usize; 2];

pub struct History {
    area: usize,
    origins: usize,
    /// By side, origin or type dropped, and destination.
    routes: Vec<i16>,
    /// By the slot of an earlier move, and that of this one.
    continuations: Vec<i16>,
    captures: Vec<i16>,
    /// By side and square.
    walls: Vec<i16>,
    /// By side, feature and hash.
    corrections: Vec<i16>,
}

/// Moves an entry toward the limit, the more slowly the nearer it is.
#[inline]
fn update(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub fn new(rules: &Rules) -> History {
        let area = rules.grid().area();
        let origins = area + rules.kinds().len();
        History {
            area,
            origins,
            routes: vec![0; 2 * origins * area],
            continuations: vec![0; SLOTS * SLOTS],
            captures: vec![0; SLOTS * VICTIM_CLASSES],
            walls: vec![0; 2 * area],
            corrections: vec![0; 2 * 3 * CORRECTIONS],
        }
    }

    /// The size of what [`History::new`] allocates.
    pub fn bytes(rules: &Rules) -> usize {
        let (area, kinds) = (rules.grid().area(), rules.kinds().len());
        size_of::<i16>()
            * (2 * (area + kinds + 1) * area + SLOTS * (SLOTS + VICTIM_CLASSES) + 2 * 3 * CORRECTIONS)
    }

    #[inline]
    pub fn slot(&self, mv: Move, facts: MoveFacts) -> usize {
        (usize::from(facts.piece) * self.area + mv.to().map_or(0, |to| to.index())) % SLOTS
    }

    #[inline]
    fn route(&self, side: Side, mv: Move) -> usize {
        let origin =
            mv.dropped().map_or(mv.from().map_or(0, |from| from.index()), |kind| self.area + kind.index());
        (side.index() * self.origins + origin) * self.area + mv.to().map_or(0, |to| to.index())
    }

    #[inline]
    fn capture_index(&self, mv: Move, facts: MoveFacts) -> usize {
        self.slot(mv, facts) * VICTIM_CLASSES + (facts.gain.max(0) as usize / 100).min(VICTIM_CLASSES - 1)
    }

    #[inline]
    fn wall(&self, side: Side, mv: Move) -> i32 {
        mv.wall().map_or(0, |wall| self.walls[side.index() * self.area + wall.index()].into())
    }

    #[inline]
    pub fn quiet(&self, side: Side, context: Context, mv: Move, facts: MoveFacts) -> i32 {
        let slot = self.slot(mv, facts);
        let after = |earlier: usize| i32::from(self.continuations[earlier * SLOTS + slot]);
        i32::from(self.routes[self.route(side, mv)])
            + after(context[0])
            + after(context[1])
            + self.wall(side, mv)
    }

    #[inline]
    pub fn capture(&self, side: Side, mv: Move, facts: MoveFacts) -> i32 {
        i32::from(self.captures[self.capture_index(mv, facts)]) + self.wall(side, mv)
    }

    pub fn reward(&mut self, side: Side, context: Context, mv: Move, facts: MoveFacts, bonus: i32) {
        if let Some(wall) = mv.wall() {
            update(&mut self.walls[side.index() * self.area + wall.index()], bonus);
        }
        if facts.captures {
            let index = self.capture_index(mv, facts);
            return update(&mut self.captures[index], bonus);
        }
        let (route, slot) = (self.route(side, mv), self.slot(mv, facts));
        update(&mut self.routes[route], bonus);
        for earlier in context {
            update(&mut self.continuations[earlier * SLOTS + slot], bonus);
        }
    }

    #[inline]
    fn correction_index(side: Side, feature: usize, hash: u64) -> usize {
        (side.index() * 3 + feature) * CORRECTIONS + (hash >> 40) as usize % CORRECTIONS
    }

    /// How far searches of positions with these features have ended from their static scores.
    #[inline]
    pub fn correction(&self, side: Side, features: [u64; 3]) -> i32 {
        let entry = |i: usize| i32::from(self.corrections[History::correction_index(side, i, features[i])]);
        (entry(0) + entry(1) + entry(2)) / 320
    }

    pub fn correct(&mut self, side: Side, features: [u64; 3], error: i32, depth: i32) {
        let bonus = (3 * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for (feature, hash) in features.into_iter().enumerate() {
            update(&mut self.corrections[History::correction_index(side, feature, hash)], bonus);
        }
    }
}
