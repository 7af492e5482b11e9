//! Squares.

/// A square of some board. Squares are numbered rank by rank from White's near left corner, and
/// the board's [`Grid`](crate::Grid) knows their files, ranks and names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u16);

impl Square {
    /// The square with this [index](Square::index).
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square {
        Square(index as u16)
    }

    /// The square's number, counted along each rank from 0 at White's near left corner.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
