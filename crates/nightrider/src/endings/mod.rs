//! The ends that leave moves legal: claims, and positions that nobody can win.
//!
//! Referees and searches ask after every move, so each rule starts with a test of a counter. Only when that
//! passes does it look at the board, or step back through a copy of the game.

mod bare_royal;
mod chase;
mod counting;
mod material;
mod only_promotions;
mod quiet_moves;
mod repetition;
mod shuttle;

use std::sync::OnceLock;

use crate::{Outcome, Position, Reason, Side, Square, SquareSet};

/// What the endings work out about a game, when first asked.
#[derive(Default)]
pub(crate) struct Tables {
    material: OnceLock<material::Material>,
    dead_ends: OnceLock<bare_royal::DeadEnds>,
}

impl Position {
    /// An end that leaves moves legal: repetition, quiet moves, an endgame count or a bare royal.
    pub fn claim(&self) -> Option<Outcome> {
        let ending = &self.rules().definition().ending;
        bare_royal::claim(self, ending)
            .or_else(|| quiet_moves::claim(self, ending))
            .or_else(|| shuttle::claim(self, ending))
            .or_else(|| repetition::claim(self, ending))
            .or_else(|| counting::claim(self, ending))
            .or_else(|| only_promotions::claim(self, ending))
    }

    /// The outcome, or else a claim, or else a dead position: what ends a game that a referee runs.
    pub fn result(&self) -> Option<Outcome> {
        self.outcome()
            .or_else(|| self.claim())
            .or_else(|| self.is_dead().then_some(draw(Reason::InsufficientMaterial)))
    }
}

/// A draw that no tiebreak replaces.
fn draw(reason: Reason) -> Outcome {
    Outcome { winner: None, reason }
}

fn win(side: Side, reason: Reason) -> Outcome {
    Outcome { winner: Some(side), reason }
}

/// A mate on the last move that a limit allows still counts.
fn is_mated(position: &Position) -> bool {
    position.is_check() && position.count_moves() == 0
}

/// Where the piece on `from` could capture, if the occupied squares were these.
fn attacks(position: &Position, from: Square, occupied: &SquareSet) -> SquareSet {
    position.piece_at(from).map(|piece| position.rules().reach(piece, from, occupied).1).unwrap_or_default()
}
