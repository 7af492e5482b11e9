//! The samples that are still worth learning from.

use std::collections::VecDeque;

use nightrider::Rng;
use nightrider_player::net::{Bound, Sample};

/// The most memory that the positions of games take, and that those from inside searches take.
const ROOT_BYTES: usize = 768 << 20;
const INNER_BYTES: usize = 256 << 20;
/// Older samples come from a weaker net, so only this share of all so far is kept.
const KEPT_PERCENT: usize = 60;
/// The share of draws that are positions of games, which are fewer but know how their games went on.
const ROOT_PERCENT: usize = 40;

#[derive(Default)]
struct Queue {
    samples: VecDeque<Sample>,
    bytes: usize,
    added: usize,
}

impl Queue {
    fn add(&mut self, sample: Sample, max_bytes: usize) {
        (self.bytes, self.added) = (self.bytes + sample.bytes(), self.added + 1);
        self.samples.push_back(sample);
        while self.bytes > max_bytes || self.samples.len() > self.added * KEPT_PERCENT / 100 + 1000 {
            self.bytes -= self.samples.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }
}

#[derive(Default)]
pub struct Replay {
    roots: Queue,
    inner: Queue,
}

impl Replay {
    pub fn add(&mut self, sample: Sample) {
        match sample.bound {
            Bound::None => self.roots.add(sample, ROOT_BYTES),
            _ => self.inner.add(sample, INNER_BYTES),
        }
    }

    /// The positions of games that have ever been added.
    pub fn positions(&self) -> usize {
        self.roots.added
    }

    /// Replaces `batch` with this many random samples, if there are any.
    pub fn draw<'a>(&'a self, count: usize, rng: &mut Rng, batch: &mut Vec<&'a Sample>) {
        batch.clear();
        let roots = if self.inner.samples.is_empty() { count } else { count * ROOT_PERCENT / 100 };
        for (Queue { samples, .. }, count) in [(&self.roots, roots), (&self.inner, count - roots)] {
            batch.extend((0..count * samples.len().min(1)).map(|_| &samples[rng.usize(..samples.len())]));
        }
    }
}
