//! Nearness to each goal.

use nightrider::bits::Bits;
use nightrider::definition::Count;
use nightrider::facts::{Aim, GoalFacts};
use nightrider::{BySide, Grid, KindSet, Piece, Position, Side, Square, SquareSet};

use super::board::EvalBoard;
use super::phased::Phased;
use super::set_table::SetTable;
use super::study::pause;
use super::values::Valuation;
use super::{index, sign, size};
use crate::traits::{goals, is_foothold};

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
        let facts = rules.facts();
        if facts.tiebreak == Some(Count::Score) {
            terms.points = BySide([1, 1]);
        }
        for (goal, worth) in goals(rules).collect::<Vec<_>>() {
            pause().await;
            let (side, pieces) = (goal.side, indices(goal.side, goal.kinds));
            match goal.aim {
                Aim::Zone { squares: zone, .. } => {
                    add_race(valuation, goal, worth, zone, tables).await;
                    if is_foothold(goal) {
                        terms.footholds.push(Foothold { side, pieces, zone });
                    }
                }
                Aim::Extinct { at_most, each } => {
                    let groups = if each { pieces.chunks(1).map(Vec::from).collect() } else { vec![pieces] };
                    let (at_most, weight) = (at_most as i32, 400 * worth * sign(side));
                    terms.stocks.extend(groups.into_iter().map(|pieces| Stock { pieces, at_most, weight }));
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
    goal: &GoalFacts,
    worth: i32,
    zone: SquareSet,
    tables: &mut [Vec<Phased>],
) {
    let pieces = indices(goal.side, goal.kinds);
    let runners: usize = pieces.iter().map(|&piece| valuation.surveys[piece].starts.len()).sum();
    let can_mate = valuation.rules.facts().allows_check && !valuation.royal[!goal.side].is_empty();
    // The fewer the runners, and the fewer the other ways to win, the more a step is worth.
    let (pull, pace) = match (runners <= 2, can_mate) {
        _ if matches!(goal.aim, Aim::Zone { count: 2.., .. }) => (80, 25),
        (true, true) => (620, 0),
        (true, false) => (900, 90),
        (false, _) => (160, 2),
    };
    for piece in pieces {
        pause().await;
        let distances = valuation.surveys[piece].distances(zone);
        let farthest = distances.iter().flatten().max().map_or(0, |&moves| moves as i32);
        for (entry, moves) in tables[piece].iter_mut().zip(distances) {
            let Some(moves) = moves.map(|moves| moves as i32) else { continue };
            *entry += Phased::flat(worth * (pull / (moves + 1) + pace * (farthest - moves)));
        }
    }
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
