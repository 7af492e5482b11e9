//! Fits one set of scales for the derived terms to many games at once.

use std::time::Duration;

use nightrider::{Rng, Rules};
use nightrider_player::net::value::CENTIPAWNS;
use nightrider_player::net::{Bound, Sample, Scales, TERMS};
use nightrider_player::{Net, Stop};

use super::Error;
use super::adam::{Moments, add};
use super::practice::{Assignment, Terms};
use super::trainer::error;

const NODES: u64 = 600;
const STEPS: usize = 3000;
/// The samples of each game in one step.
const BATCH: usize = 256;
/// How firmly a scale is held at 1 where the games say little about it.
const ANCHOR: f32 = 0.0004;

/// The positions of a game's self-play without a net.
pub fn positions(rules: &Rules, time: Duration, seed: u64) -> Result<Vec<Sample>, Error> {
    let assignment =
        Assignment { net: Net::blank(rules), terms: Terms { time, seed, nodes: NODES, rate: 0.0 } };
    let mut samples = assignment.play(rules, 0, &Stop::new())?.samples;
    samples.retain(|sample| sample.bound == Bound::None);
    Ok(samples)
}

/// Each game counts alike, and has a factor of its own from scores to odds. The search's margins and exchanges are in
/// the units of the officers' values, so their scales stay 1.
pub fn fit(games: &[&[Sample]]) -> Scales {
    let games: Vec<_> = games.iter().filter(|samples| !samples.is_empty()).collect();
    let (mut scales, mut moments, mut rng) = ([1.0; 2 * TERMS], Moments::ZERO, Rng::with_seed(0));
    let mut factors = vec![([1.0_f32], Moments::ZERO); games.len()];
    for step in 0..STEPS {
        let rate = 0.01 * (1.0 - step as f32 / STEPS as f32);
        let mut gradients =
            scales.map(|scale| ANCHOR * (scale - 1.0) * BATCH as f32 * (games.len() as f32).sqrt());
        for (samples, (factor, factor_moments)) in games.iter().zip(&mut factors) {
            let mut factor_gradient = 0.0;
            for sample in (0..BATCH).map(|_| &samples[rng.usize(..samples.len())]) {
                let terms: [f32; 2 * TERMS] =
                    std::array::from_fn(|at| f32::from(sample.terms.as_flattened()[at]) / CENTIPAWNS);
                let score: f32 = terms.iter().zip(scales).map(|(term, scale)| term * scale).sum();
                let error = error(sample, factor[0] * score);
                factor_gradient += error * score;
                add(&mut gradients, &terms.map(|term| term * error * factor[0]));
            }
            add(factor, &factor_moments.step(&[factor_gradient], rate));
        }
        gradients[..2].fill(0.0);
        add(&mut scales, &moments.step(&gradients, rate));
    }
    std::array::from_fn(|term| [scales[2 * term], scales[2 * term + 1]])
}
