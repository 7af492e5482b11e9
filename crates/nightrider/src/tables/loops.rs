//! One side's types, sorted by the loop that finds their moves. Each loop then runs with no choice left to make.

use super::kernels::{Beyond, Gated, Kernels, Rays, Use};
use super::lanes::{LANE_WORDS, Lanes};
use super::piece_moves::PieceMoves;
use super::rays::slide;
use super::set_table::{SetTable, SetTableBuilder};
use super::setwise::Shift;
use crate::board::{Bits, Grid, Kind, KindSet, SquareSet};

/// The most squares of a line whose contents matter, if its rides are to be looked up.
const LOOKUP_BITS: u32 = 6;
/// A square's row in a lookup table: for each of two lines, its mask and then its rides.
pub(crate) const LOOKUP_HALF: usize = 1 + (1 << LOOKUP_BITS);

/// Some of a type's moves, all of which capture as they move.
pub(crate) struct Part {
    pub kind: Kind,
    pub table: SetTable,
}

pub(crate) struct MoveLoops {
    /// Types whose pieces may promote from these squares.
    pub promotion_sources: Vec<(Kind, SquareSet)>,
    /// Types whose pieces may need more than kernels wherever they stand.
    pub slow_types: Vec<Kind>,
    /// Types whose unmoved pieces need more than kernels, for their first moves.
    pub first_movers: Vec<Kind>,
    /// By type, the moves of a royal that only leaps.
    pub royal_leaps: Vec<Option<RoyalLeaps>>,
    pub loops: Loops,
    /// The lanes for the types that they suit, and the loops for any others but a royal that must stay out of check.
    pub swept: Option<(Lanes, Option<Loops>)>,
    /// The lanes for all that the side attacks.
    pub threats: Option<Lanes>,
}

pub(crate) struct RoyalLeaps {
    pub always: SetTable,
    /// The quiet leaps that it has while it is unmoved and not in check.
    pub first: Option<SetTable>,
}

#[derive(Default)]
pub(crate) struct Loops {
    pub setwise: Vec<(Kind, Vec<Shift>)>,
    /// A set for each square.
    pub leaps: Vec<Part>,
    /// Two rays for each square.
    pub lines: Vec<Part>,
    /// Four rays for each square.
    pub crosses: Vec<Part>,
    /// Crosses whose rides are looked up by their blockers.
    pub lookups: Vec<Part>,
    /// Types that only make lame leaps.
    pub lame: Vec<(Kind, Gated)>,
    /// Types that need the general kernel.
    pub mixed: Vec<Kind>,
}

/// Joins pairs of lines, once for all the types and sides that ride along them.
pub(crate) struct Joiner<'a> {
    pub grid: &'a Grid,
    pub words: usize,
    /// The processor can gather a line's blockers in one instruction.
    pub gathers: bool,
    /// Types that suit a sweep are given to one.
    pub sweeps: bool,
    pub joined: Vec<([SetTable; 2], SetTable, bool)>,
}

impl MoveLoops {
    /// `royals` are the royal types, which must stay out of check if the game `enforces_check`.
    pub fn new(
        types: &[&PieceMoves],
        joiner: &mut Joiner,
        royals: &KindSet,
        enforces_check: bool,
    ) -> MoveLoops {
        let (grid, types) = (joiner.grid, || types.iter().copied());
        let promotion_sources = types().filter(|piece_moves| !piece_moves.promotion_sources.is_empty());
        let unguarded = types().filter(|piece_moves| !(royals.contains(piece_moves.kind) && enforces_check));
        // A piece that may promote is handled by itself, so lanes do little for a type that mostly may.
        let (swept, others): (Vec<_>, Vec<_>) = unguarded.partition(|piece_moves| {
            piece_moves.directions.is_some()
                && piece_moves.spared.is_empty()
                && 2 * piece_moves.promotion_sources.len() < grid.area()
        });
        let lanes = (joiner.words <= LANE_WORDS && joiner.sweeps)
            .then(|| Lanes::of_moves(grid, swept.into_iter()))
            .flatten();
        MoveLoops {
            promotion_sources: promotion_sources
                .map(|piece_moves| (piece_moves.kind, piece_moves.promotion_sources))
                .collect(),
            slow_types: types()
                .filter(|piece_moves| piece_moves.needs_slow_path)
                .map(|piece_moves| piece_moves.kind)
                .collect(),
            first_movers: types()
                .filter(|piece_moves| piece_moves.needs_marks)
                .map(|piece_moves| piece_moves.kind)
                .collect(),
            royal_leaps: types()
                .map(|piece_moves| {
                    royals.contains(piece_moves.kind).then(|| RoyalLeaps::of(piece_moves, grid))?
                })
                .collect(),
            loops: Loops::new(types(), joiner),
            swept: lanes
                .map(|lanes| (lanes, (!others.is_empty()).then(|| Loops::new(others.into_iter(), joiner)))),
            threats: Lanes::of_threats(grid, types()),
        }
    }
}

impl RoyalLeaps {
    fn of(piece_moves: &PieceMoves, grid: &Grid) -> Option<RoyalLeaps> {
        let fits = piece_moves.spared.is_empty()
            && !piece_moves.needs_slow_path
            && [Some(&piece_moves.kernels), piece_moves.first_kernels.as_ref()]
                .into_iter()
                .flatten()
                .all(Kernels::only_leaps)
            && is_uniform(piece_moves, grid);
        fits.then(|| RoyalLeaps {
            always: piece_moves.kernels.quiet_leaps.clone(),
            first: piece_moves.first_kernels.as_ref().map(|first| first.quiet_leaps.clone()),
        })
    }
}

