//! Improves a policy by playing it against itself.
//!
//! At each ply two moves are drawn, and the first is played. The game's result then counts for its features and
//! against the other's. A pull toward even odds makes each logarithm of odds settle in proportion to what the move gains.

use std::sync::Arc;

use nightrider::{MoveKind, Position, Rng, Rules, Side};
use nightrider_player::Stop;
use nightrider_player::net::{Guide, Policy};

/// The gain, where a win is 1 and a loss -1, that makes a move e times as likely.
const TEMPERATURE: f32 = 0.005;
/// The games that are played before the guide takes up the changed weights.
const BATCH: u64 = 64;
/// A feature's first steps are no larger than if it had been seen this often.
const SEEN_AT_FIRST: f32 = 50.0;

/// One ply: the features of the move that was played and of the other, and how much likelier the first was.
struct Choice {
    side: Side,
    features: [smallvec::SmallVec<u32, 16>; 2],
    log_odds: f32,
}

/// Learns until `stop`, and returns the policy with the count of games and of plies.
pub fn improve(
    rules: &Rules,
    mut policy: Policy,
    rate: f32,
    rng: &mut Rng,
    stop: &Stop,
) -> (Policy, u64, u64) {
    let mut guide = Guide::new(rules, Some(Arc::new(policy.clone())));
    let (mut seen, mut choices) = (vec![SEEN_AT_FIRST; Policy::WEIGHTS], Vec::new());
    let (mut games, mut plies, mut usual) = (0, 0, 0.0);
    while !stop.is_stopped() {
        choices.clear();
        let result = play(rules.shuffled_start(rng), &mut guide, rng, stop, &mut choices);
        plies += choices.len() as u64;
        let Some(result) = result else { continue };
        games += 1;
        usual += (result - usual) / games as f32;
        for Choice { side, features, log_odds } in &choices {
            let gain =
                if *side == Side::White { result - usual } else { usual - result } - TEMPERATURE * log_odds;
            for (features, others, gain) in
                [(&features[0], &features[1], gain), (&features[1], &features[0], -gain)]
            {
                for at in features.iter().filter(|feature| !others.contains(feature)).map(|&at| at as usize) {
                    seen[at] += 1.0;
                    policy.weights[at] += rate * gain / seen[at].sqrt();
                }
            }
        }
        if games % BATCH == 0 {
            guide.take_up(Some(Arc::new(policy.clone())));
        }
    }
    (policy, games, plies)
}

/// The result for White, from -1 to 1. `None` if the game was stopped or cannot be judged.
fn play(
    mut position: Position,
    guide: &mut Guide,
    rng: &mut Rng,
    stop: &Stop,
    choices: &mut Vec<Choice>,
) -> Option<f32> {
    guide.set_root(&position);
    for ply in 0..guide.max_plies() {
        if ply % 32 == 31 && stop.is_stopped() {
            return None;
        }
        let side = position.side();
        let mv = match guide.draw(&position, rng).ok()? {
            Ok(mv) => mv,
            Err(outcome) => {
                // The margin of a counted game says more about each move than who won it.
                let lead = position
                    .tally(Side::White)
                    .zip(position.tally(Side::Black))
                    .map(|(white, black)| white - black);
                let margin =
                    lead.map(|lead| (lead as f32 / (0.4 * position.rules().grid().area() as f32)).tanh());
                let points =
                    outcome.winner.map_or(0.0, |winner| if winner == Side::White { 1.0 } else { -1.0 });
                return Some(margin.filter(|margin| margin * points > 0.0).unwrap_or(points));
            }
        };
        if let Ok(other) = guide.draw(&position, rng).ok()?
            && other != mv
            && ![mv.kind(), other.kind()].iter().any(|kind| matches!(kind, MoveKind::Pass | MoveKind::Roll))
            && let log_odds = (guide.odds(side, mv) / guide.odds(side, other)).ln()
            && log_odds.is_finite()
        {
            choices.push(Choice { side, features: [mv, other].map(|mv| guide.features(side, mv)), log_odds });
        }
        guide.play(&mut position, mv);
    }
    Some(0.0)
}
