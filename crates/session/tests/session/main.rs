//! A game between seats, through the crate's public API.

mod play;
mod resume;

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
