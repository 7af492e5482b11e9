//! The offsets at which a term's legs could do something, such as capture, on any board.

use nightrider_betza::{Leg, LegGraph, Modes, Range, Wrap};

use super::terms::Term;
use crate::board::{Grid, Side, Square, SquareSet};

/// Terms with more legs than this are taken to reach everywhere.
const MAX_LEGS: usize = 600;
/// Terms that can leap further than this off the board are taken to reach everywhere too.
const MAX_MARGIN: i32 = 12;
/// The bit of a row that stands for the same file.
const CENTRE: i32 = 64;

/// A set of offsets: a row for each difference of ranks, with a bit for each difference of files.
#[derive(Clone)]
struct Offsets(Vec<u128>);

impl Offsets {
    fn middle(&self) -> i32 {
        self.0.len() as i32 / 2
    }

    #[inline(always)]
    fn contains(&self, (dx, dy): (i32, i32)) -> bool {
        self.0.get((self.middle() + dy) as usize).is_some_and(|row| row >> ((CENTRE + dx) & 127) & 1 != 0)
    }

    /// Adds the offsets of `other`, each moved by a vector.
    fn add(&mut self, other: &Offsets, (dx, dy): (i32, i32)) {
        for (index, row) in self.0.iter_mut().enumerate() {
            let moved = other.0.get((index as i32 - dy) as usize).copied().unwrap_or(0);
            *row |= if dx >= 0 { moved.unbounded_shl(dx as u32) } else { moved.unbounded_shr(-dx as u32) };
        }
    }

    /// Adds every offset that joined edges make the same as a member.
    fn repeat(&mut self, grid: &Grid, wrap: Wrap) {
        let periods = [(Wrap::Cylinder, (grid.files().into(), 0)), (Wrap::Torus, (0, grid.ranks().into()))];
        for (_, (dx, dy)) in periods.into_iter().filter(|&(least, _)| wrap >= least) {
            for times in [1, 2, 4, 8, 16, 32, 64].into_iter().flat_map(|times| [times, -times]) {
                self.add(&self.clone(), (dx * times, dy * times));
            }
        }
    }
}

/// For each leg of a term, the offsets from its start at which it or a later leg could stop with one of some modes.
/// They are in White's vectors.
pub(crate) struct LegOffsets {
    legs: Vec<Option<Offsets>>,
    first: Offsets,
}

impl LegOffsets {
    /// `None` if the term could do so anywhere.
    pub fn new(grid: &Grid, term: &Term, modes: Modes) -> Option<LegOffsets> {
        let graph = term.graph().filter(|graph| graph.legs.len() <= MAX_LEGS && !term.chain)?;
        let leaves = |leg: &Leg| leg.modes.contains(Modes::OFF_BOARD);
        let mut margin = 0;
        for leg in &graph.legs {
            let borrows = leg.modes.contains(Modes::LEND) && leg.next.is_empty() && modes != Modes::LEND;
            if borrows || (leaves(leg) && leg.next.iter().any(|&next| leaves(&graph.legs[next as usize]))) {
                return None;
            }
            let steps = leg.curve.iter().copied().chain([(leg.dx, leg.dy)]).filter(|_| leaves(leg));
            margin =
                steps.fold(margin, |most, (dx, dy)| most.max(i32::from(dx).abs()).max(i32::from(dy).abs()));
        }
        let nothing = (margin <= MAX_MARGIN)
            .then(|| Offsets(vec![0; 2 * (usize::from(grid.ranks()) + margin as usize) - 1]))?;
        let mut offsets = LegOffsets { legs: vec![None; graph.legs.len()], first: nothing };
        offsets.first = offsets.of_legs(grid, graph, &graph.first, modes, 0)?;
        Some(offsets)
    }

