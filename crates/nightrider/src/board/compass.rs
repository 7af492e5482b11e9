//! Steps to the eight neighbouring squares, for whole sets at once.

use super::bits::Bits;
use super::grid::Grid;
use super::square_set::SquareSet;

/// The directions along ranks and files. A direction is an index into [`Grid::STEPS`].
pub(crate) const ORTHOGONAL: std::ops::Range<usize> = 0..Grid::ORTHOGONAL.len();
pub(crate) const ALL_DIRECTIONS: std::ops::Range<usize> = 0..Grid::STEPS.len();
pub(crate) const UP: usize = 2;

/// For each direction, the shifts that make it. A joined edge needs a shift of its own.
pub(crate) struct Compass([Vec<(i16, SquareSet)>; 8]);

impl Compass {
    pub fn new(grid: &Grid) -> Compass {
        Compass(Grid::STEPS.map(|direction| {
            let mut shifts: Vec<(i16, SquareSet)> = Vec::new();
            for from in grid.playable().iter() {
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
