//! Lowers terms to the tables that the kernels read, where their shape allows.

use std::collections::HashMap;
use std::sync::Arc;

use nightrider_betza::{Leg, Modes, Passing, Path, Range, Wrap};

use super::leg_paths::{LegPath, Tracer, is_oblique, is_traceable};
use super::set_table::{SetTable, SetTableBuilder, Starts};
use super::terms::{CAPTURING, Term};
use crate::board::{BySide, Grid, Side, Square, SquareSet};

/// Once the tables are this large, further terms are left to the walker.
const TABLE_BUDGET: usize = 40 << 20;
/// Once this many runs have been traced, further terms are left to the walker too. That bounds the time to load.
const RUN_BUDGET: usize = 3_000_000;

/// What a kernel's squares are good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Use {
    pub quiet: bool,
    pub capture: bool,
}

impl Use {
    pub const BOTH: Use = Use { quiet: true, capture: true };

    /// 1 for quiet moves, 2 for captures, 3 for both.
    pub fn index(self) -> u8 {
        u8::from(self.quiet) + 2 * u8::from(self.capture)
    }
}

/// A ride toward lower squares and one toward higher squares, as a row of two sets for each square.
#[derive(Clone)]
pub(crate) struct Rays {
    pub table: SetTable,
    pub good_for: Use,
    /// A blocker outside the zone still blocks, so the rays are whole and only the landings are masked.
    pub landing: SquareSet,
}

#[derive(Clone)]
pub(crate) struct Hops {
    pub rays: Rays,
    pub lands_adjacent: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beyond {
    Leaps,
    RayUp,
    RayDown,
}

/// For each square, rows of a gate that must be empty and the squares beyond it.
#[derive(Clone)]
pub(crate) struct Gated {
    pub starts: Starts,
    pub rows: SetTable,
    pub beyond: Beyond,
    pub good_for: Use,
    pub landing: SquareSet,
}

#[derive(Clone)]
pub(crate) struct Kernels {
    pub quiet_leaps: SetTable,
    pub capture_leaps: SetTable,
    pub slides: Vec<Rays>,
    pub hops: Vec<Hops>,
    pub gated: Arc<[Gated]>,
}

impl Kernels {
    pub fn only_leaps(&self) -> bool {
        self.slides.is_empty() && self.hops.is_empty() && self.gated.is_empty()
    }

    /// Every square that a move from `from` could end on.
    pub fn span(&self, from: Square) -> SquareSet {
        let mut span = self.quiet_leaps.set(from.index()) | self.capture_leaps.set(from.index());
        for rays in self.slides.iter().chain(self.hops.iter().map(|hops| &hops.rays)) {
            span |= rays.table.set(2 * from.index()) | rays.table.set(2 * from.index() + 1);
        }
        for gated in self.gated.iter() {
            gated.starts.of(from).for_each(|row| span |= gated.rows.set(2 * row + 1));
        }
        span
    }
}

/// One route that a kernel can make, with all that tells its table from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Lowered {
    pub leg_path: LegPath,
    pub good_for: Use,
    pub from: SquareSet,
    pub to: SquareSet,
    /// Only a `*` range depends on the side, once the vectors are turned.
    pub side: Side,
}

impl Lowered {
    pub fn is_straight(&self) -> bool {
        matches!(&self.leg_path[..], [leg] if is_straight(leg) && leg.range != Range::Steps(1))
    }

    fn is_upward(&self) -> bool {
        (self.leg_path[0].dy, self.leg_path[0].dx) > (0, 0)
    }

    /// Rays that can share a row.
    fn class(&self) -> (Use, SquareSet, Option<bool>) {
        (self.good_for, self.to, self.leg_path[0].hop.map(|hop| hop.lands_adjacent))
    }
}

fn is_straight(leg: &Leg) -> bool {
    leg.curve.is_empty() && (leg.path, leg.wrap) == (Path::Any, Wrap::None)
}

