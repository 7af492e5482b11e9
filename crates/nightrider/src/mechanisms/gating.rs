//! Pieces that enter behind an unmoved piece: from the hand, or from a waiting square.

use super::castling::partner_landing;
use crate::board::Bits;
use crate::movegen::{Batch, Batches, Fills, Node};
use crate::position::Edit;
use crate::{MoveKind, Side, Square};

impl Node<'_> {
    /// Adds, for each move that leaves a gate, the same move with each piece from the hand left behind.
    pub(crate) fn add_gating<B: Bits>(self, batches: &mut Batches<B>) {
        let side = self.board.state.side;
        let (army, hand) = (self.game.army(side), self.board.hand(side));
        let gates = B::of(&self.board.unmoved) & B::of(&army.castling.home_rank) & self.board.side(side);
        if gates.is_empty() {
            return;
        }
        for index in 0..batches.len() {
            let batch = batches[index];
            let pattern = batch.pattern;
            if batch.starting_on(gates).is_empty()
                || matches!(pattern.kind(), MoveKind::Push | MoveKind::Compound)
            {
                continue;
            }
            // A gate stays shut if the move ends on it.
            let mut taken =
                if batch.fills == Fills::To { batch.squares & B::only(pattern.raw_from()) } else { B::EMPTY };
            let castles = pattern.kind() == MoveKind::Castle;
            if castles {
                taken = batch.squares | B::only(partner_landing(batch.at(batch.squares.lowest())));
            }
            for (kind, zone) in army.drops.gates.iter().filter(|(kind, _)| hand[kind.index()] > 0) {
                let open = gates & B::of(zone);
                let squares =
                    if castles { batch.starting_on(open & !taken) } else { batch.starting_on(open) & !taken };
                batches.push(Batch { pattern: pattern.with_gate(*kind, false), squares, ..batch });
                if castles && (open & !taken).has(pattern.raw_via()) {
                    batches.push(Batch { pattern: pattern.with_gate(*kind, true), ..batch });
                }
            }
        }
    }

    /// The square of the piece that waits behind `square`.
    pub(crate) fn waiting_behind(self, side: Side, square: Square) -> Option<Square> {
        let grid = &self.game.grid;
        let (x, y) = grid.xy(square);
        let behind = grid.square(x, y + i32::from(side.turn((0, -1)).1))?;
        (!grid.playable().contains(behind) && self.board.cell(behind).belongs_to(side)).then_some(behind)
    }
}

impl Edit<'_> {
    /// Brings in the piece that waits behind a square which an unmoved piece has left.
    pub(crate) fn admit_waiting(&mut self, square: Square) {
        if let Some(behind) =
            self.node().waiting_behind(self.side, square).filter(|_| self.board.cell(square).is_empty())
        {
            self.relocate(&[(behind, square)], 1);
        }
    }
}
