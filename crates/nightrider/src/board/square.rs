//! Squares.

/// A square of some board. Squares are numbered rank by rank from White's near left corner, and
/// the board's [`Grid`](crate::Grid) knows their files, ranks and names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u16);

impl Square {
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square {
        Square(index as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
