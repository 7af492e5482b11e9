//! The nouns of a board: squares, pieces and sets of them.

mod bits;
mod grid;
mod piece;
mod side;
mod square;
mod square_set;

pub(crate) use bits::PAIRS;
pub use bits::{Bits, MAX_WORDS, Squares, Wide};
pub use grid::{Grid, MAX_EXTENT};
pub(crate) use piece::Cell;
pub use piece::{Kind, KindSet, MAX_KINDS, Occupant, Origin, Piece};
pub use side::{BySide, Side};
pub use square::Square;
pub use square_set::SquareSet;
