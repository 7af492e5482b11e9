//! A line of moves that is tried out with no seats, as a designer does.

use nightrider::{Move, Position, Rules};

use super::limits::GAME_PLIES;
use super::protocol::{ErrorCode, Tried};
use super::{Refusal, clicks, view};
use crate::{Recorder, Session};

/// Plays `moves` from the start, then `next` with its wall, and then any roll that is due.
pub fn try_line(
    rules: &Rules,
    moves: &[String],
    next: Option<(&str, Option<&str>)>,
    seed: u64,
) -> Result<Tried, Refusal> {
    // Each move can come with a roll.
    if moves.len() > 2 * GAME_PLIES {
        return Err(ErrorCode::TooLarge.because(format!("a game is limited to {GAME_PLIES} moves")));
    }
    let mut line = Line { position: rules.start(), moves: moves.to_vec() };
    for text in moves {
        line.position.play(clicks::resolve(&line.position, text, None)?);
    }
    if let Some((text, wall)) = next {
        line.play(clicks::resolve(&line.position, text, wall)?);
    }
    let session = Session::new(line, seed);
    let end = session.end();
    let Line { position, moves } = session.into_recorder();
    Ok(Tried {
        moves,
        position: view::snapshot(&position),
        legal: end.is_ok().then(|| clicks::legal_moves(&position)).flatten(),
        fault: end.as_ref().err().map(view::fault),
        result: end.ok().flatten().map(|end| view::ending(rules, &end)),
    })
}

struct Line {
    position: Position,
    moves: Vec<String>,
}

impl Recorder for Line {
    fn position(&self) -> &Position {
        &self.position
    }

    fn play(&mut self, mv: Move) {
        self.moves.push(self.position.uci(mv));
        self.position.play(mv);
    }
}
