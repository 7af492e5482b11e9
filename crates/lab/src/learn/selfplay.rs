//! Games of a value net against itself, and the positions that they give to learn from.

use nightrider::{Position, Rng, Side, TooComplex};
use nightrider_player::net::{Bound, Sample, winning_chance};
use nightrider_player::{Player, Score, Stop};
use nightrider_session::Session;

/// The random plies that a game begins with.
const OPENING_PLIES: std::ops::RangeInclusive<usize> = 2..=9;
/// One later move in this many is random too, so that the net sees what it would not choose.
const WHIM: u32 = 50;
/// The share of a position's target that comes from the targets after it, as against the next search.
const LAMBDA: f32 = 0.8;
/// Beyond these scores little is left to learn, so most such games are given up: at once if they begin so.
const LOPSIDED_OPENING: i32 = 500;
const LOPSIDED: i32 = 1200;
const LOPSIDED_PLIES: u32 = 6;
/// So are those that are level and have gone this many plies without progress.
const LEVEL: i32 = 30;
const STAGNANT_PLIES: u16 = 24;
const MAX_PLIES: usize = 600;

/// One search of a game.
struct Step {
    side: Side,
    /// For White.
    chance: f32,
    /// Where the position is among the samples, if it is quiet.
    sample: Option<usize>,
    /// A random move followed, so that the rest of the game says nothing about it.
    is_cut: bool,
}

fn for_side(side: Side, chance: f32) -> f32 {
    if side == Side::White { chance } else { 1.0 - chance }
}

/// Plays one game, for as long as `stop` allows, and returns the number of searches.
pub fn play(
    player: &mut Player,
    start: Position,
    nodes: u64,
    rng: &mut Rng,
    stop: &Stop,
    samples: &mut Vec<Sample>,
) -> usize {
    let mut steps = Vec::new();
    // A game that turns out too complex to go on still has its scores so far.
    let result = play_out(player, Session::new(start, rng.u64(..)), nodes, rng, stop, samples, &mut steps)
        .unwrap_or(None);
    let mut later = result;
    for step in steps.iter().rev() {
        let target = later
            .filter(|_| !step.is_cut)
            .map_or(step.chance, |later| step.chance + LAMBDA * (later - step.chance));
        if let Some(index) = step.sample {
            samples[index].target = for_side(step.side, target);
        }
        later = Some(target);
    }
    steps.len()
}

/// Returns White's points, if the game came to its end.
fn play_out(
    player: &mut Player,
    mut session: Session<Position>,
    nodes: u64,
    rng: &mut Rng,
    stop: &Stop,
    samples: &mut Vec<Sample>,
    steps: &mut Vec<Step>,
) -> Result<Option<f32>, TooComplex> {
    let (opening, is_thorough, mut lopsided) = (rng.usize(OPENING_PLIES), rng.u32(..5) == 0, 0);
    while session.plies() < MAX_PLIES {
        if let Some(end) = session.end()? {
            return Ok(Some(end.winner().map_or(0.5, |winner| for_side(winner, 1.0))));
        }
        let position = session.position();
        if session.plies() < opening {
            session.play(position.random_move(rng).ok_or(TooComplex)?);
            continue;
        }
        let known = samples.len();
        let found = player.teach(position, nodes, stop, samples)?;
        if stop.is_stopped() || found.depth == 0 {
            samples.truncate(known);
            break;
        }
        let (side, score, is_cut) = (position.side(), found.score.centipawns(), rng.u32(..WHIM) == 0);
        let sample = (known..samples.len()).next_back().filter(|&last| samples[last].bound == Bound::None);
        steps.push(Step { side, chance: for_side(side, winning_chance(score)), sample, is_cut });
        lopsided = if score.abs() >= LOPSIDED { lopsided + 1 } else { 0 };
        let is_dull = lopsided >= LOPSIDED_PLIES
            || steps.len() == 1 && score.abs() >= LOPSIDED_OPENING
            || score.abs() <= LEVEL
                && position.clock() >= STAGNANT_PLIES
                && position.rules().facts().quiet_moves > 0;
        if is_dull && !is_thorough || !matches!(found.score, Score::Centipawns(_)) {
            break;
        }
        session.play(if is_cut { position.random_move(rng) } else { found.best }.ok_or(TooComplex)?);
    }
    Ok(None)
}
