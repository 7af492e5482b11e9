//! Groups that are captured by enclosure.

use smallvec::SmallVec;

use super::spells;
use super::traits::{Mechanism, Traits};
use crate::board::{Grid, Side, Square, SquareSet};
use crate::definition;
use crate::movegen::play::Edit;

/// Removes the groups that the arrivals on these squares have enclosed, the enemy's first.
pub(crate) fn remove_enclosed(edit: &mut Edit, arrivals: &[Square]) {
    let grid = &edit.game.grid;
    for side in [!edit.side, edit.side] {
        for &arrival in arrivals {
            // A piece encloses a group of its own side only as part of it, and a piece that is gone encloses none.
            let cell = edit.board.cell(arrival);
            let joins = cell.belongs_to(side) || cell.is_empty();
            if !joins {
                neighbours(grid, arrival).for_each(|square| remove_if_enclosed(edit, square, side));
            }
            remove_if_enclosed(edit, arrival, side);
        }
    }
}

#[inline(always)]
fn neighbours(grid: &Grid, square: Square) -> impl Iterator<Item = Square> {
    Grid::ORTHOGONAL.iter().filter_map(move |&step| grid.step(square, step))
}

/// Most pieces have an empty neighbour themselves, which spares finding their group.
#[inline(always)]
fn remove_if_enclosed(edit: &mut Edit, start: Square, side: Side) {
    let board = &*edit.board;
    if board.cell(start).belongs_to(side)
        && !neighbours(&edit.game.grid, start).any(|square| board.cell(square).is_empty())
    {
        remove_group_if_enclosed(edit, start, side);
    }
}

fn remove_group_if_enclosed(edit: &mut Edit, start: Square, side: Side) {
    let mut group = SmallVec::<Square, 64>::from([start]);
    let mut seen = SquareSet::from_iter([start]);
    let mut done = 0;
    while let Some(&member) = group.get(done) {
        done += 1;
        for square in neighbours(&edit.game.grid, member) {
            let cell = edit.board.cell(square);
            if cell.is_empty() {
                return;
            }
            if cell.belongs_to(side) && !seen.contains(square) {
                seen.insert(square);
                group.push(square);
            }
        }
    }
    group.retain(|&square| !spells::is_immune(edit.view(), square));
    edit.board.was_suicide |= side == edit.side && !group.is_empty();
    group.into_iter().for_each(|square| edit.capture(square));
}

impl Mechanism for definition::Enclosure {
    fn traits(&self) -> Traits {
        let Self { suicide } = self;
        Traits::REMOVES_PIECES
            | Traits::MOVE_EFFECTS
            | Traits::WINS_WITH_LITTLE
            | Traits::FILTERS_MOVES.when(!suicide)
    }
}
