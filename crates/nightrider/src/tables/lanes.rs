//! Tables for moving all of a side's pieces at once, each of eight directions in a lane of a vector.

use nightrider_betza::Range;

use super::kernels::Lowered;
use super::piece_moves::PieceMoves;
use super::setwise;
use super::setwise::Shift;
use crate::board::{Grid, Kind, KindSet, Square, SquareSet};

pub(crate) const LANES: usize = 8;
/// The widest sets that lanes hold.
pub(crate) const LANE_WORDS: usize = 2;
/// Beyond this many bundles, going piece by piece is quicker.
pub(crate) const MAX_BUNDLES: usize = 8;

/// A word for each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Column(pub [u64; LANES]);

/// A set for each lane, word by word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sets(pub [Column; LANE_WORDS]);

impl Sets {
    fn add(&mut self, lane: usize, squares: &SquareSet) {
        self.0.iter_mut().zip(squares.words()).for_each(|(column, word)| column.0[lane] |= word);
    }
}

/// For each lane, the squares from which a type goes that way.
#[derive(Default)]
pub(crate) struct Member {
    pub sources: Sets,
    pub kind: u8,
}

/// Up to eight directions.
#[derive(Default)]
pub(crate) struct Bundle {
    /// The first is kept in place, since most bundles have no other.
    pub first: Member,
    pub others: Vec<Member>,
    pub deltas: Column,
    /// Full in the lanes that make quiet moves, as `captures` is in those that capture.
    pub quiet: Column,
    pub captures: Column,
}

#[derive(Default)]
pub(crate) struct Leaps {
    pub bundle: Bundle,
    /// Some lane has a gate, or is only for unmoved pieces.
    pub conditional: bool,
    /// From the square that must be empty to the origin, in the lanes that are `gated`.
    pub gates: Column,
    pub gated: Column,
    pub unmoved_only: Column,
}

#[derive(Default)]
pub(crate) struct Rides {
    pub bundle: Bundle,
    /// The squares that a step can end on.
    pub arrivals: Sets,
    /// How often a fill must double again after covering eight steps.
    pub extra_rounds: u32,
    /// For each square, itself and the squares from which a ride would come to it on an empty board.
    pub approaches: Vec<Sets>,
}

#[derive(Default)]
pub(crate) struct Lanes {
    /// The types that they move.
    pub kinds: KindSet,
    pub rides: Vec<Rides>,
    pub leaps: Vec<Leaps>,
}

/// A ride that only the edge or a piece stops.
#[derive(Clone)]
struct Ride {
    step: (i32, i32),
    use_index: u8,
    sources: SquareSet,
}

/// All the moves of a type's kernels, as leaps and rides that share none.
#[derive(Clone)]
pub(crate) struct Directions {
    leaps: Vec<Shift>,
    rides: Vec<Ride>,
}

impl Directions {
    pub(crate) fn new(grid: &Grid, ordinary: &[Lowered], first: &[Lowered]) -> Option<Directions> {
        let (mut rides, mut others) = (Vec::<Ride>::new(), Vec::new());
        for route in ordinary {
            let leg = &route.leg_path[0];
            let is_free = (leg.range, leg.skip, leg.hop) == (Range::Unlimited, 0, None);
            if route.is_straight() && is_free && (*grid.playable() - route.to).is_empty() {
                let step = (leg.dx.into(), leg.dy.into());
                rides.push(Ride { step, use_index: route.good_for.index(), sources: route.from });
            } else {
                others.push(route.clone());
            }
        }
        let leaps = setwise::shifts(grid, &others, first, 3 * LANES)?;
        let overlaps = |index: usize| {
            let Ride { step: (x, y), use_index, .. } = rides[index];
            let is_along = |(dx, dy): (i32, i32)| dx * y == dy * x && dx * x + dy * y > 0;
            let vector = |from: Square, leap: &Shift| {
                let (from, to) = (grid.xy(from), grid.xy(Square(from.0.wrapping_add_signed(leap.delta))));
                (to.0 - from.0, to.1 - from.1)
            };
            let shared = |leap: &Shift| (leap.sources & rides[index].sources).iter();
            rides[..index].iter().any(|other| other.use_index & use_index != 0 && is_along(other.step))
                || (leaps.iter().filter(|leap| leap.use_index & use_index != 0))
                    .any(|leap| shared(leap).any(|from| is_along(vector(from, leap))))
        };
        (!(0..rides.len()).any(overlaps)).then_some(Directions { leaps, rides })
    }

    /// Its captures alone, unless one of them has a gate.
    fn threats(&self) -> Option<Directions> {
        let mut threats = self.clone();
        threats.leaps.retain_mut(|leap| std::mem::replace(&mut leap.use_index, 2) & 2 != 0);
        threats.rides.retain_mut(|ride| std::mem::replace(&mut ride.use_index, 2) & 2 != 0);
        threats.leaps.iter().all(|leap| !leap.conditional).then_some(threats)
    }
}

