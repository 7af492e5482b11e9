//! Piece values, by logistic regression of results on material.

use super::Estimate;
use super::selfplay::{GameLog, Imbalance, Winner};
use super::subject::PieceType;

/// A weak pull toward zero, which keeps the value of a piece that always wins finite.
const RIDGE: f64 = 0.02;
const NEWTON_STEPS: usize = 25;
/// A type is valued only if the sides had unequal numbers of it in this many games.
const MIN_GAMES: usize = 10;
/// The unit of value must be this many standard errors from zero.
const MIN_CERTAINTY: f64 = 3.0;

type Matrix = Vec<Vec<f64>>;

pub(super) struct Values {
    /// The type that is worth 1, or -1 in a game where pieces are a burden.
    pub unit: usize,
    pub by_type: Vec<Option<Estimate>>,
}

/// The terms of a sample. The first player's own advantage comes after the `types`.
fn terms(imbalance: &Imbalance, types: usize) -> impl Iterator<Item = (usize, f64)> {
    let gains = imbalance.iter().filter(move |&&(kind, _)| kind < types);
    gains.map(|&(kind, gain)| (kind, f64::from(gain))).chain([(types, 1.0)])
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Inverts a positive definite matrix, which needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let pivot_row: Vec<_> = matrix[pivot].iter().map(|entry| entry * scale).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

/// The gradient of each game's likelihood, and the inverse of their summed curvature. A game's samples share
/// one result, so together they weigh 1.
fn derivatives(games: &[GameLog], weights: &[f64]) -> (Matrix, Matrix) {
    let types = weights.len() - 1;
    let mut curvature = vec![vec![0.0; types + 1]; types + 1];
    (0..=types).for_each(|index| curvature[index][index] = RIDGE);
    let gradient = |game: &GameLog| {
        let result = match game.winner {
            Winner::First => 1.0,
            Winner::Second => 0.0,
            Winner::Draw | Winner::Unfinished => 0.5,
        };
        let share = 1.0 / game.imbalances.len() as f64;
        let mut gradient = vec![0.0; types + 1];
        for imbalance in &game.imbalances {
            let lead: f64 = terms(imbalance, types).map(|(index, gain)| weights[index] * gain).sum();
            let expected = 1.0 / (1.0 + (-lead).exp());
            for (row, gain) in terms(imbalance, types) {
                gradient[row] += share * (result - expected) * gain;
                for (column, other) in terms(imbalance, types) {
                    curvature[row][column] += share * expected * (1.0 - expected) * gain * other;
                }
            }
        }
        gradient
    };
    let gradients = games.iter().map(gradient).collect();
    (gradients, invert(curvature))
}

/// `None` if no piece has a clear bearing on the results.
pub(super) fn fit(games: &[GameLog], pieces: &[PieceType]) -> Option<Values> {
    let mut weights = vec![0.0; pieces.len() + 1];
    let (mut gradients, mut inverse) = derivatives(games, &weights);
    for _ in 0..NEWTON_STEPS {
        let slope =
            |index: usize| gradients.iter().map(|game| game[index]).sum::<f64>() - RIDGE * weights[index];
        let slopes: Vec<_> = (0..weights.len()).map(slope).collect();
        // Long steps overshoot where the results are one-sided.
        let steps: Vec<_> = inverse.iter().map(|row| dot(row, &slopes)).collect();
        let longest = steps.iter().fold(1.0, |longest: f64, step| longest.max(step.abs()));
        weights.iter_mut().zip(steps).for_each(|(weight, step)| *weight += step / longest);
        (gradients, inverse) = derivatives(games, &weights);
    }
    // The variance of a mix of the weights, with each game as one observation.
    let variance = |mix: &[f64]| {
        let spread: f64 = gradients.iter().map(|game| dot(game, mix).powi(2)).sum();
        spread + RIDGE * dot(mix, mix)
    };
    let is_measured = |kind: usize| {
        let is_uneven = |game: &&GameLog| game.imbalances.iter().flatten().any(|&(uneven, _)| uneven == kind);
        games.iter().filter(is_uneven).count() >= MIN_GAMES
    };
    let is_certain = |&kind: &usize| {
        is_measured(kind) && weights[kind].abs() >= MIN_CERTAINTY * variance(&inverse[kind]).sqrt()
    };
    let unit = (0..pieces.len()).rev().filter(is_certain).max_by_key(|&kind| pieces[kind].at_start)?;
    let value = |kind: usize| {
        let ratio = weights[kind] / weights[unit];
        let mix: Vec<_> =
            inverse[kind].iter().zip(&inverse[unit]).map(|(own, unit)| own - ratio * unit).collect();
        Estimate::normal(weights[kind] / weights[unit].abs(), variance(&mix) / weights[unit].powi(2))
    };
    let by_type = (0..pieces.len()).map(|kind| is_measured(kind).then(|| value(kind))).collect();
    Some(Values { unit, by_type })
}

#[cfg(test)]
mod tests {
    use nightrider::Rng;

    use super::*;

    #[test]
    fn recovers_the_values_that_made_the_results() {
        let mut rng = Rng::with_seed(7);
        let game = |number| {
            let (small, large) = (rng.i16(-3..=3), rng.i16(-1..=1));
            let chance = 1.0 / (1.0 + (-0.2 - 0.5 * f64::from(small + 3 * large)).exp());
            let winner = if rng.f64() < chance { Winner::First } else { Winner::Second };
            GameLog { number, winner, imbalances: vec![vec![(0, small), (1, large)]], ..GameLog::default() }
        };
        let games: Vec<_> = (0..4000).map(game).collect();
        let pieces = [16, 4, 2].map(|at_start| PieceType { at_start, ..PieceType::default() });
        let values = fit(&games, &pieces).unwrap();
        assert_eq!(values.unit, 0);
        let large = values.by_type[1].unwrap();
        assert!(large.low < 3.0 && 3.0 < large.high && large.high - large.low < 1.0, "{large}");
        assert_eq!(values.by_type[2], None);
    }
}
