//! What a session keeps of its moves. Its caller chooses, and pays for no more.

use nightrider::{Game, Move, Position};

/// Holds the position of a session, and sees every move and roll.
///
/// A bare [`Position`] keeps nothing else, and a [`Game`] spells each move out.
pub trait Recorder {
    /// The position after all the moves so far.
    fn position(&self) -> &Position;

    /// Plays a legal move or roll.
    fn play(&mut self, mv: Move);
}

/// A recorder with a whole [`Game`], as take-backs and PGN need.
pub trait Scoresheet: Recorder {
    /// The game so far.
    fn game(&self) -> &Game;

    /// Takes back the last move or roll.
    fn undo(&mut self);
}

impl Recorder for Position {
    #[inline]
    fn position(&self) -> &Position {
        self
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        Position::play(self, mv);
    }
}

impl Recorder for Game {
    fn position(&self) -> &Position {
        Game::position(self)
    }

    fn play(&mut self, mv: Move) {
        Game::play(self, mv);
    }
}

impl Scoresheet for Game {
    fn game(&self) -> &Game {
        self
    }

    fn undo(&mut self) {
        Game::undo(self);
    }
}
