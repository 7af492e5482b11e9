//! Steps to the eight neighbouring squares, for whole sets at once.

use crate::board::Bits;
use crate::compile::Resolver;
use crate::definition::Placement;
use crate::{Square, SquareSet};

/// The orthogonal directions come first, and each is followed by its opposite.
pub(crate) const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
pub(crate) const ORTHOGONAL: std::ops::Range<usize> = 0..4;
pub(crate) const ALL: std::ops::Range<usize> = 0..8;
pub(crate) const UP: usize = 2;

/// For each direction, the shifts that make it. A joined edge needs a shift of its own.
pub(crate) struct Compass([Vec<(i16, SquareSet)>; 8]);

impl Compass {
    pub fn new(resolver: &Resolver) -> Compass {
        let (definition, grid) = (resolver.definition, resolver.grid);
        let needed = definition.hands.place != Placement::Anywhere
            || definition.enclosure.is_some()
            || definition.walls.is_some()
            || !definition.goals.is_empty()
            || definition.ending.tiebreak.is_some();
        Compass(DIRECTIONS.map(|direction| {
            let mut shifts: Vec<(i16, SquareSet)> = Vec::new();
            for from in grid.playable().iter().filter(|_| needed) {
                let Some(to) = grid.step(from, direction) else { continue };
                let delta = to.0 as i16 - from.0 as i16;
                match shifts.iter_mut().find(|shift| shift.0 == delta) {
                    Some(shift) => shift.1.insert(from),
                    None => shifts.push((delta, SquareSet::from_iter([from]))),
                }
            }
            shifts
        }))
    }

    #[inline(always)]
    pub fn step<B: Bits>(&self, squares: B, direction: usize) -> B {
        let mut moved = B::EMPTY;
        for (delta, sources) in &self.0[direction] {
            moved |= (squares & B::of(sources)).shifted(*delta);
        }
        moved
    }

    #[inline(always)]
    pub fn neighbours<B: Bits>(&self, squares: B, directions: impl Iterator<Item = usize>) -> B {
        directions.fold(B::EMPTY, |all, direction| all | self.step(squares, direction))
    }

    /// All of `within` that a chain of steps joins to `seeds`.
    pub fn flood<B: Bits>(&self, seeds: B, within: B, directions: impl Iterator<Item = usize> + Clone) -> B {
        let (mut reached, mut front) = (seeds & within, seeds & within);
        while front.any() {
            front = self.neighbours(front, directions.clone()) & within & !reached;
            reached |= front;
        }
        reached
    }
}

/// The squares at some offsets from a square.
pub(crate) fn around<'a>(
    grid: &'a crate::Grid,
    centre: Square,
    offsets: &'a [(i8, i8)],
    side: crate::Side,
) -> impl Iterator<Item = Square> + 'a {
    offsets
        .iter()
        .filter_map(move |&offset| grid.step(centre, side.turn(offset)))
        .filter(move |&square| square != centre)
}