impl Lanes {
    /// The lanes for these types' moves.
    pub(crate) fn of_moves<'a>(grid: &Grid, types: impl Iterator<Item = &'a PieceMoves>) -> Option<Lanes> {
        let types: Option<Vec<_>> =
            types.map(|piece_moves| Some((piece_moves.kind, piece_moves.directions.clone()?))).collect();
        Lanes::new(grid, &types?)
    }

    /// The lanes for a side's captures, if they can hold every one.
    pub(crate) fn of_threats<'a>(grid: &Grid, types: impl Iterator<Item = &'a PieceMoves>) -> Option<Lanes> {
        let threats = |piece_moves: &PieceMoves| {
            let all_known = piece_moves.walked_reach.is_empty() && piece_moves.check_kernels.is_none();
            Some((piece_moves.kind, piece_moves.directions.as_ref().filter(|_| all_known)?.threats()?))
        };
        let mut lanes = Lanes::new(grid, &types.map(threats).collect::<Option<Vec<_>>>()?)?;
        for rides in &mut lanes.rides {
            rides.find_approaches(grid);
        }
        Some(lanes)
    }

    fn new(grid: &Grid, types: &[(Kind, Directions)]) -> Option<Lanes> {
        let (mut lanes, mut known_leaps, mut known_rides) = (Lanes::default(), Vec::new(), Vec::new());
        for (kind, directions) in types {
            lanes.kinds.insert(*kind);
            for leap in &directions.leaps {
                let key = (leap.delta, leap.gate, leap.use_index, leap.unmoved_only);
                let (leaps, lane) = lane_for(key, &mut known_leaps, &mut lanes.leaps);
                leaps.add(lane, *kind, leap);
            }
            for ride in &directions.rides {
                let (rides, lane) = lane_for((ride.step, ride.use_index), &mut known_rides, &mut lanes.rides);
                rides.add(grid, lane, *kind, ride);
            }
            if lanes.rides.len() + lanes.leaps.len() > MAX_BUNDLES {
                return None;
            }
        }
        Some(lanes)
    }

    /// In the order in which they are swept.
    #[inline(always)]
    pub fn bundle(&self, index: usize) -> &Bundle {
        self.rides
            .get(index)
            .map_or_else(|| &self.leaps[index - self.rides.len()].bundle, |rides| &rides.bundle)
    }
}

/// The lane that moves with this key have, or else the next free one.
fn lane_for<'a, K: PartialEq, T: Default>(
    key: K,
    known: &mut Vec<K>,
    bundles: &'a mut Vec<T>,
) -> (&'a mut T, usize) {
    let index = known.iter().position(|other| *other == key).unwrap_or(known.len());
    if index == known.len() {
        known.push(key);
        bundles.resize_with(known.len().div_ceil(LANES), T::default);
    }
    (&mut bundles[index / LANES], index % LANES)
}

fn full_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

impl Bundle {
    fn add(&mut self, lane: usize, kind: Kind, delta: i64, use_index: u8, sources: &SquareSet) {
        if self.deltas.0 == [0; LANES] {
            self.first.kind = kind.0;
        }
        if self.others.last().unwrap_or(&self.first).kind != kind.0 {
            self.others.push(Member { kind: kind.0, ..Member::default() });
        }
        self.others.last_mut().unwrap_or(&mut self.first).sources.add(lane, sources);
        self.deltas.0[lane] = delta as u64;
        (self.quiet.0[lane], self.captures.0[lane]) =
            (full_if(use_index & 1 != 0), full_if(use_index & 2 != 0));
    }
}

impl Leaps {
    fn add(&mut self, lane: usize, kind: Kind, leap: &Shift) {
        self.bundle.add(lane, kind, leap.delta.into(), leap.use_index, &leap.sources);
        self.conditional |= leap.conditional;
        self.gates.0[lane] = -i64::from(leap.gate.unwrap_or(0)) as u64;
        self.gated.0[lane] = full_if(leap.gate.is_some());
        self.unmoved_only.0[lane] = full_if(leap.unmoved_only);
    }
}

impl Rides {
    fn add(&mut self, grid: &Grid, lane: usize, kind: Kind, ride: &Ride) {
        let (dx, dy) = ride.step;
        self.bundle.add(
            lane,
            kind,
            (dy * i32::from(grid.files()) + dx).into(),
            ride.use_index,
            &ride.sources,
        );
        let arrivals = grid
            .playable()
            .iter()
            .filter_map(|from| grid.playable_at((grid.xy(from).0 + dx, grid.xy(from).1 + dy)));
        self.arrivals.add(lane, &arrivals.collect());
        let steps = |extent: u8, step: i32| {
            (u32::from(extent) - 1).checked_div(step.unsigned_abs()).unwrap_or(u32::MAX)
        };
        let longest = steps(grid.files(), dx).min(steps(grid.ranks(), dy));
        self.extra_rounds = self.extra_rounds.max(longest.div_ceil(8).next_power_of_two().ilog2());
    }

    fn find_approaches(&mut self, grid: &Grid) {
        self.approaches = vec![Sets::default(); grid.area()];
        for lane in 0..LANES {
            let arrives = |to: &usize| self.arrivals.0[to / 64].0[lane] >> (to % 64) & 1 != 0;
            let back = |to: &usize| arrives(to).then(|| to.wrapping_sub(self.bundle.deltas.0[lane] as usize));
            for (target, approaches) in self.approaches.iter_mut().enumerate() {
                for square in std::iter::successors(Some(target), back) {
                    approaches.0[square / 64].0[lane] |= 1 << (square % 64);
                }
            }
        }
    }
}
