//! What a piece can do, found by trying it on empty, full and random boards.

use std::collections::{BTreeSet, VecDeque};

use nightrider::{Grid, Occupant, Piece, Rng, Rules, Square, SquareSet};

use super::set_table::inverse;
use super::study::pause;
use crate::draws;

/// About how many placings of a piece its mean mobility is taken over, in each phase.
const SAMPLES: usize = 500;
/// The placings of a piece between two pauses. Each has a bounded cost.
const STEP: usize = 4;

/// Random occupancies as crowded as the middle game, and as the ending.
pub struct Occupancies([Vec<SquareSet>; 2]);

impl Occupancies {
    pub fn new(rules: &Rules) -> Occupancies {
        let grid = rules.grid();
        let pieces = rules.start_board().iter().filter(|&&occupant| occupant != Occupant::Empty).count();
        let density = (pieces as f32 / grid.area() as f32).clamp(0.42, 0.5);
        let mut rng = Rng::with_seed(1);
        Occupancies([0.66, 0.52].map(|share| {
            let mut squares: Vec<Square> = grid.playable().iter().collect();
            let count = (density * share * squares.len() as f32).round() as usize;
            let mut draw = |_| {
                draws::shuffle(&mut rng, &mut squares);
                squares[..count].iter().copied().collect()
            };
            (0..61).map(&mut draw).collect()
        }))
    }
}

/// Means over the squares that a piece can get to.
#[derive(Clone, Copy, Default)]
pub struct Mobility {
    /// Quiet moves, the forward ones weighing more than the backward ones.
    pub quiet: f32,
    /// Attacked squares, weighted likewise.
    pub attacks: f32,
    /// Pairs of attacked squares side by side, which let a piece drive others before it.
    pub fronts: f32,
}

/// One piece's moves. The vectors are indexed by square.
pub struct Survey {
    pub piece: Piece,
    pub starts: SquareSet,
    /// How many its side starts with, on the board and in hand.
    pub count: i32,
    /// The squares that it can get to.
    pub domain: SquareSet,
    /// Its quiet moves on an empty board.
    pub quiet: Vec<SquareSet>,
    /// The squares that it attacks on some board.
    pub attacks: Vec<SquareSet>,
    /// The squares whose contents can change its moves.
    pub influence: Vec<SquareSet>,
    /// In the middle game and in the ending.
    pub mobility: [Mobility; 2],
    /// The longest distance at which it attacks, or moves if it never attacks.
    pub range: i32,
    pub attacks_fixed: bool,
    /// It needs a screen for some attack.
    pub hops: bool,
    pub retreats: bool,
    pub colourbound: bool,
}

/// The squares that could block a move: those on a straight line, or around a short leap.
fn passed_over(grid: &Grid, from: Square, to: Square) -> impl Iterator<Item = Square> {
    let ((x, y), (dx, dy)) = (grid.xy(from), grid.offset(from, to));
    let length = dx.abs().max(dy.abs());
    let short_leap = length <= 3 && dx != 0 && dy != 0 && dx.abs() != dy.abs();
    let straight = (1..length).map(move |step| (dx * step / length, dy * step / length));
    let around = (0..if short_leap { (dx.abs() + 1) * (dy.abs() + 1) } else { 0 })
        .map(move |i| (i % (dx.abs() + 1) * dx.signum(), i / (dx.abs() + 1) * dy.signum()));
    straight.chain(around).filter_map(move |(dx, dy)| grid.square(x + dx, y + dy))
}

/// The quiet moves and the attacks of a piece, by square.
async fn reach_from_each_square(
    rules: &Rules,
    piece: Piece,
    occupied: &SquareSet,
) -> (Vec<SquareSet>, Vec<SquareSet>) {
    let grid = rules.grid();
    let (mut quiet, mut attacks) = (vec![SquareSet::EMPTY; grid.area()], vec![SquareSet::EMPTY; grid.area()]);
    for (number, from) in grid.playable().iter().enumerate() {
        (quiet[from.index()], attacks[from.index()]) = rules.rough_reach(piece, from, occupied);
        pause_each_step(number).await;
    }
    (quiet, attacks)
}

async fn pause_each_step(number: usize) {
    if number.is_multiple_of(STEP) {
        pause().await;
    }
}

impl Survey {
    pub async fn new(rules: &Rules, piece: Piece, occupancies: &Occupancies) -> Survey {
        let grid = rules.grid();
        let (quiet, open_attacks) = reach_from_each_square(rules, piece, &SquareSet::EMPTY).await;
        let (_, full_attacks) = reach_from_each_square(rules, piece, grid.playable()).await;
        let starts = grid.select(|square| match rules.start_board()[square.index()] {
            Occupant::Piece(found) => (found.side(), found.kind()) == (piece.side(), piece.kind()),
            _ => false,
        });
        let is_limited = !rules.facts().unlimited.contains(piece.kind());
        let mut survey = Survey {
            piece,
            starts,
            count: starts.len() as i32
                + i32::from(if is_limited { rules.start().in_hand(piece.side(), piece.kind()) } else { 0 }),
            domain: SquareSet::EMPTY,
            attacks_fixed: open_attacks == full_attacks,
            attacks: open_attacks,
            quiet,
            influence: Vec::with_capacity(grid.area()),
            mobility: Default::default(),
            range: 0,
            hops: false,
            retreats: false,
            colourbound: true,
        };
        survey.add_hops(rules, occupancies).await;
        survey.domain = survey.find_domain(rules);
        for (phase, occupancies) in occupancies.0.iter().enumerate() {
            survey.mobility[phase] = survey.sample(rules, occupancies).await;
        }
        let mut ranges = [0, 0];
        for from in grid.squares() {
            let mut influence = survey.targets(from);
            for to in survey.targets(from).iter() {
                let attacks = survey.attacks[from.index()].contains(to);
                ranges[usize::from(attacks)] =
                    ranges[usize::from(attacks)].max(grid.distance(from, to).into());
                survey.retreats |= grid.own_rank(piece.side(), to) < grid.own_rank(piece.side(), from);
                survey.colourbound &= grid.is_dark(from) == grid.is_dark(to);
                if !survey.attacks_fixed && !full_attacks[from.index()].contains(to) {
                    influence |= passed_over(grid, from, to).collect();
                }
            }
            influence.remove(from);
            survey.influence.push(influence);
            pause_each_step(from.index()).await;
        }
        survey.range = if ranges[1] > 0 { ranges[1] } else { ranges[0] };
        survey
    }

