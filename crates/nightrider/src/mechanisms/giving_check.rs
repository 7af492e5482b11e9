//! Which moves give check, for the rules that forbid them.

use crate::board::Bits;
use crate::movegen::{Batch, Demands, Fills, Trial};
use crate::{Change, Move, MoveKind, Square};

/// The lines to the enemy's royal.
pub(crate) struct Aim<B> {
    royals: B,
    /// `None` where every move has to be tried.
    demands: Option<Demands<B>>,
}

impl Trial<'_> {
    pub(crate) fn gives_check(&mut self, mv: Move) -> bool {
        let enemy = !self.node.board.state.side;
        self.after(mv, |after| (after.game.entry.in_check)(after, enemy, false))
    }

    #[inline(always)]
    pub(crate) fn aim<B: Bits>(&self, only_drops: bool) -> Aim<B> {
        let (game, board) = (self.node.game, self.node.board);
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let royals = royalty.guarded::<B>(board) & board.side(!side);
        let mut demands = None;
        if royalty.by_lines && royals.any() && !royals.several() {
            let threats = game.threats(side, royals.lowest());
            // A drop uncovers no line, and can only give a hopper its screen.
            demands = if only_drops && threats.indirect.is_empty() {
                Some(Demands::NONE)
            } else {
                Some(self.node.demands(threats, board.side(side), board.occupied(), None))
                    .filter(|found| !found.unsure)
            };
        }
        Aim { royals, demands }
    }

    /// The squares of the batch whose moves give check.
    #[inline(always)]
    pub(crate) fn checking_moves<B: Bits>(&mut self, aim: &Aim<B>, batch: &Batch<B>) -> B {
        let (board, pattern) = (self.node.board, batch.pattern);
        if aim.royals.is_empty() || batch.squares.is_empty() {
            return B::EMPTY;
        }
        let (mut suspects, mut checks) = (batch.squares, B::EMPTY);
        let simple = matches!(pattern.kind(), MoveKind::Plain | MoveKind::Drop) && pattern.gate().is_none();
        if let Some(demands) = aim.demands.filter(|_| simple) {
            let from = batch.at(batch.squares.lowest()).from();
            let moved = from.map(|from: Square| board.cell(from).kind()).or(pattern.dropped());
            let Some(kind) = pattern.change().map(Change::kind).or(moved) else { return B::EMPTY };
            let threats = self.node.game.threats(board.state.side, aim.royals.lowest());
            let occupied = board.occupied::<B>() & !from.map_or(B::EMPTY, B::only);
            let (maybe, sure) = self.node.checking_squares(threats, kind, batch.squares, occupied);
            suspects = maybe | batch.starting_on(demands.bound) | (batch.squares & !demands.landings);
            if batch.fills == Fills::To {
                checks = sure;
            } else {
                suspects |= threats.direct_sources.get::<B>(kind.index()) & batch.squares;
            }
        }
        for square in (suspects & !checks).squares() {
            checks |= B::only(square).when(self.gives_check(batch.at(square)));
        }
        checks
    }
}