    /// Works these legs out, and joins their offsets. Only a cycle leads deeper than there are legs.
    fn of_legs(
        &mut self,
        grid: &Grid,
        graph: &LegGraph,
        legs: &[u32],
        modes: Modes,
        depth: usize,
    ) -> Option<Offsets> {
        let mut all = (depth <= graph.legs.len()).then(|| self.first.clone())?;
        for index in legs.iter().map(|&index| index as usize) {
            if self.legs[index].is_none() {
                let leg = &graph.legs[index];
                let mut from_stop = self.of_legs(grid, graph, &leg.next, modes, depth + 1)?;
                let middle = from_stop.middle() as usize;
                from_stop.0[middle] |= u128::from(leg.modes.intersects(modes)) << CENTRE;
                from_stop.repeat(grid, leg.wrap);
                let mut from_start = self.first.clone();
                stops(grid, leg).for_each(|stop| from_start.add(&from_stop, stop));
                from_start.repeat(grid, leg.wrap);
                self.legs[index] = Some(from_start);
            }
            all.add(self.legs[index].as_ref()?, (0, 0));
        }
        Some(all)
    }

    /// Whether a leg, or with `None` the whole term, might get to `offset` for a piece that faces as `side` does.
    #[inline(always)]
    pub fn include(&self, leg: Option<u32>, side: Side, (dx, dy): (i32, i32)) -> bool {
        let (dx, dy) = side.turn((dx as i8, dy as i8));
        let offsets = leg.map_or(Some(&self.first), |leg| self.legs[leg as usize].as_ref());
        offsets.is_none_or(|offsets| offsets.contains((dx.into(), dy.into())))
    }
}

/// Where a leg could stop, from its start.
fn stops(grid: &Grid, leg: &Leg) -> impl Iterator<Item = (i32, i32)> {
    let (files, ranks) = (i32::from(grid.files()), i32::from(grid.ranks()));
    let limit = if let Range::Steps(steps) = leg.range { steps.into() } else { 2 * grid.area() };
    let stops = (0..limit).scan((0, 0), |at, step| {
        let (dx, dy) = leg.curve.get(step % leg.curve.len().max(1)).copied().unwrap_or((leg.dx, leg.dy));
        *at = grid.wrapped((at.0 + i32::from(dx), at.1 + i32::from(dy)), leg.wrap);
        Some(*at)
    });
    stops.take_while(move |(x, y)| x.abs() < files + 2 * MAX_MARGIN && y.abs() < ranks + 2 * MAX_MARGIN)
}

/// The offsets at which some terms of one side could capture or lend, whatever stands on the board.
#[derive(Clone, Default)]
pub(crate) struct ReachableOffsets {
    everywhere: bool,
    offsets: Vec<(i32, i32)>,
}

impl ReachableOffsets {
    pub const EVERYWHERE: ReachableOffsets = ReachableOffsets { everywhere: true, offsets: Vec::new() };

    pub fn new<'a>(
        grid: &Grid,
        side: Side,
        terms: impl Iterator<Item = &'a Term>,
        modes: Modes,
    ) -> ReachableOffsets {
        let terms = terms.filter(|term| term.modes().intersects(modes | Modes::LEND));
        match terms.map(|term| LegOffsets::new(grid, term, modes)).collect::<Option<Vec<_>>>() {
            None => ReachableOffsets::EVERYWHERE,
            Some(offsets) if offsets.is_empty() => ReachableOffsets::default(),
            Some(offsets) => {
                let (files, ranks) = (i32::from(grid.files()), i32::from(grid.ranks()));
                let all = (1 - ranks..ranks).flat_map(|dy| (1 - files..files).map(move |dx| (dx, dy)));
                let offsets =
                    all.filter(|&offset| offsets.iter().any(|offsets| offsets.include(None, side, offset)));
                ReachableOffsets { everywhere: false, offsets: offsets.collect() }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.everywhere && self.offsets.is_empty()
    }

    /// The squares from which `target` might be hit.
    pub fn sources(&self, grid: &Grid, target: Square) -> SquareSet {
        self.around(grid, target, -1)
    }

    /// The squares that might be hit from `source`.
    pub fn targets(&self, grid: &Grid, source: Square) -> SquareSet {
        self.around(grid, source, 1)
    }

    fn around(&self, grid: &Grid, square: Square, sign: i32) -> SquareSet {
        if self.everywhere {
            return *grid.playable();
        }
        let (x, y) = grid.xy(square);
        self.offsets.iter().filter_map(|(dx, dy)| grid.playable_at((x + sign * dx, y + sign * dy))).collect()
    }
}
