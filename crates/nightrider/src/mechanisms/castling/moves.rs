//! The castlings that a position allows.

use std::hint::cold_path;

use super::rights::{for_each_castler, partners};
use super::{Castler, Landing, WINGS, partner_landing};
use crate::board::{Bits, Grid, MAX_WORDS, Move, MoveKind, Side, Square, SquareSet, Wide};
use crate::definition::Wing;
use crate::mechanisms::royalty;
use crate::movegen::{Batch, Danger, Generator, Isa, PositionRef, Sink, Trial, tuned};
use crate::state::{Board, CastlingPlan};

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    /// Puts the castlings of `movers`. `safe` holds squares that the royal is already known to be safe on.
    /// The fast path gives up, with `None`, on a castling that needs a closer look.
    #[inline(always)]
    pub(crate) fn castle<const FAST: bool, S: Sink<B>>(
        &self,
        movers: B,
        safe: B,
        sink: &mut S,
    ) -> Option<()> {
        if FAST || self.side_rules.castling.is_settled {
            return self.castle_by::<FAST, S>(&self.position.board.castlings[self.side], movers, safe, sink);
        }
        self.run_cold(sink, |generator, sink| generator.castle_afresh(movers, safe, sink));
        Some(())
    }

    #[inline(never)]
    fn castle_afresh<S: Sink<B>>(&self, movers: B, safe: B, sink: &mut S) {
        let in_sight =
            |a: Square, b: Square| (a.min(b).0 + 1..a.max(b).0).all(|at| !self.occupied.has(Square(at)));
        for_each_plan(self.position, self.side, in_sight, |plan| {
            _ = self.castle_by::<false, S>(&[plan], movers, safe, sink)
        });
    }

    #[inline(always)]
    fn castle_by<const FAST: bool, S: Sink<B>>(
        &self,
        plans: &[CastlingPlan],
        movers: B,
        safe: B,
        sink: &mut S,
    ) -> Option<()> {
        for plan in plans {
            let king = plan.mv.raw_from();
            if !plan.is_open(self.position.board, self.occupied)
                || !(FAST || movers.has(king))
                || (self.check && self.royal == Some(king))
            {
                continue;
            }
            let is_safe = match self.has_safe_path(plan) {
                Some(is_safe) => is_safe,
                None if FAST => return None,
                None => {
                    cold_path();
                    self.copy().castles_safely(plan.mv, B::of(&plan.path) & !B::only(plan.mv.raw_to()), safe)
                }
            };
            if is_safe {
                sink.put(Batch::single(plan.mv));
            }
        }
        Some(())
    }

    /// Whether the castling is safe, if what is known of the enemy's attacks tells.
    #[inline(always)]
    fn has_safe_path(&self, plan: &CastlingPlan) -> Option<bool> {
        if self.exact && self.royal.is_none() {
            return Some(true);
        }
        let attacked = self.attacked.filter(|_| I::SWEEPS && self.royal == Some(plan.mv.raw_from()))?;
        // A partner that is not attacked shields nothing.
        (!attacked.has(plan.mv.raw_via())).then(|| (B::of(&plan.path) & attacked).is_empty())
    }

    #[inline(never)]
    fn castles_safely(&self, mv: Move, crossed: B, known_safe: B) -> bool {
        let (position, king, partner, to, beside) =
            (self.position, mv.raw_from(), mv.raw_via(), mv.raw_to(), partner_landing(mv));
        let Some(royal) = self.royal else { return may_castle_across(position, king, crossed) };
        tuned!(self.isa, {
            let target = if royal == king {
                to
            } else if royal == partner {
                beside
            } else {
                royal
            };
            let occupied = (self.occupied ^ B::only(king) ^ B::only(partner)) | B::only(to) | B::only(beside);
            let doubtful = (crossed & !known_safe).when(royal == king);
            (doubtful.is_empty() || doubtful == self.safe_squares_cold(self.royal, doubtful))
                && match position.danger(position.game.threats(!self.side, target), self.enemy, occupied) {
                    Danger::Unsure => Trial::new(position).is_safe::<B>(mv),
                    danger => danger == Danger::None,
                }
        })
    }
}

/// The squares from one to another on a rank, both included.
fn span(a: Square, b: Square) -> SquareSet {
    (a.min(b).0..=a.max(b).0).map(Square).collect()
}

impl CastlingPlan {
    #[inline(always)]
    fn is_open<B: Bits>(&self, board: &Board, occupied: B) -> bool {
        (B::of(&self.clear) & occupied).is_empty()
            && B::of(&board.unmoved) & B::of(&self.watched) == B::of(&self.marks)
    }
}

impl Castler {
    /// `outer` holds the partners that take precedence for as long as they are unmoved.
    fn plan(&self, grid: &Grid, king: Square, partner: Square, outer: SquareSet) -> Option<CastlingPlan> {
        let (x, y) = grid.xy(king);
        let (wing, back) = if partner > king { (Wing::Kingside, -1) } else { (Wing::Queenside, 1) };
        let file = match self.landings[wing as usize]? {
            Landing::OnFile(file) => file,
            Landing::By(files) => x + files,
        };
        let (to, beside) = grid.square(file, y).zip(grid.square(file + back, y))?;
        let clear = (span(king, to) | span(partner, beside) | span(king, partner))
            - [king, partner].into_iter().collect();
        let is_possible =
            (clear - *grid.playable()).is_empty() && self.from.contains(king) && self.to.contains(to);
        let marks = [partner].into_iter().chain(self.unmoved_only.then_some(king)).collect();
        is_possible.then(|| CastlingPlan {
            mv: Move::new(MoveKind::Castle, king, to).with_via(partner),
            marks,
            watched: marks | outer,
            clear,
            path: span(king, to) - [king].into_iter().collect(),
        })
    }
}

/// Visits each castling that the side's pieces could make if the way were clear, of the `wanted` pairs.
pub(crate) fn for_each_plan(
    position: PositionRef,
    side: Side,
    wanted: impl Fn(Square, Square) -> bool,
    mut visit: impl FnMut(CastlingPlan),
) {
    for_each_castler(position, side, |castler, king| {
        for wing in WINGS {
            let mut outer = SquareSet::EMPTY;
            for partner in partners(position, king, wing) {
                if wanted(king, partner)
                    && let Some(plan) = castler.plan(&position.game.grid, king, partner, outer)
                {
                    visit(plan);
                }
                outer.insert(partner);
            }
        }
    });
}

/// The castlings of the piece on `king`, attacks aside.
pub(crate) fn moves_of(position: PositionRef, king: Square) -> Vec<Move> {
    let mut moves = Vec::new();
    for_each_plan(
        position,
        position.board.cell(king).side(),
        |castler, _| castler == king,
        |plan| {
            let is_open = plan.is_open::<Wide<MAX_WORDS>>(position.board, position.board.occupied());
            moves.extend(is_open.then_some(plan.mv));
        },
    );
    moves
}

#[inline(never)]
fn may_castle_across<B: Bits>(position: PositionRef, king: Square, crossed: B) -> bool {
    let side = position.board.state.side;
    !royalty::protected::<B>(position, side).has(king)
        || (crossed | B::only(king))
            .squares()
            .all(|square| !position.is_attacked::<B>(square, !side, Some(king)))
}
