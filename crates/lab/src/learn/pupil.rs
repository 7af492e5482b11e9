//! The model that is being learned, of either kind.

use std::sync::Arc;

use nightrider::{Rng, Rules};
use nightrider_player::Stop;
use nightrider_player::net::{Model, Policy};

use super::practice::Experience;
use super::replay::Replay;
use super::trainer::Trainer;

/// The samples that are learned from for each new position of a game.
const REUSE: usize = 22;
/// With few positions a net learns their games by heart, so the fewer they are, the harder it is held back.
const POSITIONS_AT_UNIT_PULL: f32 = 500_000.0;
/// The highest rates of learning.
const VALUE_RATE: f32 = 0.0015;
const POLICY_RATE: f32 = 0.2;

pub enum Pupil {
    Value { trainer: Box<Trainer>, replay: Replay, trained_on: usize, rng: Rng },
    Policy(Policy),
}

impl Pupil {
    pub fn new(rules: &Rules, from: Option<&Model>, mut rng: Rng) -> Pupil {
        match from {
            Some(Model::Policy(policy)) if Model::is_policy_for(rules) => {
                Pupil::Policy(Policy::clone(policy))
            }
            _ if Model::is_policy_for(rules) => Pupil::Policy(Policy::default()),
            _ => {
                let from = if let Some(Model::Value(net)) = from { Some(&**net) } else { None };
                let trainer = Box::new(Trainer::new(rules, from, rng.fork()));
                Pupil::Value { trainer, replay: Replay::default(), trained_on: 0, rng }
            }
        }
    }

    pub fn model(&self) -> Model {
        match self {
            Pupil::Value { trainer, .. } => Model::Value(Arc::new(trainer.net())),
            Pupil::Policy(policy) => Model::Policy(Arc::new(policy.clone())),
        }
    }

    /// The rate of learning when this share of all its learning is done.
    pub fn rate(&self, done: f32) -> f32 {
        let highest = if matches!(self, Pupil::Policy(_)) { POLICY_RATE } else { VALUE_RATE };
        highest * (1.0 - 0.97 * done.min(1.0))
    }

    pub fn absorb(&mut self, experiences: Vec<Experience>) {
        match self {
            Pupil::Value { replay, .. } => {
                experiences.into_iter().flat_map(|one| one.samples).for_each(|sample| replay.add(sample))
            }
            Pupil::Policy(policy) => {
                let games = experiences.iter().map(|one| one.games).sum::<u64>() as f32;
                for (at, weight) in policy.weights.iter_mut().enumerate().filter(|_| games > 0.0) {
                    *weight = experiences
                        .iter()
                        .map(|one| one.policy.get(at).unwrap_or(weight) * one.games as f32)
                        .sum::<f32>()
                        / games;
                }
            }
        }
    }

    /// Learns from the samples so far, until it has made enough use of the new ones or must stop.
    pub fn train(&mut self, rate: f32, stop: &Stop) {
        let Pupil::Value { trainer, replay, trained_on, rng } = self else { return };
        let (new, mut batch) =
            (replay.positions() - std::mem::replace(trained_on, replay.positions()), Vec::new());
        let pull =
            (POSITIONS_AT_UNIT_PULL / (replay.positions() as f32 + POSITIONS_AT_UNIT_PULL / 25.0)).sqrt();
        for _ in (0..(REUSE * new).div_ceil(trainer.batch_size())).take_while(|_| !stop.is_stopped()) {
            replay.draw(trainer.batch_size(), rng, &mut batch);
            trainer.step(&batch, rate, pull);
        }
    }
}
