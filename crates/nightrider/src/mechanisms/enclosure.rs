//! Groups that are captured by enclosure, and the ban on repeating a board.

use smallvec::SmallVec;

use super::compass::{DIRECTIONS, ORTHOGONAL};
use crate::board::Bits;
use crate::movegen::{Batches, Trial};
use crate::position::Edit;
use crate::{MoveKind, Side, Square, SquareSet};

impl Edit<'_> {
    /// Removes the groups that the arrival on `to` has enclosed, the enemy's first.
    pub(crate) fn remove_enclosed(&mut self, to: Square) {
        let grid = &self.game.grid;
        for square in DIRECTIONS[ORTHOGONAL].iter().filter_map(|&direction| grid.step(to, direction)) {
            self.remove_if_enclosed(square, !self.side);
        }
        self.remove_if_enclosed(to, self.side);
    }

    fn remove_if_enclosed(&mut self, start: Square, side: Side) {
        if !self.board.cell(start).belongs_to(side) {
            return;
        }
        let mut group = SmallVec::<[Square; 64]>::from_slice(&[start]);
        let mut seen = SquareSet::from_iter([start]);
        let mut done = 0;
        while let Some(&member) = group.get(done) {
            done += 1;
            for square in
                DIRECTIONS[ORTHOGONAL].iter().filter_map(|&direction| self.game.grid.step(member, direction))
            {
                let cell = self.board.cell(square);
                if cell.is_empty() {
                    return;
                }
                if cell.belongs_to(side) && !seen.contains(square) {
                    seen.insert(square);
                    group.push(square);
                }
            }
        }
        group.into_iter().for_each(|square| self.capture(square));
    }
}

impl Trial<'_> {
    /// Drops the moves that repeat a board under superko, or that are suicide where it is forbidden.
    pub(crate) fn keep_fresh_boards<B: Bits>(&mut self, batches: &mut Batches<B>) {
        let (game, board) = (self.node.game, self.node.board);
        let (definition, mechanisms) = (&game.definition, &game.mechanisms);
        let suicide = definition.enclosure.as_ref().is_none_or(|enclosure| enclosure.suicide);
        // A piece that is dropped, and stays, on a square that no piece has ever left makes a new board.
        let mut doubtful = B::of(&board.vacated).when(definition.duties.superko);
        if !mechanisms.blasts.is_empty() || !mechanisms.spells.is_empty() {
            doubtful = B::FULL;
        } else if definition.enclosure.is_some() {
            let empty = B::of(game.grid.playable()) & !board.occupied::<B>();
            doubtful |= !mechanisms.compass.neighbours(empty, ORTHOGONAL);
        }
        for batch in batches.iter_mut().filter(|batch| batch.pattern.to().is_some()) {
            let suspects = if batch.pattern.kind() == MoveKind::Drop { doubtful } else { B::FULL };
            batch.sift(suspects, |mv| {
                self.after(mv, |after| {
                    let dies = mv.kind() != MoveKind::Push && after.board.cell(mv.raw_to()).is_empty();
                    (suicide || !dies)
                        && !(definition.duties.superko && board.has_shown(after.board.state.hash))
                })
            });
        }
    }
}
