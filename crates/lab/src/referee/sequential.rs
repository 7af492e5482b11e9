//! A sequential probability ratio test, which ends a match as soon as its result is clear.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value, json};

use super::estimate::rounded;

/// The logarithm of 0.95 / 0.05, for an error of either kind once in twenty tests.
const BOUND: f64 = 2.944_439;
/// So much of a pair is assumed of each result, so that a few pairs that are alike do not look certain.
const PRIOR: f64 = 0.5;

/// Asks whether the first player is stronger by `high` Elo, or only by `low`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequential {
    low: f64,
    high: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a test is two gains in Elo from -1000 to 1000, the lower first, such as 0,10")]
pub struct SequentialError;

impl FromStr for Sequential {
    type Err = SequentialError;

    fn from_str(text: &str) -> Result<Sequential, SequentialError> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        bounds
            .filter(|(low, high)| low < high)
            .map(|(low, high)| Sequential { low, high })
            .ok_or(SequentialError)
    }
}

/// How a test stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    test: Sequential,
    /// The logarithm of how much likelier the results are with the higher gain than with the lower.
    pub ratio: f64,
}

impl Sequential {
    /// `pairs` counts the openings in whose two games the first player took 0 to 4 half points. The games of one
    /// opening are not independent, but the pairs are.
    pub fn weigh(self, pairs: [u64; 5]) -> Evidence {
        let counts = pairs.map(|count| count as f64 + PRIOR);
        let total: f64 = counts.iter().sum();
        let mean_of = |of: &dyn Fn(f64) -> f64| {
            (0..).zip(counts).map(|(halves, count)| count * of(f64::from(halves) / 4.0)).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let played = pairs.iter().sum::<u64>() as f64;
        Evidence {
            test: self,
            ratio: rounded(played * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)),
        }
    }
}

impl Evidence {
    /// Whether the test has passed, once that is known.
    pub fn verdict(self) -> Option<bool> {
        (self.ratio.abs() >= BOUND).then_some(self.ratio > 0.0)
    }

    pub fn json(self) -> Value {
        let Sequential { low, high } = self.test;
        json!({ "low": low, "high": high, "log_likelihood_ratio": self.ratio, "passed": self.verdict() })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Sequential { low, high } = self.test;
        match self.verdict() {
            Some(true) => write!(f, "The test passed: the gain is more than {low} Elo"),
            Some(false) => write!(f, "The test failed: the gain is less than {high} Elo"),
            None => write!(f, "The test of {low} against {high} Elo is undecided"),
        }?;
        write!(f, " (log-likelihood ratio {:.2}, of ±{BOUND:.2})", self.ratio)
    }
}

#[cfg(test)]
mod tests {
    use nightrider::Rng;

    use super::*;

    #[test]
    fn a_test_errs_about_once_in_twenty() {
        let (test, mut rng) = ("0,50".parse::<Sequential>().unwrap(), Rng::with_seed(1));
        let mut passes = |chance: f64| {
            let mut run = || {
                let mut pairs = [0; 5];
                loop {
                    pairs[2 * (usize::from(rng.f64() < chance) + usize::from(rng.f64() < chance))] += 1;
                    if let Some(passed) = test.weigh(pairs).verdict() {
                        return passed;
                    }
                }
            };
            (0..1000).filter(|_| run()).count()
        };
        assert!((20..=70).contains(&passes(0.5)));
        assert!((930..=980).contains(&passes(0.5715)));
    }
}
