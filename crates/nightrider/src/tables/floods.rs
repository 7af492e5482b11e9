//! Terms whose many routes only cross empty squares. Their legs are followed for all routes at once, as sets.

use super::budget;
use nightrider_betza::{Leg, Modes, Path, Range, Wrap};
use smallvec::SmallVec;

use super::terms::Term;
use crate::board::{Bits, Grid, Side, Square, SquareSet};

/// The legs that are waiting are the bits of a number.
const MAX_LEGS: usize = u128::BITS as usize;

struct Stage {
    delta: i16,
    /// The squares from which a step stays on the board.
    sources: SquareSet,
    steps: u8,
    modes: Modes,
    next: u128,
}

/// A term's legs as stages. Each stage shifts the set of all squares that routes have come to, here for `aW`:
///
/// ```text
/// . . . .      . 1 . .      2 . 2 .
/// . A x .  ->  1 A x .  ->  . 2 x .
/// . . . .      . 1 . .      2 . 2 .
/// ```
pub(crate) struct Flood {
    /// In the order in which routes first come to them.
    stages: Vec<Stage>,
    first: u128,
    from: SquareSet,
    to: SquareSet,
}

impl Flood {
    pub(crate) fn new(grid: &Grid, side: Side, term: &Term) -> Option<Flood> {
        let graph = term.graph().filter(|graph| {
            graph.legs.len() <= MAX_LEGS && !(term.chain || term.needs_safe_path || term.unmoved_only)
        })?;
        let mut order = graph.first.clone();
        let mut stages = Vec::new();
        while let Some(leg) = order.get(stages.len()).map(|&index| &graph.legs[index as usize]) {
            let mut next = 0;
            for index in &leg.next {
                let place = order.iter().position(|known| known == index).unwrap_or(order.len());
                order.extend((place == order.len()).then_some(index));
                next |= 1_u128.checked_shl(place as u32)?;
            }
            stages.push(Stage::new(grid, side, leg, next)?);
        }
        let first = !u128::MAX.unbounded_shl(graph.first.len() as u32);
        Some(Flood { stages, first, from: term.from, to: term.to })
    }

    /// Where the routes from `origin` end quietly, and where they end on `prey`. `empty` includes the origin.
    #[inline(always)]
    pub fn ends<B: Bits>(&self, origin: Square, empty: B, prey: B) -> (B, B) {
        let (mut quiet, mut captures, mut shifts) = (B::EMPTY, B::EMPTY, 0);
        // For each stage, the squares that routes enter it from, and those of them that have been followed.
        let mut starts: SmallVec<[B; 2], 32> = smallvec::from_elem([B::EMPTY; 2], self.stages.len());
        let mut waiting = self.first.when(self.from.contains(origin));
        waiting.squares().for_each(|stage| starts[stage.index()][0] = B::only(origin));
        while waiting.any() {
            let index = waiting.lowest().index();
            let (stage, [entered, followed]) = (&self.stages[index], starts[index]);
            (waiting, starts[index][1]) = (waiting.without_lowest(), entered);
            let (mut front, mut reached) = (entered & !followed, B::EMPTY);
            for _ in 0..stage.steps {
                front = (front & B::of(&stage.sources)).shifted(stage.delta);
                (reached, shifts) = (reached | front, shifts + 1);
                front &= empty;
                if front.is_empty() {
                    break;
                }
            }
            let stops = reached & empty.when(stage.modes.contains(Modes::EMPTY));
            if stage.next == 0 {
                quiet |= stops;
                captures |= reached & prey.when(stage.modes.contains(Modes::ENEMY));
            } else if stops.any() {
                waiting |= stage.next;
                stage.next.squares().for_each(|next| starts[next.index()][0] |= stops);
            }
        }
        budget::spend(shifts * B::WORDS.div_ceil(2) as u32);
        (quiet & B::of(&self.to), captures & B::of(&self.to))
    }
}

impl Stage {
    fn new(grid: &Grid, side: Side, leg: &Leg, next: u128) -> Option<Stage> {
        let allowed = if next == 0 { Modes::EMPTY | Modes::ENEMY } else { Modes::EMPTY };
        let is_plain =
            (leg.skip, leg.path, leg.hop, leg.wrap, leg.unload) == (0, Path::Any, None, Wrap::None, false);
        let steps = match leg.range {
            _ if !(is_plain && leg.curve.is_empty() && allowed.contains(leg.modes)) => return None,
            Range::Steps(steps) => steps,
            Range::Unlimited => u8::MAX,
            Range::HalfBoard | Range::Iso => return None,
        };
        let (dx, dy) = side.turn((leg.dx, leg.dy));
        let (dx, dy) = (i32::from(dx), i32::from(dy));
        Some(Stage {
            delta: (dy * i32::from(grid.files()) + dx) as i16,
            sources: grid.select(|at| grid.playable_at((grid.xy(at).0 + dx, grid.xy(at).1 + dy)).is_some()),
            steps,
            modes: leg.modes,
            next,
        })
    }
}
