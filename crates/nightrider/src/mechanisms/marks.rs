//! Unmoved marks, which stand for the rights to castle, to gate and to make a first move.

use crate::board::Bits;
use crate::compile::Compiled;
use crate::definition::{Captured, RightsStyle};
use crate::movegen::Node;
use crate::position::{Board, Edit};
use crate::{Kind, Side, Square, SquareSet};

impl Board {
    /// Takes away the unmoved marks of a side that no longer make a difference.
    pub(crate) fn drop_idle_marks(&mut self, game: &Compiled, side: Side) {
        let (board, castling) = (self, &game.army(side).castling);
        let hands = &game.definition.hands;
        let may_gate = || hands.captured != Captured::Nobody || board.hand(side).iter().any(|&n| n > 0);
        let rank_counts =
            if hands.gating { may_gate() } else { game.definition.notation.rights == RightsStyle::Files };
        let mut paired = SquareSet::EMPTY;
        Node { game, board }.for_each_right(side, |_, king, partner| {
            [king, partner].into_iter().for_each(|at| paired.insert(at))
        });
        for word in 0..game.words {
            let marks = board.unmoved.words()[word] & board.sides[side.index()].words()[word];
            for bit in (marks & !paired.words()[word]).squares() {
                let square = Square::from_index(64 * word + bit.index());
                let useful = game.unit(side, board.cell(square).kind()).has_first_move
                    || (rank_counts && castling.home_rank.contains(square))
                    || (hands.waiting.is_some()
                        && Node { game, board }.waiting_behind(side, square).is_some());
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
        let home = &self.army(side).castling.home;
        home.kings.contains(kind) || home.partners.contains(kind)
    }
}

impl Edit<'_> {
    /// Ends the first moves of the enemies that the piece on `to` now looks at.
    pub(crate) fn startle(&mut self, to: Square) {
        let (grid, mover) = (&self.game.grid, self.board.cell(to));
        for (kind, _) in self
            .game
            .mechanisms
            .startles
            .iter()
            .filter(|(_, by)| mover.is_piece() && by.contains(mover.kind()))
        {
            let in_line = |&at: &Square| grid.file(at) == grid.file(to) || grid.rank(at) == grid.rank(to);
            let startled: SquareSet = self.board.squares_of(!self.side, *kind).filter(in_line).collect();
            startled.iter().for_each(|square| self.unmark(square));
        }
    }
}
