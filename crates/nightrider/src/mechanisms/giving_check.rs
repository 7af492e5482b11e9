//! Which moves give check, for the rules that forbid them.

use crate::board::{Bits, Change, Move, MoveKind, Square};
use crate::movegen::{Batch, Demands, Fills, Trial};

/// The lines to the enemy's royal.
pub(crate) struct CheckLines<B> {
    royals: B,
    /// `None` where every move has to be tried.
    demands: Option<Demands<B>>,
}

impl Trial<'_> {
    pub(crate) fn gives_check(&mut self, mv: Move) -> bool {
        let enemy = !self.position.board.state.side;
        self.after(mv, |after| (after.game.entry.in_check)(after, enemy, false))
    }

    #[inline(always)]
    pub(crate) fn check_lines<B: Bits>(&self, only_drops: bool) -> CheckLines<B> {
        let (game, board) = (self.position.game, self.position.board);
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let royals = royalty.guarded::<B>(board) & board.side(!side);
        let mut demands = None;
        if royalty.by_lines() && royals.any() && !royals.several() {
            let threats = game.threats(side, royals.lowest());
            // A drop uncovers no line, and can only give a hopper its screen.
            demands = if only_drops && threats.indirect.is_empty() {
                Some(Demands::NONE)
            } else {
                Some(self.position.demands(threats, board.side(side), board.occupied(), None))
                    .filter(|found| !found.unsure)
            };
        }
        CheckLines { royals, demands }
    }

    /// The squares of the batch whose moves give check.
    #[inline(always)]
    pub(crate) fn checking_moves<B: Bits>(&mut self, check_lines: &CheckLines<B>, batch: &Batch<B>) -> B {
        let (board, pattern) = (self.position.board, batch.pattern);
        if check_lines.royals.is_empty() || batch.squares.is_empty() {
            return B::EMPTY;
        }
        let (mut suspects, mut checks) = (batch.squares, B::EMPTY);
        let simple = matches!(pattern.kind(), MoveKind::Plain | MoveKind::Drop) && pattern.gate().is_none();
        if let Some(demands) = check_lines.demands.filter(|_| simple) {
            let from = batch.at(batch.squares.lowest()).from();
            let moved = from.map(|from: Square| board.cell(from).kind()).or(pattern.dropped());
            let Some(kind) = pattern.change().map(Change::kind).or(moved) else { return B::EMPTY };
            let threats = self.position.game.threats(board.state.side, check_lines.royals.lowest());
            let occupied = board.occupied::<B>() & !from.map_or(B::EMPTY, B::only);
            let (maybe, sure) = self.position.checking_squares(threats, kind, batch.squares, occupied);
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