/// The routes of a term, or why kernels cannot make them all. `captures` is the mode that counts as a capture.
pub(crate) fn lower(
    term: &Term,
    grid: &Grid,
    side: Side,
    captures: Modes,
) -> Result<Vec<Lowered>, &'static str> {
    let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
    require(!term.chain, "it captures in a chain")?;
    require(!term.needs_safe_path, "a royal may not cross attacked squares with it")?;
    require(!term.imitates(), "it imitates the piece that moved last")?;
    require(term.graph().is_some(), "it passes, or leaps to any square")?;
    require(!term.modes().contains(Modes::LEND), "it lends or borrows moves")?;
    let lower_path = |mut leg_path: LegPath| {
        let (last, earlier) = leg_path.split_last().ok_or("it has no leg")?;
        let passes_anything = Modes::EMPTY | Modes::OVER_OTHER | Modes::OVER_FRIEND;
        let passable = |leg: &Leg| {
            leg.modes == Modes::EMPTY || (leg.modes == passes_anything && leg.range == Range::Steps(1))
        };
        let regular = |leg: &Leg| {
            let one_way = leg.path == Path::Any || (leg.curve.is_empty() && leg.skip == 0);
            let forks = leg.path == Path::Clear && is_oblique(leg) && leg.range != Range::Steps(1);
            leg.path != Path::Blocked && one_way && !forks
        };
        let hop_fits = last.hop.is_none_or(|hop| {
            let rides = last.range != Range::Steps(1);
            earlier.is_empty() && !hop.screen_adjacent && is_straight(last) && last.skip == 0 && rides
        });
        require(leg_path.iter().all(|leg| !leg.unload), "it moves another piece")?;
        require(earlier.iter().all(|leg| !leg.modes.intersects(CAPTURING)), "it captures on the way")?;
        require(earlier.iter().all(passable), "it needs a piece on the way, or leaves the board")?;
        require(!term.unmoved_only || !last.modes.intersects(CAPTURING), "it captures as a first move")?;
        require((Modes::EMPTY | Modes::EN_PASSANT | captures).contains(last.modes), "it picks its victims")?;
        require(
            leg_path.iter().all(|leg| leg.range != Range::Iso),
            "a leg must be as long as an earlier one",
        )?;
        require(leg_path.iter().all(regular), "it has to jump, or has a choice of lame paths")?;
        require(hop_fits, "its hop is not a straight ride over one screen")?;
        require(is_traceable(&leg_path), "it slides or forks more than once before its last leg")?;
        require(earlier.is_empty() || never_returns(&leg_path, grid), "its route can turn back")?;
        let good_for =
            Use { quiet: last.modes.contains(Modes::EMPTY), capture: last.modes.intersects(captures) };
        let last = leg_path.last_mut().ok_or("it has no leg")?;
        (last.modes, last.passing) = (Modes::empty(), Passing::Silent);
        let side = if leg_path.iter().any(|leg| leg.range == Range::HalfBoard) { side } else { Side::White };
        Ok::<_, &str>(Lowered { leg_path, good_for, from: term.from, to: term.to, side })
    };
    let leg_paths = term.leg_paths(side).ok_or("it has too many routes to list")?;
    let mut lowered = leg_paths.into_iter().map(lower_path).collect::<Result<Vec<_>, _>>()?;
    lowered.retain(|route| route.good_for.quiet || route.good_for.capture);
    Ok(lowered)
}

/// Whether a route of several legs keeps moving away, so that it cannot meet its own start.
fn never_returns(leg_path: &[Leg], grid: &Grid) -> bool {
    let vector = |leg: &Leg| (f32::from(leg.dx), f32::from(leg.dy));
    let normalised = |(x, y): (f32, f32)| (x / x.hypot(y), y / x.hypot(y));
    let (first, last) = (normalised(vector(&leg_path[0])), normalised(vector(&leg_path[leg_path.len() - 1])));
    let outward = |leg: &Leg| vector(leg).0 * (first.0 + last.0) + vector(leg).1 * (first.1 + last.1) > 0.01;
    let extent =
        |of: fn(&Leg) -> i8| leg_path.iter().map(|leg| u32::from(of(leg).unsigned_abs())).sum::<u32>();
    let short = leg_path.iter().all(|leg| leg.range == Range::Steps(1))
        && extent(|leg| leg.dx) < grid.files().into()
        && extent(|leg| leg.dy) < grid.ranks().into();
    leg_path.iter().all(|leg| leg.curve.is_empty() && outward(leg) && (short || leg.wrap == Wrap::None))
}

