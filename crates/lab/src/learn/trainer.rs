//! Fits a value net to samples, in floating point.

use fearless_simd::{Level, dispatch};
use nightrider::{Rng, Rules};
use nightrider_player::net::inputs::{Block, Inputs, Layout, STAGES};
use nightrider_player::net::value::{CENTIPAWNS, LANES, Lanes, MAX_OUTPUT, OUTPUT_ONE, ROW_ONE};
use nightrider_player::net::{Bound, Sample, TERMS, ValueNet, derived_scales};

use super::adam::{Moments, add};

type Floats = [f32; LANES];
const ZERO: Floats = [0.0; LANES];
/// The fewest and the most samples of one step.
const BATCH: (usize, usize) = (768, 8192);
/// The steps over which the rate rises at first.
const WARM_UP: f32 = 100.0;
/// How much faster a run of rows that are alike learns than each of them.
const SHARED_RATE: f32 = 1.5;
/// So large a weight can be summed a few dozen times in 16 bits.
const MAX_WEIGHT: f32 = 4.0;

/// Weights, with the gradient of the present batch.
struct Layer {
    weights: Vec<Floats>,
    /// What they began as, and are pulled back to.
    anchors: Vec<Floats>,
    gradients: Vec<Floats>,
    moments: Vec<Moments<LANES>>,
}

impl Layer {
    fn new(weights: Vec<Floats>) -> Layer {
        Layer {
            gradients: vec![ZERO; weights.len()],
            moments: vec![Moments::ZERO; weights.len()],
            anchors: weights.clone(),
            weights,
        }
    }

    #[inline(always)]
    fn step(&mut self, range: std::ops::Range<usize>, rate: f32, pull: f32, limit: f32) {
        for at in range {
            let step = self.moments[at].step(&std::mem::replace(&mut self.gradients[at], ZERO), rate);
            for ((weight, step), anchor) in self.weights[at].iter_mut().zip(step).zip(self.anchors[at]) {
                *weight = (*weight + step + rate * pull * (anchor - *weight)).clamp(-limit, limit);
            }
        }
    }

    fn rounded(&self, one: i16) -> Vec<Lanes> {
        self.weights
            .iter()
            .map(|floats| Lanes(floats.map(|weight| (weight * f32::from(one)).round() as i16)))
            .collect()
    }
}

pub struct Trainer {
    inputs: Inputs,
    blocks: Vec<Block>,
    /// The width, in units of `LANES`.
    parts: usize,
    rows: Layer,
    /// For each run of rows that are alike, in the order of the blocks. A change for a whole run is learned from far
    /// fewer samples than one for each of its rows.
    shared: Vec<Moments<LANES>>,
    output: Layer,
    scales: [f32; 2 * TERMS],
    scale_moments: Moments<{ 2 * TERMS }>,
    steps: u32,
    rng: Rng,
}

/// The slope of the cross-entropy at a prediction. A bound that the prediction keeps to has none.
#[inline(always)]
pub fn error(sample: &Sample, logit: f32) -> f32 {
    let error = 1.0 / (1.0 + (-logit).exp()) - sample.target;
    match sample.bound {
        Bound::Lower => error.min(0.0),
        Bound::Upper => error.max(0.0),
        _ => error,
    }
}

