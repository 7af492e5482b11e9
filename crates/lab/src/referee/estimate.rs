//! Measurements with 95% intervals.

use std::fmt;

use serde::Serialize;

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Four decimals, which also hides the last bits on which maths libraries differ.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

impl Estimate {
    fn new(value: f64, low: f64, high: f64) -> Estimate {
        Estimate { value: rounded(value), low: rounded(low), high: rounded(high) }
    }

    pub(crate) fn normal(value: f64, variance: f64) -> Estimate {
        let margin = Z * variance.max(0.0).sqrt();
        Estimate::new(value, value - margin, value + margin)
    }

    /// The mean of a sample that is not empty.
    pub(crate) fn mean(sample: &[f64]) -> Estimate {
        let count = sample.len() as f64;
        let mean = sample.iter().sum::<f64>() / count;
        let squares: f64 = sample.iter().map(|value| (value - mean).powi(2)).sum();
        Estimate::normal(mean, squares / (count - 1.0).max(1.0) / count)
    }

    /// The share of `total` trials that were hits.
    pub(crate) fn share(hits: usize, total: usize) -> Option<Estimate> {
        Estimate::score(hits, 0, total - hits)
    }

    /// The points a game, with a draw as half. Wilson's interval stays honest when one side wins everything.
    pub(crate) fn score(wins: usize, draws: usize, losses: usize) -> Option<Estimate> {
        let games = (wins + draws + losses) as f64;
        if games == 0.0 {
            return None;
        }
        let score = (wins as f64 + draws as f64 / 2.0) / games;
        // Draws lower the variance, as more games would. The added games keep all draws from looking certain.
        let coin_variance = score * (1.0 - score);
        let variance = coin_variance - draws as f64 / 4.0 / (games + Z * Z);
        let trials = if draws == 0 { games } else { games * coin_variance / variance };
        let pull = Z * Z / trials;
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((coin_variance + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        Some(Estimate::new(score, centre - margin, centre + margin))
    }

    /// Shows a share as `55.0% (48.1% to 61.7%)`.
    pub fn percent(self) -> impl fmt::Display {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| share * 100.0);
        fmt::from_fn(move |f| write!(f, "{value:.1}% ({low:.1}% to {high:.1}%)"))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1} ({:.1} to {:.1})", self.value, self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_have_wilson_intervals() {
        assert_eq!(Estimate::share(10, 10), Some(Estimate { value: 1.0, low: 0.7225, high: 1.0 }));
        assert_eq!(Estimate::share(50, 100), Some(Estimate { value: 0.5, low: 0.4038, high: 0.5962 }));
        assert_eq!(Estimate::share(0, 0), None);
    }

    #[test]
    fn draws_narrow_the_interval_but_never_close_it() {
        let width = |wins, draws, losses| {
            let score = Estimate::score(wins, draws, losses).unwrap();
            score.high - score.low
        };
        assert!(width(20, 60, 20) < width(50, 0, 50));
        assert!(width(0, 100, 0) > 0.03);
    }
}
