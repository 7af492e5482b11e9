//! Nearness to each goal.

use nightrider::bits::Bits;
use nightrider::definition::{Axis, Condition, Count};
use nightrider::{BySide, Grid, KindSet, Piece, Position, Side, Square, SquareSet};

use super::board::EvalBoard;
use super::phased::Phased;
use super::set_table::SetTable;
use super::study::pause;
use super::values::Valuation;
use super::{index, sign, size};
use crate::traits::{SidedGoal, goals};

const POINT: i32 = 120;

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
}

/// Pieces that win if they are left standing in a zone.
struct Foothold {
    side: Side,
    pieces: Vec<usize>,
    zone: SquareSet,
}

/// The terms for a game's goals that a square table cannot hold.
#[derive(Default)]
pub struct Goals {
    patterns: Vec<Pattern>,
    stocks: Vec<Stock>,
    footholds: Vec<Foothold>,
    /// 1 if giving checks wins, and -1 if it loses.
    checks: BySide<i32>,
    /// 1 if scoring points wins, and -1 if it loses.
    points: BySide<i32>,
}

impl Goals {
    /// Adds what depends on one piece and its square to `tables`, and keeps the rest.
    pub async fn new(valuation: &Valuation<'_>, tables: &mut [Vec<Phased>]) -> Goals {
        let (rules, mut terms) = (valuation.rules, Goals::default());
        let game = rules.definition();
        if game.ending.tiebreak.as_ref().is_some_and(|tiebreak| tiebreak.by == Count::Score) {
            terms.points = BySide([1, 1]);
        }
        for goal in goals(rules).collect::<Vec<_>>() {
            pause().await;
            let (side, condition) = (goal.side, goal.condition);
            let pieces = indices(side, goal.kinds(rules));
            if let Some(zone) = condition.reaches.as_ref().or(condition.leaves.as_ref()) {
                let zone = rules.zone(zone, side);
                add_race(valuation, &goal, &pieces, zone, tables).await;
                if goal.waits() {
                    terms.footholds.push(Foothold { side, pieces, zone });
                }
            } else if let Some(ids) = &condition.extinct {
                let all = indices(side, rules.kinds_in(ids));
                let groups = if condition.each { all.chunks(1).map(Vec::from).collect() } else { vec![all] };
                let (at_most, weight) = (condition.at_most.into(), 400 * goal.sign * sign(side));
                terms.stocks.extend(groups.into_iter().map(|pieces| Stock { pieces, at_most, weight }));
            } else if condition.checks.is_some() {
                terms.checks[side] = goal.sign;
            } else if condition.score.is_some() {
                terms.points[side] = goal.sign;
            } else {
                terms.patterns.extend(Pattern::new(rules.grid(), &goal, pieces));
            }
        }
        for (scoring, side) in
            game.scoring.iter().flat_map(|scoring| Side::BOTH.map(|side| (scoring, side))).collect::<Vec<_>>()
        {
            pause().await;
            let Some(zone) = &scoring.arrives else { continue };
            let (zone, grid) = (rules.zone(zone, side), rules.grid());
            for square in grid.squares() {
                // Such pieces may be pushed about, so their own moves are no measure of the distance.
                let near = zone.iter().map(|at| i32::from(grid.distance(at, square))).min().unwrap_or(0);
                let bonus = terms.points[side] * i32::from(scoring.points.min(5)) * 24 / (near + 1);
                for piece in indices(side, rules.kinds_in(&scoring.piece)) {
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
            && self.footholds.is_empty()
            && self.checks == BySide([0; 2])
            && self.points == BySide([0; 2])
    }

    /// Whether `side` has a piece that wins unless it is taken at once.
    #[inline]
    pub fn has_foothold<B: Bits>(&self, board: &EvalBoard<B>, side: Side) -> bool {
        let mut own = self.footholds.iter().filter(|foothold| foothold.side == side);
        own.any(|foothold| (board.union(&foothold.pieces) & B::of(&foothold.zone)).any())
    }

    /// Whether the piece would gain a foothold on the square.
    #[inline]
    pub fn is_foothold(&self, piece: usize, square: Square) -> bool {
        self.footholds
            .iter()
            .any(|foothold| foothold.zone.contains(square) && foothold.pieces.contains(&piece))
    }

    /// The sum of these terms, for White.
    #[inline(always)]
    pub fn score<B: Bits>(&self, board: &EvalBoard<B>, position: &Position) -> i32 {
        let mut score = 0;
        for pattern in &self.patterns {
            let own = board.union(&pattern.pieces);
            let spoilers = if pattern.blockable { board.sides[!pattern.side] } else { B::EMPTY };
            for window in pattern.windows.iter::<B>() {
                let filled = if (window & spoilers).any() { 0 } else { (window & own).count() as usize };
                score += pattern.bonus[filled.min(pattern.bonus.len() - 1)];
            }
        }
        for stock in &self.stocks {
            let count = |&piece: &usize| size(board.pieces[piece]) + i32::from(board.hands[piece]);
            score += stock.weight / (stock.pieces.iter().map(count).sum::<i32>() - stock.at_most).max(1);
        }
        for side in Side::BOTH {
            if self.checks[side] != 0 {
                let left = i32::from(position.checks_left(side)).max(1);
                score += sign(side) * self.checks[side] * 900 / left;
            }
            if self.points[side] != 0 {
                score += sign(side) * self.points[side] * POINT * i32::from(position.score(side));
            }
        }
        if !self.footholds.is_empty() && self.has_foothold(board, position.side()) {
            score += 3000 * sign(position.side());
        }
        score
    }
}

fn indices(side: Side, kinds: KindSet) -> Vec<usize> {
    kinds.iter().map(|kind| index(Piece::new(side, kind))).collect()
}

/// Rewards the pieces for each move that they come nearer to a zone.
async fn add_race(
    valuation: &Valuation<'_>,
    goal: &SidedGoal<'_>,
    pieces: &[usize],
    zone: SquareSet,
    tables: &mut [Vec<Phased>],
) {
    let runners: usize = pieces.iter().map(|&piece| valuation.surveys[piece].starts.len()).sum();
    let can_mate = valuation.rules.definition().check.giving && !valuation.royal[!goal.side].is_empty();
    // The fewer the runners, and the fewer the other ways to win, the more a step is worth.
    let (pull, pace) = match (runners <= 2, can_mate) {
        _ if goal.condition.count > 1 => (80, 25),
        (true, true) => (620, 0),
        (true, false) => (900, 90),
        (false, _) => (160, 2),
    };
    for &piece in pieces {
        pause().await;
        let distances = valuation.surveys[piece].distances(zone);
        let farthest = distances.iter().flatten().max().map_or(0, |&moves| moves as i32);
        for (entry, moves) in tables[piece].iter_mut().zip(distances) {
            let Some(moves) = moves.map(|moves| moves as i32) else { continue };
            *entry += Phased::flat(goal.sign * (pull / (moves + 1) + pace * (farthest - moves)));
        }
    }
}

impl Pattern {
    fn new(grid: &Grid, goal: &SidedGoal, pieces: Vec<usize>) -> Option<Pattern> {
        let Condition { line, aligned, block, along, .. } = goal.condition;
        let size = i32::from(line.or(*aligned).or(*block)?);
        let steps =
            [(Axis::Ranks, 1, 0), (Axis::Files, 0, 1), (Axis::Diagonals, 1, 1), (Axis::Diagonals, 1, -1)];
        let steps = steps.iter().filter(|(axis, ..)| along.as_ref().is_none_or(|axes| axes.contains(axis)));
        let needed = if block.is_some() { size * size } else { size };
        let mut windows = SetTable::new(grid.area());
        for (x, y) in grid.squares().map(|square| grid.xy(square)) {
            let run = |dx: i32, dy: i32, length| {
                (0..length).map_while(move |i| grid.square(x + i * dx, y + i * dy))
            };
            let found: Vec<SquareSet> = if block.is_some() {
                vec![(0..needed).filter_map(|i| grid.square(x + i % size, y + i / size)).collect()]
            } else if aligned.is_some() {
                let whole = steps.clone().filter(|&&(_, dx, dy)| grid.square(x - dx, y - dy).is_none());
                whole.map(|&(_, dx, dy)| run(dx, dy, i32::MAX).collect()).collect()
            } else {
                steps.clone().map(|&(_, dx, dy)| run(dx, dy, size).collect()).collect()
            };
            windows.extend(
                found.into_iter().filter(|&window| (window & *grid.playable()).len() >= needed as usize),
            );
        }
        let worth =
            |filled: i32| if filled == 0 { 0 } else { (240 >> (2 * (needed - filled)).min(16)).max(1) };
        let bonus = (0..=needed).map(|filled| worth(filled) * goal.sign * sign(goal.side)).collect();
        Some(Pattern { side: goal.side, pieces, windows, bonus, blockable: aligned.is_none() })
    }
}
