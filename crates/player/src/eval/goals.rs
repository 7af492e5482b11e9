//! Nearness to each goal.

use nightrider::bits::Bits;
use nightrider::definition::Count;
use nightrider::facts::{Aim, GoalFacts};
use nightrider::{BySide, Grid, KindSet, Piece, Position, Side, SquareSet};

use super::board::EvalBoard;
use super::phased::Phased;
use super::races::Races;
use super::set_table::SetTable;
use super::study::pause;
use super::terms::{Term, Terms};
use super::values::Valuation;
use super::{DECISIVE, index, sign, size};
use crate::traits::{goals, is_hunt};

const POINT: i32 = 120;
/// What it is worth to have one check left to give.
const LAST_CHECK: i32 = 900;

/// Groups of squares, any of which a side can fill to meet a goal.
struct Pattern {
    side: Side,
    pieces: Vec<usize>,
    windows: SetTable,
    /// The score of a window, by the number of pieces in it.
    bonus: Vec<i32>,
    /// An enemy piece spoils a window.
    blockable: bool,
}

/// Pieces of which a side must keep some, or wants to keep none.
struct Stock {
    pieces: Vec<usize>,
    at_most: i32,
    /// The score for White when one piece is left to lose.
    weight: i32,
    /// The side that loses as soon as it has no more than that.
    hunted: Option<Side>,
}

/// The terms for a game's goals that a square table cannot hold.
#[derive(Default)]
pub struct Goals {
    patterns: Vec<Pattern>,
    stocks: Vec<Stock>,
    pub races: Races,
    /// 1 if giving checks wins, and -1 if it loses.
    checks: BySide<i32>,
    /// 1 if scoring points wins, and -1 if it loses.
    points: BySide<i32>,
}

impl Goals {
    /// Adds what depends on one piece and its square to `tables`, and keeps the rest.
    pub async fn new(valuation: &Valuation<'_>, tables: &mut [Vec<Phased>]) -> Goals {
        let (rules, mut terms) = (valuation.rules, Goals::default());
        let facts = rules.facts();
        if facts.tiebreak == Some(Count::Score) {
            terms.points = BySide([1, 1]);
        }
        for (goal, worth) in goals(rules).collect::<Vec<_>>() {
            pause().await;
            let (side, pieces) = (goal.side, indices(goal.side, goal.kinds));
            match goal.aim {
                Aim::Zone { squares: zone, .. } => {
                    terms.races.add(valuation, goal, worth, zone, tables).await
                }
                Aim::Extinct { at_most, each } => {
                    let groups = if each { pieces.chunks(1).map(Vec::from).collect() } else { vec![pieces] };
                    let (at_most, weight) = (at_most as i32, 400 * worth * sign(side));
                    let hunted = is_hunt(rules, goal).then_some(side);
                    terms.stocks.extend(groups.into_iter().map(|pieces| Stock {
                        pieces,
                        at_most,
                        weight,
                        hunted,
                    }));
                }
                Aim::Checks => terms.checks[side] = worth,
                Aim::Score => terms.points[side] = worth,
                _ => terms.patterns.extend(Pattern::new(rules.grid(), goal, worth, pieces)),
            }
        }
        for (scoring, side) in facts
            .scoring
            .iter()
            .flat_map(|scoring| Side::BOTH.map(|side| (scoring, side)))
            .collect::<Vec<_>>()
        {
            pause().await;
            let Some(zones) = &scoring.zones else { continue };
            let (zone, grid) = (zones[side], rules.grid());
            for square in grid.squares() {
                // Such pieces may be pushed about, so their own moves are no measure of the distance.
                let near = zone.iter().map(|at| i32::from(grid.distance(at, square))).min().unwrap_or(0);
                let bonus = terms.points[side] * i32::from(scoring.points.min(5)) * 24 / (near + 1);
                for piece in indices(side, scoring.kinds) {
                    tables[piece][square.index()] += Phased::flat(bonus);
                }
            }
        }
        terms
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
            && self.stocks.is_empty()
            && self.races.is_empty()
            && self.checks == BySide([0; 2])
            && self.points == BySide([0; 2])
    }

    /// The pieces of a side whose capture would lose it the game.
    #[inline(always)]
    pub fn prey<B: Bits>(&self, board: &EvalBoard<B>, side: Side) -> B {
        let last = self.stocks.iter().filter(|stock| stock.hunted == Some(side) && stock.spare(board) == 1);
        last.fold(B::EMPTY, |prey, stock| prey | board.union(&stock.pieces))
    }

