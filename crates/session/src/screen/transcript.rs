//! A game's record as a board shows it.

use nightrider::{Game, Move, Position, Record};

use super::protocol::RecordEntry;
use super::view;
use crate::{Recorder, Scoresheet};

/// A game, with each move and roll in the protocol's terms.
pub(super) struct Transcript {
    game: Game,
    pub entries: Vec<RecordEntry>,
}

impl Transcript {
    pub fn new(start: Position) -> Transcript {
        Transcript { game: Game::new(start), entries: Vec::new() }
    }
}

impl Recorder for Transcript {
    fn position(&self) -> &Position {
        self.game.position()
    }

    fn play(&mut self, mv: Move) {
        let routes = self.position().routes(mv);
        let Record { uci, san, events, .. } = self.game.play(mv).clone();
        let events = view::happenings(self.game.rules(), mv, &events, routes.first());
        self.entries.push(RecordEntry { r#move: uci, san, events, after: view::status(self.position()) });
    }
}

impl Scoresheet for Transcript {
    fn game(&self) -> &Game {
        &self.game
    }

    fn undo(&mut self) {
        self.game.undo();
        self.entries.pop();
    }
}