/// The leaps and gated rows of a set of routes.
type Scattered = (SetTable, SetTable, Arc<[Gated]>);

/// Builds tables, and shares them between the types and sides that have the same geometry.
pub(crate) struct KernelBuilder<'a> {
    grid: &'a Grid,
    width: usize,
    blank: SetTable,
    rays: HashMap<[Option<Lowered>; 2], SetTable>,
    scattered: HashMap<Vec<Lowered>, Scattered>,
    pub bytes: usize,
    runs: usize,
}

impl<'a> KernelBuilder<'a> {
    pub fn new(grid: &'a Grid, width: usize) -> Self {
        let blank = SetTableBuilder::new(width, grid.area()).finish();
        KernelBuilder {
            grid,
            width,
            blank,
            rays: HashMap::new(),
            scattered: HashMap::new(),
            bytes: 0,
            runs: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.bytes < TABLE_BUDGET && self.runs < RUN_BUDGET
    }

    pub fn build(&mut self, routes: &[Lowered]) -> Kernels {
        let mut routes = routes.to_vec();
        routes.sort_by_cached_key(|route| {
            route.leg_path.iter().map(|leg| (leg.dx, leg.dy)).collect::<Vec<_>>()
        });
        routes.dedup();
        let (mut straight, scattered): (Vec<_>, Vec<_>) = routes.into_iter().partition(Lowered::is_straight);
        let (quiet_leaps, capture_leaps, gated) = self.scattered(scattered);
        let mut kernels = Kernels { quiet_leaps, capture_leaps, slides: Vec::new(), hops: Vec::new(), gated };
        while let Some(route) = straight.pop() {
            // The first in order is the opposite ray where there is one, and such pairs recur most.
            let mate = straight
                .iter()
                .position(|o| o.class() == route.class() && o.is_upward() != route.is_upward());
            let (good_for, landing, hop) = route.class();
            let mut pair = [mate.map(|index| straight.remove(index)), None];
            let slot = usize::from(route.is_upward());
            pair.swap(0, 1 - slot);
            pair[slot] = Some(route);
            let rays = Rays { table: self.ray_table(pair), good_for, landing };
            match hop {
                None => kernels.slides.push(rays),
                Some(lands_adjacent) => kernels.hops.push(Hops { rays, lands_adjacent }),
            }
        }
        kernels
    }

    fn ray_table(&mut self, mut pair: [Option<Lowered>; 2]) -> SetTable {
        for route in pair.iter_mut().flatten() {
            (route.good_for, route.to, route.leg_path[0].hop) = (Use::BOTH, SquareSet::EMPTY, None);
        }
        let table = self.rays.entry(pair).or_insert_with_key(|pair| {
            let mut table = SetTableBuilder::new(self.width, 2 * self.grid.area());
            for (slot, route) in pair.iter().enumerate() {
                let Some(route) = route else { continue };
                let mut tracer = Tracer::new(self.grid, route.side);
                for from in route.from.iter() {
                    tracer.runs(&route.leg_path, from, &mut |run| {
                        self.runs += run.squares.len() / 2;
                        run.squares.iter().for_each(|&square| table.insert(2 * from.index() + slot, square));
                    });
                }
            }
            let table = table.finish();
            self.bytes += table.bytes();
            table
        });
        table.clone()
    }

    fn scattered(&mut self, routes: Vec<Lowered>) -> Scattered {
        if routes.is_empty() {
            return (self.blank.clone(), self.blank.clone(), Arc::new([]));
        }
        if let Some(known) = self.scattered.get(&routes) {
            return known.clone();
        }
        let area = self.grid.area();
        let mut leaps = [(); 2].map(|()| SetTableBuilder::new(self.width, area));
        let mut lists: Vec<GatedBuilder> = Vec::new();
        let mut tracers = BySide::new(|side| Tracer::new(self.grid, side));
        for from in self.grid.squares() {
            for route in routes.iter().filter(|route| route.from.contains(from)) {
                tracers[route.side].runs(&route.leg_path, from, &mut |run| {
                    self.runs += 1;
                    if let ([], &[to]) = (run.gate, run.squares) {
                        let uses = [route.good_for.quiet, route.good_for.capture];
                        for (table, _) in
                            leaps.iter_mut().zip(uses).filter(|&(_, on)| on && route.to.contains(to))
                        {
                            table.insert(from.index(), to);
                        }
                        return;
                    }
                    let mut gate: SquareSet = run.gate.iter().copied().collect();
                    for (beyond, segment) in segments(run.squares) {
                        self.runs += 4;
                        let class = (beyond, route.good_for, route.to);
                        let known = lists.iter().position(|list| list.class == class);
                        let index = known.unwrap_or_else(|| {
                            lists.push(GatedBuilder::new(class, self.width, from));
                            lists.len() - 1
                        });
                        let squares = segment.iter().copied().collect();
                        lists[index].add(gate, squares);
                        gate |= squares;
                    }
                });
            }
            lists.iter_mut().for_each(GatedBuilder::close_square);
        }
        let alike = leaps[0] == leaps[1];
        let [quiet, captures] = leaps;
        let quiet = quiet.finish();
        let captures = if alike { quiet.clone() } else { captures.finish() };
        let gated: Arc<[Gated]> = lists.into_iter().map(GatedBuilder::finish).collect();
        self.bytes += quiet.bytes() * (2 - usize::from(alike));
        self.bytes += gated.iter().map(|gated| gated.rows.bytes()).sum::<usize>();
        self.scattered.entry(routes).or_insert((quiet, captures, gated)).clone()
    }
}

/// Splits a wrapped or curved run into stretches whose squares are in bit order.
fn segments(mut run: &[Square]) -> impl Iterator<Item = (Beyond, &[Square])> {
    std::iter::from_fn(move || {
        let (beyond, length) = match *run {
            [] => return None,
            [_] => (Beyond::Leaps, 1),
            [first, second, ..] => {
                let length =
                    1 + run.windows(2).take_while(|pair| pair[0].cmp(&pair[1]) == first.cmp(&second)).count();
                (if first < second { Beyond::RayUp } else { Beyond::RayDown }, length)
            }
        };
        let segment;
        (segment, run) = run.split_at(length);
        Some((beyond, segment))
    })
}

struct GatedBuilder {
    class: (Beyond, Use, SquareSet),
    starts: Starts,
    rows: SetTableBuilder,
    /// The rows of the square that is being traced.
    open: Vec<(SquareSet, SquareSet)>,
}

impl GatedBuilder {
    fn new(class: (Beyond, Use, SquareSet), width: usize, first_square: Square) -> Self {
        let mut starts = Starts::default();
        (0..first_square.index()).for_each(|_| starts.close(0));
        GatedBuilder { class, starts, rows: SetTableBuilder::new(width, 0), open: Vec::new() }
    }

    fn add(&mut self, gate: SquareSet, mut squares: SquareSet) {
        let leaps = self.class.0 == Beyond::Leaps;
        if leaps {
            squares &= self.class.2;
        }
        match self.open.iter_mut().find(|row| leaps && row.0 == gate) {
            Some(row) => row.1 |= squares,
            None if squares.is_empty() => {}
            None => self.open.push((gate, squares)),
        }
    }

    fn close_square(&mut self) {
        for (gate, squares) in self.open.drain(..) {
            self.rows.push(&gate);
            self.rows.push(&squares);
        }
        self.starts.close(self.rows.sets() / 2);
    }

    fn finish(self) -> Gated {
        let (beyond, good_for, landing) = self.class;
        Gated { starts: self.starts, rows: self.rows.finish(), beyond, good_for, landing }
    }
}
