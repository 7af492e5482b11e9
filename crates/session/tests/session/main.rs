//! A game between seats, through the crate's public API.

mod clicks;
mod entry;
mod long_games;
mod play;
mod resume;
mod table;
mod words;

use nightrider::{Game, Rules};
use nightrider_session::Session;

fn session(name: &str, moves: &str) -> Session {
    let mut session = Session::new(Game::new(Rules::named(name).unwrap().start()), 1);
    play(&mut session, moves);
    session
}

fn play(session: &mut Session, moves: &str) {
    moves.split_whitespace().for_each(|text| session.play_text(text).unwrap());
}

fn score(session: &Session) -> Option<&'static str> {
    session.end().unwrap().map(|end| end.score())
}

/// A game with a die.
fn dice_rules() -> Rules {
    Rules::named("marad").unwrap()
}

/// Once Black has moved, the queen has more routes than can be traced.
fn too_complex_after_h3h2() -> Rules {
    let text = r#"board = "8x8"
        start = "pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b"
        pieces.q.moves = "(ca)Q"
        pieces.p.moves = "W""#;
    Rules::from_toml(text).unwrap()
}
