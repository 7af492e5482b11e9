//! The castlings that a position allows.

use std::hint::cold_path;

use super::{Castler, Landing, WINGS, partner_landing};
use crate::board::{Bits, MAX_WORDS, Wide};
use crate::definition::Wing;
use crate::movegen::{Batch, Danger, Generator, Isa, Node, Sink, Trial, tuned};
use crate::position::Board;
use crate::{Grid, Move, MoveKind, Side, Square, SquareSet};

/// One castling, as far as the squares of its two pieces decide it.
pub(crate) struct Plan {
    pub(super) mv: Move,
    /// Of the squares on `watched`, those that must have an unmoved piece.
    marks: SquareSet,
    watched: SquareSet,
    /// The squares that must be empty.
    clear: SquareSet,
    /// Those that the castling piece crosses or lands on.
    path: SquareSet,
}

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    /// `safe` holds squares that the royal is already known to be safe on.
    #[inline(always)]
    pub(crate) fn castle<S: Sink<B>>(&self, movers: B, safe: B, sink: &mut S) {
        if self.army.castling.is_settled {
            self.castle_by(&self.node.board.castlings[self.side.index()], movers, safe, sink);
        } else {
            self.apart(sink, |generator, sink| generator.castle_afresh(movers, safe, sink));
        }
    }

    #[inline(never)]
    fn castle_afresh<S: Sink<B>>(&self, movers: B, safe: B, sink: &mut S) {
        let in_sight =
            |a: Square, b: Square| (a.min(b).0 + 1..a.max(b).0).all(|at| !self.occupied.has(Square(at)));
        self.node.for_each_plan(self.side, in_sight, |plan| self.castle_by(&[plan], movers, safe, sink));
    }

    #[inline(always)]
    fn castle_by<S: Sink<B>>(&self, plans: &[Plan], movers: B, safe: B, sink: &mut S) {
        for plan in plans {
            let king = plan.mv.raw_from();
            if !plan.is_open(self.node.board, self.occupied)
                || !movers.has(king)
                || (self.check && self.royal == Some(king))
            {
                continue;
            }
            let is_safe = self.has_safe_path(plan).unwrap_or_else(|| {
                cold_path();
                self.copy().castles_safely(plan.mv, B::of(&plan.path) & !B::only(plan.mv.raw_to()), safe)
            });
            if is_safe {
                sink.put(Batch::single(plan.mv));
            }
        }
    }

    /// The same for a settled game with no check. `None`, perhaps with moves put, if a castling needs a closer look.
    #[inline(always)]
    pub(crate) fn castle_calmly<S: Sink<B>>(&self, sink: &mut S) -> Option<()> {
        let board = self.node.board;
        for plan in board.castlings[self.side.index()].iter() {
            if plan.is_open(board, self.occupied) && self.has_safe_path(plan)? {
                sink.put(Batch::single(plan.mv));
            }
        }
        Some(())
    }

    /// Whether the castling is safe, if what is known of the enemy's attacks tells.
    #[inline(always)]
    fn has_safe_path(&self, plan: &Plan) -> Option<bool> {
        if self.exact && self.royal.is_none() {
            return Some(true);
        }
        let attacked = self.attacked.filter(|_| I::SWEEPS && self.royal == Some(plan.mv.raw_from()))?;
        // A partner that is not attacked shields nothing.
        (!attacked.has(plan.mv.raw_via())).then(|| (B::of(&plan.path) & attacked).is_empty())
    }

    #[inline(never)]
    fn castles_safely(&self, mv: Move, crossed: B, known_safe: B) -> bool {
        let (node, king, partner, to, beside) =
            (self.node, mv.raw_from(), mv.raw_via(), mv.raw_to(), partner_landing(mv));
        let Some(royal) = self.royal else { return node.may_castle_across(king, crossed) };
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
            (doubtful.is_empty() || doubtful == self.safe_squares_apart(self.royal, doubtful))
                && match node.danger(node.game.threats(!self.side, target), self.enemy, occupied) {
                    Danger::Unsure => Trial::new(node).is_safe::<B>(mv),
                    danger => danger == Danger::None,
                }
        })
    }
}

/// The squares from one to another on a rank, both included.
fn span(a: Square, b: Square) -> SquareSet {
    (a.min(b).0..=a.max(b).0).map(Square).collect()
}

impl Plan {
    #[inline(always)]
    fn is_open<B: Bits>(&self, board: &Board, occupied: B) -> bool {
        (B::of(&self.clear) & occupied).is_empty()
            && B::of(&board.unmoved) & B::of(&self.watched) == B::of(&self.marks)
    }
}

impl Castler {
    /// `outer` holds the partners that take precedence for as long as they are unmoved.
    fn plan(&self, grid: &Grid, king: Square, partner: Square, outer: SquareSet) -> Option<Plan> {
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
        is_possible.then(|| Plan {
            mv: Move::new(MoveKind::Castle, king, to).with_via(partner),
            marks,
            watched: marks | outer,
            clear,
            path: span(king, to) - [king].into_iter().collect(),
        })
    }
}

impl Node<'_> {
    /// Visits each castling that the side's pieces could make if the way were clear, of the `wanted` pairs.
    pub(crate) fn for_each_plan(
        self,
        side: Side,
        wanted: impl Fn(Square, Square) -> bool,
        mut visit: impl FnMut(Plan),
    ) {
        self.for_each_castler(side, |castler, king| {
            for wing in WINGS {
                let mut outer = SquareSet::EMPTY;
                for partner in self.partners(king, wing) {
                    if wanted(king, partner)
                        && let Some(plan) = castler.plan(&self.game.grid, king, partner, outer)
                    {
                        visit(plan);
                    }
                    outer.insert(partner);
                }
            }
        });
    }

    /// The castlings of the piece on `king`, attacks aside.
    pub(crate) fn castlings(self, king: Square) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_plan(
            self.board.cell(king).side(),
            |castler, _| castler == king,
            |plan| {
                let is_open = plan.is_open::<Wide<MAX_WORDS>>(self.board, self.board.occupied());
                moves.extend(is_open.then_some(plan.mv));
            },
        );
        moves
    }

    #[inline(never)]
    fn may_castle_across<B: Bits>(self, king: Square, crossed: B) -> bool {
        let side = self.board.state.side;
        !self.protected::<B>(side).has(king)
            || (crossed | B::only(king))
                .squares()
                .all(|square| !self.is_attacked::<B>(square, !side, Some(king)))
    }
}
