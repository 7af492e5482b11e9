//! The nouns of a board: squares, pieces and sets of them.

mod bits;
mod grid;
mod piece;
mod square;
mod square_set;

pub(crate) use bits::{Bits, MAX_WORDS, PAIRS, Wide};
pub use grid::{Grid, MAX_EXTENT};
pub(crate) use piece::Cell;
pub use piece::{Kind, KindSet, MAX_KINDS, Occupant, Origin, Piece};
pub use square::{Side, Square};
pub use square_set::SquareSet;
