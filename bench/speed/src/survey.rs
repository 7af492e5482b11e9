//! Every operation on every game, to find the slowest paths.

use std::hint::black_box;
use std::time::Instant;

use nightrider::{Move, Position, Rng, Rules, catalog};

use nightrider_player::{Limits, Player, Settings};

use crate::work;

/// Positions along some seeded random games, each with the move played there.
fn samples(rules: &Rules) -> Vec<(Position, Move)> {
    let (mut rng, mut samples) = (Rng::with_seed(3), Vec::new());
    for _ in 0..3 {
        let mut position = rules.start();
        for _ in 0..60 {
            let Some(mv) = position.random_move(&mut rng) else { break };
            samples.push((position.clone(), mv));
            position.play(mv);
        }
    }
    samples
}

fn microseconds<T>(samples: &mut [(Position, Move)], mut job: impl FnMut(&mut Position, Move) -> T) -> f64 {
    let all = || samples.iter_mut().map(|(position, mv)| drop(black_box(job(position, *mv)))).count() as u64;
    1e6 / work::rate_over(0.002, all)
}

/// The time for one node, in short searches along the first game.
fn search_microseconds(samples: &[(Position, Move)]) -> f64 {
    let mut player = Player::new(Settings { hash_mb: 1, ..Settings::default() }, Instant::now);
    player.prepare(samples[0].0.rules());
    let limits = Limits { nodes: Some(3000), ..Limits::default() };
    1e6 / work::rate_over(0.002, || {
        samples
            .iter()
            .step_by(10)
            .take(4)
            .map(|(position, _)| player.search(position, &limits).map_or(0, |result| result.nodes))
            .sum()
    })
}

pub fn run(wanted: &dyn Fn(&str) -> bool) {
    let games =
        catalog::names().into_iter().map(|name| Rules::named(&name).unwrap()).chain(work::invented_games());
    let mut rows = Vec::new();
    for rules in games.filter(|rules| wanted(rules.name())) {
        let (mut samples, mut moves, mut rng) = (samples(&rules), Vec::new(), Rng::with_seed(1));
        let branching =
            samples.iter().map(|sample| sample.0.count_moves()).sum::<usize>() / samples.len().max(1);
        let times = [
            1e6 / work::rate_over(0.001, || Rules::compile(rules.definition().clone()).is_ok().into()),
            microseconds(&mut samples, |position, _| position.legal_moves_into(&mut moves)),
            microseconds(&mut samples, |position, _| position.random_move(&mut rng)),
            microseconds(&mut samples, |position, mv| (position.play(mv), position.undo())),
            microseconds(&mut samples, |position, _| position.result()),
            microseconds(&mut samples, |position, mv| position.parse_move(&position.san(mv))),
            microseconds(&mut samples, |position, _| rules.parse_fen(&position.fen(), false)),
            microseconds(&mut samples, |position, mv| position.why(&position.uci(mv))),
            search_microseconds(&samples),
        ];
        rows.push((rules.name().to_string(), branching, times));
    }
    rows.sort_by(|a, b| b.2[1].total_cmp(&a.2[1]));
    println!(
        "| Game, microseconds | Moves | Compile | List | Random move | Play, undo | Result | SAN, both ways | FEN, both ways | Why | Search node |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (game, branching, times) in rows {
        println!("| {game} | {branching} | {} |", times.map(|time| format!("{time:.2}")).join(" | "));
    }
}
