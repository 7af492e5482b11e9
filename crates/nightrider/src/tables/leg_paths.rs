//! The geometry of a term, one route at a time.

use nightrider_betza::{Leg, LegGraph, Modes, Path, Range, Wrap, lame_paths};

use super::budget;
use super::terms::Term;
use crate::board::{Grid, Side, Square, SquareSet};

/// Terms with more routes or legs than this are left to the walker.
const MAX_PATHS: usize = 128;
const MAX_LEGS: usize = 16;

/// The legs of one route, with the vectors of the side that moves.
pub(crate) type LegPath = Vec<Leg>;

pub(crate) fn of(graph: &LegGraph, side: Side) -> Option<Vec<LegPath>> {
    let mut leg_paths = Vec::new();
    let mut open: Vec<(LegPath, u32)> = graph.first.iter().map(|&leg| (Vec::new(), leg)).collect();
    while let Some((mut leg_path, index)) = open.pop() {
        let leg = &graph.legs[index as usize];
        let (dx, dy) = side.turn((leg.dx, leg.dy));
        let curve: Vec<_> = leg.curve.iter().map(|&step| side.turn(step)).collect();
        let wrap =
            if leg.wrap == Wrap::Cylinder && dx == 0 && curve.is_empty() { Wrap::None } else { leg.wrap };
        leg_path.push(Leg { dx, dy, curve, wrap, next: Vec::new(), ..*leg });
        if leg_path.len() > MAX_LEGS || leg_paths.len() + open.len() > MAX_PATHS {
            return None;
        }
        open.extend(leg.next.iter().map(|&next| (leg_path.clone(), next)));
        if leg.next.is_empty() {
            leg_paths.push(leg_path);
        }
    }
    Some(leg_paths)
}

/// The most steps of a leg that starts on `from`.
#[inline]
pub(crate) fn step_limit(range: Range, grid: &Grid, side: Side, from: Square) -> u32 {
    match range {
        Range::Steps(steps) => steps.into(),
        // A wrapped ride is back where it began by then.
        Range::Unlimited | Range::Iso => 2 * grid.area() as u32,
        Range::HalfBoard => {
            (i32::from(grid.ranks() / 2) - 1 - i32::from(grid.own_rank(side, from))).max(1) as u32
        }
    }
}

/// Squares that a final leg reaches in order, each only if those before it are empty.
pub(crate) struct Run<'a> {
    /// What must be empty for any of them to be reached.
    pub gate: &'a [Square],
    /// Where the final leg starts.
    pub start: Square,
    pub squares: &'a [Square],
}

/// Follows leg paths over an empty board.
pub(crate) struct Tracer<'a> {
    grid: &'a Grid,
    side: Side,
    origin: Square,
    gate: Vec<Square>,
    run: Vec<Square>,
}

impl<'a> Tracer<'a> {
    pub fn new(grid: &'a Grid, side: Side) -> Self {
        Tracer { grid, side, origin: Square(0), gate: Vec::new(), run: Vec::new() }
    }

    pub fn runs(&mut self, leg_path: &[Leg], from: Square, visit: &mut impl FnMut(Run)) {
        self.origin = from;
        self.follow(leg_path, from, visit);
    }

    fn follow(&mut self, leg_path: &[Leg], start: Square, visit: &mut impl FnMut(Run)) {
        // Once the budget is spent the game is refused, so the runs that are left need not be found.
        let Some((leg, rest)) = leg_path.split_first().filter(|_| budget::spend(1)) else { return };
        let (grid, gate_before) = (self.grid, self.gate.len());
        let paths = if leg.path == Path::Clear { lame_paths(leg.dx, leg.dy) } else { Vec::new() };
        let mut at = grid.xy(start);
        self.run.clear();
        for step in 0..step_limit(leg.range, grid, self.side, self.origin) {
            let moved =
                |(dx, dy): (i8, i8)| grid.wrapped((at.0 + i32::from(dx), at.1 + i32::from(dy)), leg.wrap);
            let next = moved(
                leg.curve.get(step as usize % leg.curve.len().max(1)).copied().unwrap_or((leg.dx, leg.dy)),
            );
            let Some(square) = grid.playable_at(next).filter(|&square| square != self.origin) else { break };
            if step < leg.skip.into() {
                at = next;
                continue;
            }
            if rest.is_empty() && paths.is_empty() {
                self.run.push(square);
                at = next;
                continue;
            }
            let gate_so_far = self.gate.len();
            let mut any_path = false;
            for path in paths.iter().map(Vec::as_slice).chain(paths.is_empty().then_some(&[][..])) {
                self.gate.truncate(gate_so_far);
                self.gate.extend(path.iter().map_while(|&offset| grid.playable_at(moved(offset))));
                if self.gate.len() < gate_so_far + path.len() {
                    continue;
                }
                any_path = true;
                self.gate.retain(|&passed| passed != self.origin);
                if rest.is_empty() {
                    visit(Run { gate: &self.gate, start, squares: &[square] });
                }
                if !leg.modes.contains(Modes::OVER_OTHER) {
                    self.gate.push(square);
                }
                self.follow(rest, square, visit);
            }
            if !any_path {
                break;
            }
            at = next;
        }
        if rest.is_empty() && !self.run.is_empty() {
            budget::spend(self.run.len() as u32);
            visit(Run { gate: &self.gate, start, squares: &self.run });
        }
        self.gate.truncate(gate_before);
    }
}

/// Whether a leg path has few enough runs to trace from every square.
pub(crate) fn is_traceable(leg_path: &[Leg]) -> bool {
    let earlier = &leg_path[..leg_path.len() - 1];
    let forks = |leg: &&Leg| leg.range != Range::Steps(1) || (leg.path == Path::Clear && is_oblique(leg));
    earlier.iter().filter(forks).count() <= 1
        && earlier.iter().all(|leg| !leg.modes.contains(Modes::OFF_BOARD))
}

pub(crate) fn is_oblique(leg: &Leg) -> bool {
    leg.dx != 0 && leg.dy != 0 && leg.dx.abs() != leg.dy.abs()
}

/// For each square, where the terms could take a piece quietly if the other pieces stood as they need.
/// `None` if a term is beyond tracing.
pub(crate) fn quiet_destinations<'a>(
    grid: &Grid,
    side: Side,
    terms: impl Iterator<Item = &'a Term>,
) -> Option<Vec<SquareSet>> {
    let mut destinations = vec![SquareSet::EMPTY; grid.area()];
    let mut tracer = Tracer::new(grid, side);
    for term in terms.filter(|term| term.is_walkable() && !term.only_captures) {
        for leg_path in term
            .leg_paths(side)
            .filter(|leg_paths| leg_paths.iter().all(|leg_path| is_traceable(leg_path)))?
        {
            let last = &leg_path[leg_path.len() - 1];
            for from in term.from.iter().filter(|_| last.modes.contains(Modes::EMPTY)) {
                tracer.runs(&leg_path, from, &mut |run| {
                    let landings = run.squares.iter().skip(last.hop.is_some().into());
                    landings
                        .filter(|&&to| term.to.contains(to))
                        .for_each(|&to| destinations[from.index()].insert(to));
                });
            }
        }
    }
    Some(destinations)
}
