//! Seeded mutation fuzzers for every parser, and for whole games. Each runs a few cases by default, and
//! `NIGHTRIDER_SEEDS=A..B` runs others. A case that hangs or aborts is left in `target/tmp/fuzz-NAME.txt`.

mod exercise;
mod games;
mod invent;
mod mutate;
mod notation;
mod protocols;
mod server;

use std::fs::File;
use std::io::{Seek, Write};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use nightrider::{Rng, Rules, catalog};

use crate::scratch;

/// One run of a fuzzer.
struct Case {
    rng: Rng,
    log: File,
    seed: u64,
}

impl Case {
    /// Saves the input that is about to be tried.
    fn note(&self, input: &str) {
        let (mut log, text) = (&self.log, format!("seed {}\n{input}\n", self.seed));
        log.rewind().and(log.write_all(text.as_bytes())).and(log.set_len(text.len() as u64)).unwrap();
    }

    fn catalogue_game(&mut self) -> Rules {
        Rules::named(&self.rng.choice(catalog::names()).unwrap()).unwrap()
    }
}

fn seeds(count: u64) -> Range<u64> {
    std::env::var("NIGHTRIDER_SEEDS").map_or(0..count, |range| {
        let (start, end) = range.split_once("..").expect("a range such as 0..100");
        start.parse().unwrap()..end.parse().unwrap()
    })
}

/// Runs `test` once for each seed. It says whether its input was accepted, since a fuzzer whose input is always
/// refused tests little.
fn fuzz(name: &str, count: u64, mut test: impl FnMut(&mut Case) -> bool) {
    let (seeds, log) = (seeds(count), scratch(&format!("fuzz-{name}.txt")));
    let (file, mut accepted, mut failed) = (File::create(&log).unwrap(), 0, Vec::new());
    let mut slowest = (Duration::ZERO, 0);
    for seed in seeds.clone() {
        let start = Instant::now();
        let mut case = Case { rng: Rng::with_seed(seed), log: file.try_clone().unwrap(), seed };
        match catch_unwind(AssertUnwindSafe(|| test(&mut case))) {
            Ok(outcome) => accepted += u64::from(outcome),
            Err(_) => {
                eprintln!("{name}: {}", std::fs::read_to_string(&log).unwrap_or_default());
                failed.push(seed);
            }
        }
        slowest = slowest.max((start.elapsed(), seed));
    }
    eprintln!(
        "{name}: {accepted} accepted of the seeds {seeds:?}; the slowest was {}, in {:.1?}",
        slowest.1, slowest.0
    );
    assert!(failed.is_empty(), "failing seeds: {failed:?}");
    assert!(accepted >= (seeds.end - seeds.start) / 20, "hardly any input was accepted");
}
