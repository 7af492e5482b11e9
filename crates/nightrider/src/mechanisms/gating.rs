//! Pieces that enter behind an unmoved piece: from the hand, or from a waiting square.

use super::castling::partner_landing;
use crate::board::{Bits, MoveKind, Side, Square};
use crate::movegen::play::Edit;
use crate::movegen::{Batch, Batches, Fills, PositionRef};

/// Adds, for each move that leaves a gate, the same move with each piece from the hand left behind.
pub(crate) fn add_moves<B: Bits>(position: PositionRef, batches: &mut Batches<B>) {
    let side = position.board.state.side;
    let (side_rules, hand) = (position.game.side_rules(side), position.board.hand(side));
    let gates =
        B::of(&position.board.unmoved) & B::of(&side_rules.castling.home_rank) & position.board.side(side);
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
        for (kind, zone) in side_rules.drops.gates.iter().filter(|(kind, _)| hand[kind.index()] > 0) {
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
pub(crate) fn waiting_behind(position: PositionRef, side: Side, square: Square) -> Option<Square> {
    let grid = &position.game.grid;
    let (x, y) = grid.xy(square);
    let behind = grid.square(x, y + i32::from(side.turn((0, -1)).1))?;
    (!grid.playable().contains(behind) && position.board.cell(behind).belongs_to(side)).then_some(behind)
}

/// Brings in the piece that waits behind a square which an unmoved piece has left.
pub(crate) fn admit_waiting(edit: &mut Edit, square: Square) {
    if let Some(behind) =
        waiting_behind(edit.view(), edit.side, square).filter(|_| edit.board.cell(square).is_empty())
    {
        edit.relocate(&[(behind, square)], 1);
    }
}