#[inline(always)]
fn total<const N: usize>(values: [f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    values.as_chunks().0.iter().for_each(|chunk| add(&mut sums, chunk));
    sums.iter().sum()
}

impl Trainer {
    /// Begins with what `from` knows of the inputs that it shares with the game, or else with the derived score.
    pub fn new(rules: &Rules, from: Option<&ValueNet>, mut rng: Rng) -> Trainer {
        let layout = from
            .map(|net| net.layout.clone())
            .filter(|layout| layout.suits(rules))
            .unwrap_or_else(|| Layout::of(rules));
        let (blocks, parts) = (layout.blocks(), from.map_or(1, |net| net.width() / LANES));
        let (mut rows, mut output) = (vec![ZERO; layout.rows() * parts], vec![ZERO; 2 * STAGES * parts]);
        for block in &blocks {
            // The bias starts each sum where its slope is not 0.
            let mean = if block.rows.len() == 1 { 0.4 } else { 0.0 };
            for (at, floats) in rows[block.rows.start * parts..block.rows.end * parts].iter_mut().enumerate()
            {
                floats[usize::from(at % parts == 0)..].fill_with(|| mean + 0.1 * (rng.f32() - 0.5));
            }
        }
        let mut scales = *derived_scales(rules);
        if let Some(net) = from {
            let copy = |to: &mut [Floats], from: &[Lanes], one: i16| {
                to.iter_mut()
                    .zip(from)
                    .for_each(|(to, from)| *to = from.0.map(|weight| f32::from(weight) / f32::from(one)));
            };
            for theirs in net.layout.blocks() {
                let known = &net.rows[theirs.rows.start * parts..theirs.rows.end * parts];
                for ours in blocks
                    .iter()
                    .filter(|ours| ours.name == theirs.name && ours.rows.len() == theirs.rows.len())
                {
                    copy(&mut rows[ours.rows.start * parts..], known, ROW_ONE);
                }
            }
            copy(&mut output, &net.output, OUTPUT_ONE);
            scales = net.scales;
        }
        Trainer {
            shared: vec![Moments::ZERO; parts * blocks.iter().map(|block| block.alike.len()).sum::<usize>()],
            inputs: Inputs::new(layout, rules),
            blocks,
            parts,
            rows: Layer::new(rows),
            output: Layer::new(output),
            scales: std::array::from_fn(|at| scales.as_flattened()[at]),
            scale_moments: Moments::ZERO,
            steps: 0,
            rng,
        }
    }

    /// Enough samples that a step's work on them outweighs its work on the weights.
    pub fn batch_size(&self) -> usize {
        (self.inputs.layout.rows() / 4).clamp(BATCH.0, BATCH.1)
    }

    pub fn net(&self) -> ValueNet {
        ValueNet {
            layout: self.inputs.layout.clone(),
            rows: self.rows.rounded(ROW_ONE),
            output: self.output.rounded(OUTPUT_ONE),
            scales: std::array::from_fn(|term| [self.scales[2 * term], self.scales[2 * term + 1]]),
        }
    }

    /// Takes one step down the gradient of a batch. At a rate of 1, each weight would also lose `pull` times what it
    /// has learned.
    pub fn step(&mut self, batch: &[&Sample], rate: f32, pull: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        dispatch!(Level::new(), _ => {
            let scale_gradients = self.add_gradients(batch);
            add(&mut self.scales, &self.scale_moments.step(&scale_gradients, rate));
            self.update(rate, pull);
        });
    }

    /// Returns those of the scales.
    #[inline(always)]
    fn add_gradients(&mut self, batch: &[&Sample]) -> [f32; 2 * TERMS] {
        let (parts, mut scale_gradients) = (self.parts, [0.0; 2 * TERMS]);
        let (mut rows, mut sums) = ([Vec::new(), Vec::new()], vec![ZERO; 2 * parts]);
        for (number, sample) in batch.iter().enumerate() {
            // Samples lie all over memory, so a later one is touched now to have it fetched in time.
            if let Some(later) = batch.get(number + 4) {
                later.touch();
            }
            sample.rows(&self.inputs, self.inputs.layout.mirrors() && self.rng.bool(), &mut rows);
            let first_output = 2 * parts * self.inputs.layout.stage(sample.pieces.into());
            let mut terms = [0.0; 2 * TERMS];
            for (term, &value) in terms.iter_mut().zip(sample.terms.as_flattened()) {
                *term = f32::from(value) / CENTIPAWNS;
            }
            let mut products = ZERO;
            for (at, sum) in sums.iter_mut().enumerate() {
                let mut lanes = ZERO;
                for row in &rows[at / parts] {
                    add(&mut lanes, &self.rows.weights[row * parts + at % parts]);
                }
                for ((product, lane), weight) in
                    products.iter_mut().zip(lanes).zip(&self.output.weights[first_output + at])
                {
                    *product += lane.clamp(0.0, 1.0) * lane.clamp(0.0, 1.0) * weight;
                }
                *sum = lanes;
            }
            let derived = total::<{ 2 * TERMS }>(std::array::from_fn(|at| terms[at] * self.scales[at]));
            let error = error(sample, derived + total(products) + sums[0][0] - sums[parts][0]);
            if error == 0.0 {
                continue;
            }
            add(&mut scale_gradients, &terms.map(|term| term * error));
            for (at, sum) in sums.iter().enumerate() {
                let (weights, gradients) =
                    (&self.output.weights[first_output + at], &mut self.output.gradients[first_output + at]);
                let mut slopes = ZERO;
                for lane in 0..LANES {
                    let clipped = sum[lane].clamp(0.0, 1.0);
                    gradients[lane] += error * clipped * clipped;
                    slopes[lane] = if clipped < 1.0 { 2.0 * error * clipped * weights[lane] } else { 0.0 };
                }
                if at % parts == 0 {
                    (gradients[0], slopes[0]) = (0.0, if at == 0 { error } else { -error });
                }
                for row in &rows[at / parts] {
                    add(&mut self.rows.gradients[row * parts + at % parts], &slopes);
                }
            }
        }
        scale_gradients
    }

    #[inline(always)]
    fn update(&mut self, rate: f32, pull: f32) {
        let (parts, mut shared) = (self.parts, self.shared.iter_mut());
        for block in &self.blocks {
            for (run, part) in block.alike.iter().flat_map(|run| (0..parts).map(move |part| (run, part))) {
                let mut gradient = ZERO;
                for row in run.clone() {
                    add(&mut gradient, &self.rows.gradients[row * parts + part]);
                }
                let step =
                    shared.next().expect("each run has its moments").step(&gradient, SHARED_RATE * rate);
                for row in run.clone() {
                    add(&mut self.rows.weights[row * parts + part], &step);
                }
            }
            self.rows.step(block.rows.start * parts..block.rows.end * parts, rate, pull, MAX_WEIGHT);
        }
        self.output.step(0..2 * STAGES * parts, rate, pull, f32::from(MAX_OUTPUT) / f32::from(OUTPUT_ONE));
    }
}
