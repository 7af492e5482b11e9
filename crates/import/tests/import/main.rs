//! The importers, as users meet them through `Library`.

mod catalogue;
mod diagram;
mod ini;
mod library;

use nightrider::{Position, Rng, Rules};
use nightrider_import::Library;

fn library(file: &str, text: &str) -> Library {
    let mut library = Library::new();
    library.add(file, text);
    library
}

/// The last game of a text.
fn game(text: &str) -> Rules {
    let library = library("game.txt", text);
    library.load(library.names().last().unwrap()).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// What `check` says, one line a fault, without the file's name.
fn faults(text: &str) -> Vec<String> {
    library("game.txt", text).check().iter().map(|fault| fault.to_string().replace("game.txt:", "")).collect()
}

#[track_caller]
fn assert_one_fault(text: &str, place: &str, words: &str) {
    let faults = faults(text);
    assert!(
        faults.len() == 1 && faults[0].starts_with(place) && faults[0].contains(words),
        "{text}\n{faults:#?}"
    );
}

/// The position after some moves from a FEN, or from the start if that is empty.
fn after(rules: &Rules, fen: &str, moves: &str) -> Position {
    let mut position = if fen.is_empty() { rules.start() } else { rules.parse_fen(fen, false).unwrap() };
    for text in moves.split_whitespace() {
        position.play(position.parse_move(text).unwrap());
    }
    position
}

fn legal(position: &Position) -> Vec<String> {
    let mut moves = position.legal_uci();
    moves.sort();
    moves
}

/// The legal moves that begin with a text, joined by spaces.
fn moves_from(position: &Position, start: &str) -> String {
    legal(position).into_iter().filter(|text| text.starts_with(start)).collect::<Vec<_>>().join(" ")
}

/// Plays one random game under both rules.
fn assert_same_play(ours: &Rules, theirs: &Rules, plies: usize) {
    let mut rng = Rng::with_seed(plies as u64);
    let (mut one, mut other) = (ours.start(), theirs.start());
    let state = |position: &Position| {
        (
            position.fen(),
            position.count_moves(),
            position.is_check(),
            position.result().map(|end| end.score()),
        )
    };
    for _ in 0..plies {
        assert_eq!(state(&one), state(&other), "{}", theirs.name());
        let Some(mv) = one.random_move(&mut rng) else { break };
        let twin =
            other.parse_move(&one.uci(mv)).unwrap_or_else(|error| panic!("{}: {error}", theirs.name()));
        assert_eq!(one.san(mv), other.san(twin), "{}", theirs.name());
        one.play(mv);
        other.play(twin);
    }
}
