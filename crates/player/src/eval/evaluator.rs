//! Evaluations from outside the crate, and how a search combines one with the derived score.

use crate::net::{Bound, Sample};
use nightrider::{Event, Position};

use super::{DerivedScore, MAX_SCORE, Tactics};

/// Scores the positions of a search in place of the derived evaluation, or on top of it.
///
/// Scores are in hundredths of a pawn, for the side to move. The search's pruning margins assume that scale.
/// Move ordering and exchanges stay derived from the rules.
///
/// ```
/// use std::time::Instant;
///
/// use nightrider::{Position, Rules};
/// use nightrider_player::{Evaluator, Limits, Player, Settings};
///
/// /// Adds a bonus for each legal move to the derived score.
/// struct Mobility;
///
/// impl Evaluator for Mobility {
///     fn evaluate(&mut self, position: &Position, derived: &mut dyn FnMut() -> i32) -> i32 {
///         derived() + 2 * position.count_moves() as i32
///     }
/// }
///
/// let mut player = Player::new(Settings::default(), Instant::now);
/// player.set_evaluator(|_rules| Some(Box::new(Mobility)));
/// let result = player.search(&Rules::named("chess")?.start(), &Limits::depth(3))?;
/// assert!(result.best.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Evaluator: Send {
    /// Starts a search of this position.
    fn reset(&mut self, _position: &Position) {}

    /// Follows a move. A null move is not reported, so the side to move must be read from the position.
    fn apply(&mut self, _events: &[Event]) {}

    /// Takes back the last [`Evaluator::apply`].
    fn revert(&mut self) {}

    /// Scores the position that the moves so far have led to. `derived` works out the built-in score when called.
    fn evaluate(&mut self, position: &Position, derived: &mut dyn FnMut() -> i32) -> i32;

    /// A nearly free guess at the score, which lets the search skip [`Evaluator::evaluate`] where one side is far
    /// ahead. It should seldom be off by more than a pawn. `derived` is the built-in guess.
    fn estimate(&self, _position: &Position, _derived: Option<i32>) -> Option<i32> {
        None
    }
}

/// One thread's evaluation: the derived one, and any [`Evaluator`] that overrides its scores.
pub struct Evaluation {
    pub(super) derived: Box<dyn DerivedScore>,
    pub(super) custom: Option<Box<dyn Evaluator>>,
}

impl Evaluation {
    #[inline(always)]
    pub fn tactics(&self) -> &(impl Tactics + ?Sized) {
        &*self.derived
    }

    pub fn sample(&mut self, position: &Position, score: i32, bound: Bound) -> Sample {
        self.derived.sample(position, score, bound)
    }

    pub fn reset(&mut self, position: &Position) {
        self.derived.reset(position);
        if let Some(custom) = &mut self.custom {
            custom.reset(position);
        }
    }

    #[inline(always)]
    pub fn apply(&mut self, events: &[Event]) {
        self.derived.apply(events);
        if let Some(custom) = &mut self.custom {
            custom.apply(events);
        }
    }

    #[inline(always)]
    pub fn revert(&mut self) {
        self.derived.revert();
        if let Some(custom) = &mut self.custom {
            custom.revert();
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        match &mut self.custom {
            None => self.derived.evaluate(position),
            Some(custom) => bounded(custom.evaluate(position, &mut || self.derived.evaluate(position))),
        }
    }

    #[inline(always)]
    pub fn estimate(&self, position: &Position) -> Option<i32> {
        let derived = self.derived.estimate(position);
        match &self.custom {
            None => derived,
            Some(custom) => custom.estimate(position, derived).map(bounded),
        }
    }
}

/// Keeps a static score from being taken for a forced win or loss.
fn bounded(score: i32) -> i32 {
    score.clamp(-MAX_SCORE, MAX_SCORE)
}