    /// Every square that it can go to from `from` on some board.
    pub fn targets(&self, from: Square) -> SquareSet {
        self.quiet[from.index()] | self.attacks[from.index()]
    }

    /// Adds the attacks that need a screen, taking a hop that was seen anywhere to be possible everywhere.
    async fn add_hops(&mut self, rules: &Rules, occupancies: &Occupancies) {
        let grid = rules.grid();
        let mut hops = BTreeSet::new();
        for (number, (from, occupied)) in
            placings(grid.playable(), &occupancies.0[1]).take(SAMPLES / 2).enumerate()
        {
            pause_each_step(number).await;
            let attacks = rules.rough_reach(self.piece, from, &occupied).1 - self.attacks[from.index()];
            hops.extend(attacks.iter().map(|to| grid.offset(from, to)));
        }
        self.hops = !hops.is_empty();
        self.attacks_fixed &= !self.hops;
        for from in grid.playable().iter() {
            pause_each_step(from.index()).await;
            let (x, y) = grid.xy(from);
            self.attacks[from.index()] |=
                hops.iter().filter_map(|(dx, dy)| grid.square(x + dx, y + dy)).collect();
        }
    }

    fn find_domain(&self, rules: &Rules) -> SquareSet {
        let mobile = rules.grid().select(|square| !self.targets(square).is_empty());
        let (mut domain, mut edge) = (self.starts, self.starts);
        while !edge.is_empty() {
            edge = edge.iter().fold(SquareSet::EMPTY, |next, from| next | self.targets(from)) - domain;
            domain |= edge;
        }
        if (domain & mobile).is_empty() { mobile } else { domain & mobile }
    }

    async fn sample(&self, rules: &Rules, occupancies: &[SquareSet]) -> Mobility {
        let (grid, side) = (rules.grid(), self.piece.side());
        let count = SAMPLES.next_multiple_of(self.domain.len().max(1));
        let mut sum = Mobility::default();
        for (number, (from, occupied)) in placings(&self.domain, occupancies).take(count).enumerate() {
            pause_each_step(number).await;
            let (quiet, attacks) = rules.rough_reach(self.piece, from, &occupied);
            let weight =
                |to| 1.0 + 0.33 * grid.own_rank(side, to).cmp(&grid.own_rank(side, from)) as i32 as f32;
            // A move that only its own destination blocks is counted, as an attack on an occupied square is.
            let free = 1.0 - occupied.len() as f32 / grid.playable().len() as f32;
            sum.quiet += (quiet - occupied).iter().map(weight).sum::<f32>() / free;
            sum.attacks += attacks.iter().map(weight).sum::<f32>();
            for to in attacks.iter() {
                let beside = [(1, 0), (0, 1)].into_iter().filter_map(|step| grid.step(to, step));
                let is_front = |&next: &Square| {
                    let ((ax, ay), (bx, by)) = (grid.offset(from, to), grid.offset(from, next));
                    let oblique = |x: i32, y: i32| x != 0 && y != 0 && x.abs() != y.abs();
                    attacks.contains(next) && oblique(ax, ay) != oblique(bx, by)
                };
                sum.fronts += beside.filter(is_front).count() as f32;
            }
        }
        let count = count as f32;
        Mobility { quiet: sum.quiet / count, attacks: sum.attacks / count, fronts: sum.fronts / count }
    }

    /// The mean number of its moves and attacks on an empty board.
    pub fn open_mobility(&self) -> f32 {
        let total: usize = self.domain.iter().map(|from| self.targets(from).len()).sum();
        total as f32 / self.domain.len().max(1) as f32
    }

    /// For each square, the moves that it takes to get from there into `zone`.
    pub fn distances(&self, zone: SquareSet) -> Vec<Option<usize>> {
        let targets: Vec<_> =
            (0..self.quiet.len()).map(|from| self.targets(Square::from_index(from))).collect();
        let sources = inverse(&targets);
        let mut distances = vec![None; targets.len()];
        let mut queue: VecDeque<_> = zone.iter().map(|square| (square, 0)).collect();
        let mut seen = zone;
        while let Some((square, moves)) = queue.pop_front() {
            distances[square.index()] = Some(moves);
            queue.extend((sources[square.index()] - seen).iter().map(|from| (from, moves + 1)));
            seen |= sources[square.index()];
        }
        distances
    }
}

/// Each of the squares in turn, over and over, with an occupancy that leaves it free.
fn placings(squares: &SquareSet, occupancies: &[SquareSet]) -> impl Iterator<Item = (Square, SquareSet)> {
    let squares: Vec<Square> = squares.iter().collect();
    squares.into_iter().cycle().zip(occupancies.iter().cycle()).map(|(from, &(mut occupied))| {
        occupied.remove(from);
        (from, occupied)
    })
}
