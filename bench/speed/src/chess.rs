//! Chess against the hand-written libraries, and other games against chess.

use std::path::Path;
use std::process::Command;

use nightrider::{Position, Rules};

use crate::work::{self, geometric_mean};

/// A library's count and its best rate of two runs.
fn peer(program: &Path, library: &str, job: &str, amount: u64, position: &Position) -> (u64, f64) {
    let run = || {
        let output = Command::new(program)
            .args([library, job, &amount.to_string(), &position.fen()])
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let (count, seconds) = text.trim().split_once(' ').unwrap();
        let count: u64 = count.parse().unwrap();
        (count, count as f64 / seconds.parse::<f64>().unwrap())
    };
    let (first, second) = (run(), run());
    (first.0, first.1.max(second.1))
}

pub fn against_libraries(program: &Path) {
    println!(
        "| Chess, millions a second | nightrider | cozy-chess | shakmaty | to cozy-chess | to shakmaty |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (job, title) in [("perft", "Perft leaves"), ("lists", "Listed moves"), ("playouts", "Playout plies")]
    {
        for (mut position, (name, depth)) in
            work::positions("chess").into_iter().zip([("start", 6), ("middlegame", 5)])
        {
            let amount = if job == "playouts" { 5_000 } else { depth };
            let mut count = 0;
            let ours = work::rate(|| {
                count = match job {
                    "perft" => position.perft(depth as u32).unwrap(),
                    "lists" => work::lists(&mut position, depth as usize, &mut vec![Vec::new(); 8]),
                    _ => work::playouts(&position, amount),
                };
                count
            });
            let [cozy, shakmaty] = ["cozy-chess", "shakmaty"].map(|library| {
                let (theirs, rate) = peer(program, library, job, amount, &position);
                assert!(
                    job == "playouts" || theirs == count,
                    "{library} counts {theirs}, and we count {count}"
                );
                rate
            });
            let [a, b, c] = [ours, cozy, shakmaty].map(|rate| rate / 1e6);
            println!(
                "| {title}, {name} | {a:.1} | {b:.1} | {c:.1} | {:.2}x | {:.2}x |",
                ours / cozy,
                ours / shakmaty
            );
        }
    }
}

pub fn shares(wanted: &dyn Fn(&str) -> bool) {
    let rates = |mut positions: Vec<Position>| {
        let playouts = work::rate(|| work::playouts(&positions[0], 20));
        (geometric_mean(positions.iter_mut().map(work::perft_rate)), playouts)
    };
    let chess = rates(work::positions("chess")).0;
    println!("| Game | Perft, M leaves/s | Share of chess | Playouts, M plies/s |\n|---|--:|--:|--:|");
    let listed = ["chess", "cylinder", "marad", "draughts", "chu", "metamachy", "terachess"];
    let listed =
        listed.into_iter().filter(|game| wanted(game)).map(|game| (game.to_string(), work::positions(game)));
    let others = work::invented_games().into_iter().filter(|rules| rules.name().ends_with("-chess"));
    let others = others.chain([Rules::named("go").unwrap()]).filter(|rules| wanted(rules.name()));
    for (game, positions) in
        listed.chain(others.map(|rules| (rules.name().into(), work::start_and_middlegame(&rules))))
    {
        let (perft, playouts) = rates(positions);
        println!("| {game} | {:.0} | {:.2} | {:.2} |", perft / 1e6, perft / chess, playouts / 1e6);
    }
}
