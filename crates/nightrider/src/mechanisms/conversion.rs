//! Enemy pieces that change sides when a piece arrives.

use smallvec::SmallVec;

use super::spells;
use super::traits::{Mechanism, Traits};
use crate::board::{Event, Grid, Square};
use crate::definition::{self, Conversion, Converted};
use crate::movegen::play::Edit;

/// Converts the enemies around a piece that has come to `to`. Returns whether there were any.
pub(crate) fn convert_around(edit: &mut Edit, rule: &Conversion, to: Square, dropped: bool) -> bool {
    let (grid, side) = (&edit.game.grid, edit.side);
    let mut converted = SmallVec::<Square, 32>::new();
    let mut contact = false;
    for direction in Grid::STEPS {
        let before = converted.len();
        let mut next = grid.step(to, direction);
        contact |= next.is_some_and(|square| edit.board.cell(square).belongs_to(side));
        while let Some(square) = next.filter(|&square| edit.board.cell(square).belongs_to(!side)) {
            converted.push(square);
            next = grid.step(square, direction).filter(|_| rule.of == Converted::Bracketed);
        }
        let closed = next.is_some_and(|square| square != to && edit.board.cell(square).belongs_to(side));
        if rule.of == Converted::Bracketed && !closed {
            converted.truncate(before);
        }
    }
    converted.retain(|&at| {
        (contact || !(dropped && rule.drop_needs_contact)) && !spells::is_immune(edit.view(), at)
    });
    for &at in &converted {
        // On a board with joined edges, two lines can share a piece.
        let cell = edit.board.cell(at);
        if cell.belongs_to(!side) {
            edit.set(at, cell.converted());
            edit.report(Event::Transformed { at, before: cell.piece(), after: cell.converted().piece() });
        }
    }
    !converted.is_empty()
}

impl Mechanism for definition::Conversion {
    fn traits(&self) -> Traits {
        let Self { of: _, drop_needs_contact: _, resets_clock: _ } = self;
        // A converted pawn goes back the way it came.
        Traits::REMOVES_PIECES
            | Traits::DISPLACES_PIECES
            | Traits::ADDS_PIECES
            | Traits::MOVE_EFFECTS
            | Traits::UNDOES_PROGRESS
            | Traits::WINS_WITH_LITTLE
    }
}
