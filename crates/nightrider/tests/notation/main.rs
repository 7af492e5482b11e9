//! FEN, moves, games and PGN through the public interface.

mod fen;
mod game;
mod moves;
mod pgn;
mod round_trip;
mod styles;

use nightrider::{Game, Position, Rules};

/// A game of the catalogue, or one in TOML.
fn rules(game: &str) -> Rules {
    if game.contains('=') { Rules::from_toml(game) } else { Rules::named(game) }
        .unwrap_or_else(|error| panic!("{error}"))
}

/// An empty FEN is the start.
fn position(game: &str, fen: &str) -> Position {
    if fen.is_empty() { rules(game).start() } else { rules(game).parse_fen(fen, false).unwrap() }
}

fn played(game: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(game, fen));
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}
