//! Enemy pieces that change sides when a piece arrives.

use smallvec::SmallVec;

use super::compass::DIRECTIONS;
use crate::definition::{Conversion, Converted};
use crate::position::Edit;
use crate::{Event, Square};

impl Edit<'_> {
    pub(crate) fn convert_around(&mut self, rule: &Conversion, to: Square, dropped: bool) {
        let (grid, side) = (&self.game.grid, self.side);
        let mut converted = SmallVec::<[Square; 32]>::new();
        let mut contact = false;
        for direction in DIRECTIONS {
            let before = converted.len();
            let mut next = grid.step(to, direction);
            contact |= next.is_some_and(|square| self.board.cell(square).belongs_to(side));
            while let Some(square) = next.filter(|&square| self.board.cell(square).belongs_to(!side)) {
                converted.push(square);
                next = grid.step(square, direction).filter(|_| rule.of == Converted::Bracketed);
            }
            let closed = next.is_some_and(|square| square != to && self.board.cell(square).belongs_to(side));
            if rule.of == Converted::Bracketed && !closed {
                converted.truncate(before);
            }
        }
        for at in converted.into_iter().filter(|_| contact || !(dropped && rule.drop_needs_contact)) {
            // On a board with joined edges, two lines can share a piece.
            let cell = self.board.cell(at);
            if cell.belongs_to(!side) {
                self.set(at, cell.converted());
                self.report(Event::Transformed { at, before: cell.piece(), after: cell.converted().piece() });
            }
        }
    }
}