    /// What the side gains by its next check, where checks are counted.
    #[inline]
    pub fn check_gain(&self, position: &Position, side: Side) -> i32 {
        match (self.checks[side], i32::from(position.checks_left(side))) {
            (..=0, _) => 0,
            (_, ..=1) => DECISIVE,
            (_, left) => LAST_CHECK / (left - 1) - LAST_CHECK / left,
        }
    }

    /// `attacks` are the squares that each side attacks once and twice.
    #[inline(always)]
    pub fn add<B: Bits>(
        &self,
        board: &EvalBoard<B>,
        position: &Position,
        attacks: &BySide<[B; 2]>,
        terms: &mut Terms,
    ) {
        for pattern in &self.patterns {
            let own = board.union(&pattern.pieces);
            let spoilers = if pattern.blockable { board.sides[!pattern.side] } else { B::EMPTY };
            let mut score = 0;
            for window in pattern.windows.iter::<B>() {
                let filled = if (window & spoilers).any() { 0 } else { (window & own).count() as usize };
                score += pattern.bonus[filled.min(pattern.bonus.len() - 1)];
            }
            terms[Term::Patterns] += Phased::flat(score);
        }
        for stock in &self.stocks {
            terms[Term::Stocks] += Phased::flat(stock.weight / stock.spare(board).max(1));
        }
        for side in Side::BOTH {
            if self.checks[side] != 0 {
                let left = i32::from(position.checks_left(side)).max(1);
                terms[Term::Checks] += Phased::flat(sign(side) * self.checks[side] * LAST_CHECK / left);
            }
            let points = self.points[side] * i32::from(position.score(side));
            terms[Term::Points] += Phased::flat(sign(side) * POINT * points);
        }
        self.races.add_terms(board, position.side(), attacks, terms);
    }
}

impl Stock {
    #[inline(always)]
    fn spare<B: Bits>(&self, board: &EvalBoard<B>) -> i32 {
        let count = |&piece: &usize| size(board.pieces[piece]) + i32::from(board.hands[piece]);
        self.pieces.iter().map(count).sum::<i32>() - self.at_most
    }
}

pub fn indices(side: Side, kinds: KindSet) -> Vec<usize> {
    kinds.iter().map(|kind| index(Piece::new(side, kind))).collect()
}

impl Pattern {
    fn new(grid: &Grid, goal: &GoalFacts, worth: i32, pieces: Vec<usize>) -> Option<Pattern> {
        let (size, steps) = match &goal.aim {
            Aim::Line(size, steps) | Aim::Aligned(size, steps) => (i32::from(*size), &steps[..]),
            Aim::Block(size) => (i32::from(*size), &[][..]),
            _ => return None,
        };
        let (is_block, has_gaps) = (matches!(goal.aim, Aim::Block(_)), matches!(goal.aim, Aim::Aligned(..)));
        let steps = steps.iter().map(|&(dx, dy)| (i32::from(dx), i32::from(dy)));
        let needed = if is_block { size * size } else { size };
        let mut windows = SetTable::new(grid.area());
        for (x, y) in grid.squares().map(|square| grid.xy(square)) {
            let run = |dx: i32, dy: i32, length| {
                (0..length).map_while(move |i| grid.square(x + i * dx, y + i * dy))
            };
            let found: Vec<SquareSet> = if is_block {
                vec![(0..needed).filter_map(|i| grid.square(x + i % size, y + i / size)).collect()]
            } else if has_gaps {
                let whole = steps.clone().filter(|&(dx, dy)| grid.square(x - dx, y - dy).is_none());
                whole.map(|(dx, dy)| run(dx, dy, i32::MAX).collect()).collect()
            } else {
                steps.clone().map(|(dx, dy)| run(dx, dy, size).collect()).collect()
            };
            windows.extend(
                found.into_iter().filter(|&window| (window & *grid.playable()).len() >= needed as usize),
            );
        }
        let value =
            |filled: i32| if filled == 0 { 0 } else { (240 >> (2 * (needed - filled)).min(16)).max(1) };
        let bonus = (0..=needed).map(|filled| value(filled) * worth * sign(goal.side)).collect();
        Some(Pattern { side: goal.side, pieces, windows, bonus, blockable: !has_gaps })
    }
}
