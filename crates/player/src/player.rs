//! The opponent.
#![allow(unused_variables)]

use nightrider::{Position, Rng, Rules};

use crate::{Level, Limits, SearchResult, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub seed: u64,
    pub threads: usize,
    pub hash_mb: usize,
    pub multi_pv: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { level: Level::FULL, seed: 0, threads: 1, hash_mb: 16, multi_pv: 1 }
    }
}

pub struct Player {
    pub settings: Settings,
}

impl Player {
    pub fn new(settings: Settings) -> Player {
        Player { settings }
    }

    pub fn new_game(&mut self) {}

    pub fn search(&mut self, position: &Position, limits: &Limits) -> SearchResult {
        self.search_with(position, limits, &Stop::new(), |_| {})
    }

    pub fn search_with(&mut self, position: &Position, limits: &Limits, stop: &Stop, info: impl FnMut(&SearchResult)) -> SearchResult {
        let best = position.random_move(&mut Rng::with_seed(self.settings.seed ^ position.hash()));
        SearchResult { best, pv: best.into_iter().collect(), ..SearchResult::default() }
    }
}

pub fn piece_values(rules: &Rules) -> Vec<i32> {
    rules.kinds().map(|_| 100).collect()
}
