//! Games that mix mechanisms awkwardly: `conformance/awkward/mixed`.

use std::fs;

use nightrider::{Rng, Rules};

use crate::corpus::{self, Check, Engines, check_all, position, same};

#[test]
#[ignore = "needs the reference data"]
fn every_move_has_its_own_spelling_and_every_engine_agrees() {
    let files = fs::read_dir(corpus::path("awkward/mixed")).unwrap().map(|entry| entry.unwrap().path());
    let games: Vec<_> = files
        .map(|path| {
            (path.file_stem().unwrap().to_string_lossy().into_owned(), fs::read_to_string(path).unwrap())
        })
        .collect();
    check_all(
        &games,
        |(name, _)| name,
        |(_, text)| {
            let rules = Rules::from_toml(text).map_err(|error| error.to_string())?;
            let engines = Engines::new(rules.clone());
            (0..4).try_for_each(|seed| {
                let moves = spell_a_game(&rules, seed)?;
                engines.check(|rules| {
                    let mut position = rules.shuffled_start(&mut Rng::with_seed(seed));
                    moves.iter().try_for_each(|(mv, count)| {
                        same(&position.fen(), position.legal_moves().len(), *count)?;
                        position.try_play(*mv).map_err(|error| error.to_string())
                    })
                })
            })
        },
    );
}

/// Plays at random, and reads back each position and all its moves. Returns each move with how many there were.
fn spell_a_game(rules: &Rules, seed: u64) -> Check<Vec<(nightrider::Move, usize)>> {
    let (mut rng, mut moves) = (Rng::with_seed(seed), Vec::new());
    let mut played = rules.shuffled_start(&mut rng);
    while moves.len() < 80
        && let Some(mv) = played.random_move(&mut rng)
    {
        let (fen, spelled) = (played.fen(), played.spelled_moves());
        same(
            &format!("the hash of {fen}"),
            position(rules, &fen, played.is_chess960())?.hash(),
            played.hash(),
        )?;
        // Walls make thousands of moves, which differ only in one square.
        for spelled in spelled.iter().step_by(1 + spelled.len() / 100) {
            for text in [&spelled.uci, &spelled.san] {
                same(&format!("{fen}: {text}"), played.parse_move(text), Ok(spelled.mv))?;
            }
        }
        moves.push((mv, spelled.len()));
        played.play(mv);
    }
    Ok(moves)
}
