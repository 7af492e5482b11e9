//! The nouns of a board: squares, pieces, sets of them and moves. This layer knows no rule.

mod bits;
pub(crate) mod compass;
mod grid;
mod moves;
mod piece;
mod side;
mod square;
mod square_set;

pub(crate) use bits::PAIRS;
pub use bits::{Bits, MAX_WORDS, Squares, Wide};
pub(crate) use grid::MAX_AREA;
pub use grid::{Grid, MAX_EXTENT};
pub(crate) use moves::MAX_ORDINAL;
pub use moves::{Change, Effect, Event, Move, MoveKind, Route};
pub(crate) use piece::Cell;
pub use piece::{Kind, KindSet, MAX_KINDS, Occupant, Origin, Piece};
pub use side::{BySide, Side};
pub use square::Square;
pub use square_set::SquareSet;