impl Loops {
    fn new<'a>(types: impl Iterator<Item = &'a PieceMoves>, joiner: &mut Joiner) -> Loops {
        let mut loops = Loops::default();
        for piece_moves in types {
            let (kind, kernels) = (piece_moves.kind, &piece_moves.kernels);
            let uniform = piece_moves.spared.is_empty() && is_uniform(piece_moves, joiner.grid);
            if !piece_moves.shifts.is_empty() && piece_moves.spared.is_empty() {
                loops.setwise.push((kind, piece_moves.shifts.clone()));
            } else if uniform {
                if !kernels.quiet_leaps.is_blank() {
                    loops.leaps.push(Part { kind, table: kernels.quiet_leaps.clone() });
                }
                for lines in kernels.slides.chunks(if joiner.words <= 4 { 2 } else { 1 }) {
                    match lines {
                        [first, second] => match joiner.join(first, second) {
                            (table, true) => loops.lookups.push(Part { kind, table }),
                            (table, false) => loops.crosses.push(Part { kind, table }),
                        },
                        _ => loops.lines.push(Part { kind, table: lines[0].table.clone() }),
                    }
                }
            } else if let [gated] = &kernels.gated[..]
                && (gated.beyond, gated.good_for, piece_moves.has_capture_limits)
                    == (Beyond::Leaps, Use::BOTH, false)
                && kernels.slides.len() + kernels.hops.len() == 0
                && [&kernels.quiet_leaps, &kernels.capture_leaps].iter().all(|leaps| leaps.is_blank())
            {
                loops.lame.push((kind, gated.clone()));
            } else {
                loops.mixed.push(kind);
            }
        }
        if !joiner.gathers {
            // They keep their place, so that moves come in the same order on every processor.
            loops.crosses.splice(..0, loops.lookups.drain(..));
        }
        loops
    }
}

/// Whether the type only leaps and slides, captures as it moves, and reaches no square in two ways.
fn is_uniform(piece_moves: &PieceMoves, grid: &Grid) -> bool {
    let kernels = &piece_moves.kernels;
    let width = kernels.quiet_leaps.words().len() / grid.area();
    let disjoint = |from: usize, word: usize| {
        let rays = kernels
            .slides
            .iter()
            .flat_map(|rays| [0, 1].map(|slot| rays.table.words()[(2 * from + slot) * width + word]));
        let leaps = kernels.quiet_leaps.words()[from * width + word];
        rays.into_iter().try_fold(leaps, |seen, ray| (seen & ray == 0).then_some(seen | ray)).is_some()
    };
    kernels.quiet_leaps.same(&kernels.capture_leaps)
        && kernels.hops.is_empty()
        && kernels.gated.is_empty()
        && kernels.slides.iter().all(|rays| rays.good_for == Use::BOTH && rays.landing == *grid.playable())
        && (kernels.slides.is_empty()
            || (0..grid.area()).all(|from| (0..width).all(|word| disjoint(from, word))))
}

impl Joiner<'_> {
    /// The table of two lines, and whether they can be looked up. Then it is a lookup table, if the processor gathers.
    fn join(&mut self, first: &Rays, second: &Rays) -> (SetTable, bool) {
        let lines = [first.table.clone(), second.table.clone()];
        let known = self.joined.iter().find(|(pair, ..)| pair[0].same(&lines[0]) && pair[1].same(&lines[1]));
        if let Some((_, table, lookup)) = known {
            return (table.clone(), *lookup);
        }
        let lookup = (self.words == 1).then(|| self.lookup_table(&lines)).flatten();
        let is_lookup = lookup.is_some();
        let table = lookup.filter(|_| self.gathers).unwrap_or_else(|| {
            let mut table = SetTableBuilder::new(self.words, 0);
            for from in 0..self.grid.area() {
                lines.iter().for_each(|line| (0..2).for_each(|slot| table.push(&line.set(2 * from + slot))));
            }
            table.finish()
        });
        self.joined.push((lines, table.clone(), is_lookup));
        (table, is_lookup)
    }

    /// The rides along two lines, for each square and each way of blocking them. The blockers under a line's mask are
    /// gathered into a number, which indexes the row:
    ///
    /// ```text
    /// occupied    x . x R . x . x
    /// mask        . 1 1 . 1 1 1 .    gathers 0 1 0 1 0
    /// ride        . . 1 . 1 1 . .
    /// ```
    fn lookup_table(&self, lines: &[SetTable; 2]) -> Option<SetTable> {
        let mut words = Vec::with_capacity(2 * LOOKUP_HALF * self.grid.area());
        for (from, line) in self.grid.squares().flat_map(|from| lines.iter().map(move |line| (from, line))) {
            // The last square of a ray blocks nothing.
            let [down, up]: [u64; 2] = u64::load_row(line.words(), from.index());
            let mask = Some(down.without_lowest() | (up & !u64::only(up.highest())))
                .filter(|mask| mask.count() <= LOOKUP_BITS)?;
            words.push(mask);
            let mut blockers = 0;
            for _ in 1..LOOKUP_HALF {
                words.push(slide(line.words(), from, blockers));
                blockers = blockers.wrapping_sub(mask) & mask;
            }
        }
        Some(SetTable::of_single_words(words))
    }
}
