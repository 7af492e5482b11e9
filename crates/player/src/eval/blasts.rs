//! What a capture gains where it sets off a blast.

use nightrider::bits::Bits;
use nightrider::facts::BlastRule;
use nightrider::{Piece, Rules, Side, Square, SquareSet};

use super::board::EvalBoard;
use super::set_table::SetTable;

/// A game's blast, if every capture sets off the same one.
pub struct Blast {
    rule: BlastRule,
    /// By the side that captures and the square, the squares that it clears.
    areas: SetTable,
}

impl Blast {
    pub fn rule_of(rules: &Rules) -> Option<&BlastRule> {
        let is_general = |rule: &&BlastRule| {
            rules.kinds().all(|kind| rule.by.contains(kind) && rule.taking.contains(kind))
        };
        rules.facts().blasts.first().filter(is_general)
    }

    pub fn of(rules: &Rules) -> Option<Blast> {
        let (rule, grid) = (Blast::rule_of(rules)?, rules.grid());
        let mut areas = SetTable::new(grid.area());
        for side in Side::BOTH {
            let area = |at| {
                rule.area.iter().filter_map(|&step| grid.step(at, side.turn(step))).collect::<SquareSet>()
            };
            areas.extend(grid.squares().map(area));
        }
        Some(Blast { rule: rule.clone(), areas })
    }

    #[inline(always)]
    fn area<B: Bits>(&self, board: &EvalBoard<B>, side: Side, at: Square) -> B {
        self.areas.get(board.weights.at(side.index(), at))
    }

    /// Whether the square has a piece that is not spared as a bystander.
    #[inline(always)]
    fn removes<B: Bits>(&self, board: &EvalBoard<B>, at: Square) -> bool {
        board.cells[at.index()].is_some_and(|piece| !self.rule.spares.contains(piece.kind()))
    }

    /// What the mover gains besides its victim, where `value` is what it gains by the loss of a square's piece.
    #[inline]
    pub fn gain<B: Bits>(
        &self,
        board: &EvalBoard<B>,
        mover: Piece,
        [from, to]: [Square; 2],
        value: impl Fn(Square) -> i32,
    ) -> i32 {
        let bystanders = self.area(board, mover.side(), to) & board.occupied & !B::only(from);
        let own = if self.rule.survivors.contains(mover.kind()) { 0 } else { value(from) };
        own + bystanders.squares().filter(|&at| self.removes(board, at)).map(value).sum::<i32>()
    }

    /// Whether `side` has a capture that blows up the enemy's royal and not its own.
    #[inline]
    pub fn threatens_royal<B: Bits>(&self, board: &EvalBoard<B>, side: Side) -> bool {
        let Some(royal) = board.royal(!side).filter(|&at| self.removes(board, at)) else { return false };
        let own = board.royals & board.sides[side];
        // The other side's area is the same one, turned round.
        (self.area(board, !side, royal) & board.sides[!side]).squares().any(|at| {
            (self.area(board, side, at) & own).is_empty()
                && board.cheapest_attacker(side, at, board.occupied).is_some_and(|from| !own.has(from))
        })
    }
}
