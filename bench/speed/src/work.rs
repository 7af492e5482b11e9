//! The positions, and the work that is timed on them.

use std::hint::black_box;
use std::path::Path;

use cpu_time::ThreadTime;
use nightrider::{Move, Position, Rng, Rules};

/// The longest playout, in plies.
const PLAYOUT_PLIES: usize = 200;
/// Perft is timed at the depth whose count is nearest to this.
const LEAVES: f64 = 5e6;

pub fn invented_games() -> Vec<Rules> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("games");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let load = |file| {
        Rules::from_toml(&std::fs::read_to_string(file).unwrap()).unwrap_or_else(|error| panic!("{error}"))
    };
    files.iter().map(load).collect()
}

pub fn listed_games() -> Vec<&'static str> {
    let mut games: Vec<_> = rows().map(|row| row[0]).collect();
    games.dedup();
    games
}

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../positions.tsv").lines().skip(1).map(|line| line.split('\t').collect())
}

/// A game's listed positions, each checked against its known count.
pub fn positions(game: &str) -> Vec<Position> {
    let rules = Rules::named(game).unwrap();
    let checked = |row: Vec<&str>| {
        let mut position =
            if row[1] == "start" { rules.start() } else { rules.parse_fen(row[1], false).unwrap() };
        if let Some(&roll) = position.legal_moves().first().filter(|_| position.awaits_roll()) {
            position.play(roll);
        }
        assert_eq!(position.perft(row[2].parse().unwrap()).unwrap().to_string(), row[3], "{game} {}", row[1]);
        position
    };
    rows().filter(|row| row[0] == game).map(checked).collect()
}

/// The start of a game, and a position some seeded random moves into it.
pub fn start_and_middlegame(rules: &Rules) -> Vec<Position> {
    let (mut position, mut rng) = (rules.start(), Rng::with_seed(7));
    for _ in 0..24 {
        let Some(mv) = position.random_move(&mut rng) else { break };
        position.play(mv);
        if position.outcome().is_some() {
            position.undo();
        }
    }
    vec![rules.start(), position]
}

pub fn depth_for(position: &mut Position) -> u32 {
    let mut previous = 1.0;
    for depth in 1..40 {
        let nodes = position.perft(depth).unwrap() as f64;
        if nodes * (nodes / previous).sqrt() >= LEAVES || nodes == 0.0 {
            return depth;
        }
        previous = nodes;
    }
    40
}

/// The best rate, in units a second, of a few rounds of at least `seconds` each.
pub fn rate_over(seconds: f64, mut work: impl FnMut() -> u64) -> f64 {
    let mut round = || {
        let (clock, mut units) = (ThreadTime::now(), 0);
        while clock.elapsed().as_secs_f64() < seconds {
            units += work();
        }
        units as f64 / clock.elapsed().as_secs_f64()
    };
    round().max(round())
}

pub fn rate(work: impl FnMut() -> u64) -> f64 {
    rate_over(0.02, work)
}

pub fn perft_rate(position: &mut Position) -> f64 {
    let depth = depth_for(position);
    rate(|| position.perft(depth).unwrap())
}

/// Perft that lists the moves of the last ply too.
pub fn lists(position: &mut Position, depth: usize, buffers: &mut [Vec<Move>]) -> u64 {
    let (moves, deeper) = buffers.split_first_mut().unwrap();
    position.legal_moves_into(moves);
    if depth == 1 {
        return black_box(moves).len() as u64;
    }
    let below = |&mv: &Move| {
        position.play(mv);
        let count = lists(position, depth - 1, deeper);
        position.undo();
        count
    };
    moves.iter().map(below).sum()
}

/// Plays random games, and counts their plies.
pub fn playouts(start: &Position, games: u64) -> u64 {
    let (mut rng, mut plies) = (Rng::with_seed(1), 0);
    for _ in 0..games {
        let mut position = start.clone();
        for _ in 0..PLAYOUT_PLIES {
            let Some(mv) = position.random_move(&mut rng) else { break };
            position.play(mv);
            plies += 1;
        }
    }
    plies
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = values.into_iter().map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}
