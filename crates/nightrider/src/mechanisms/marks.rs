//! Unmoved marks, which stand for the rights to castle, to gate and to make a first move.

use super::{castling, gating};
use crate::board::{Bits, Kind, Side, Square, SquareSet};
use crate::definition::Captured;
use crate::movegen::PositionRef;
use crate::movegen::play::Edit;
use crate::movegen::rules::Compiled;
use crate::state::Board;

impl Board {
    /// Takes away the unmoved marks of a side that no longer make a difference.
    pub(crate) fn drop_idle_marks(&mut self, game: &Compiled, side: Side) {
        let (board, castling) = (self, &game.side_rules(side).castling);
        let hands = &game.mechanisms.hands;
        let may_gate = || hands.captured != Captured::Nobody || board.hand(side).iter().any(|&n| n > 0);
        let rank_counts = hands.gating && may_gate();
        let mut paired = SquareSet::EMPTY;
        castling::for_each_right(PositionRef { game, board }, side, |_, king, partner| {
            [king, partner].into_iter().for_each(|at| paired.insert(at))
        });
        for word in 0..game.words {
            let marks = board.unmoved.words()[word] & board.sides[side].words()[word];
            for bit in (marks & !paired.words()[word]).squares() {
                let square = Square::from_index(64 * word + bit.index());
                let useful = game.piece_rules(side, board.cell(square).kind()).has_first_move
                    || (rank_counts && castling.home_rank.contains(square))
                    || (hands.waiting
                        && gating::waiting_behind(PositionRef { game, board }, side, square).is_some());
                if !useful {
                    board.unmark(square);
                }
            }
        }
    }
}

impl Compiled {
    /// Whether the loss of this piece's mark can make another's idle.
    #[inline]
    pub(crate) fn mark_is_shared(&self, side: Side, kind: Kind) -> bool {
        let home = &self.side_rules(side).castling.home;
        home.kings.contains(kind) || home.partners.contains(kind)
    }
}

/// Ends the first moves of the enemies that the piece on `to` now looks at.
pub(crate) fn startle(edit: &mut Edit, to: Square) {
    let (grid, mover) = (&edit.game.grid, edit.board.cell(to));
    for (kind, _) in
        edit.game.mechanisms.startles.iter().filter(|(_, by)| mover.is_piece() && by.contains(mover.kind()))
    {
        let in_line = |&at: &Square| grid.file(at) == grid.file(to) || grid.rank(at) == grid.rank(to);
        let startled: SquareSet = edit.board.squares_of(!edit.side, *kind).filter(in_line).collect();
        startled.iter().for_each(|square| edit.unmark(square));
    }
}
