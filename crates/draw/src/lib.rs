//! Piece artwork, and SVG and PNG pictures of nightrider positions.
//!
//! Every picture is one `<svg>` element with [`CELL`] units to a square. It has no ids, styles or scripts, so
//! any number of them can share a page.

mod board;
mod casting;
mod diagram;
mod figure;
mod figures;
mod letters;
mod marks;
mod pieces;
#[cfg(feature = "png")]
mod png;
mod position;
mod svg;
mod text;
mod token;

pub use board::board_svg;
pub use diagram::{MoveDiagram, move_diagram_svg, piece_diagram_svg};
pub use figure::{art_names, art_svg};
pub use marks::{Mark, Purpose, marked_zones};
pub use pieces::{PieceSet, piece_svg, wall_svg};
#[cfg(feature = "png")]
pub use png::{PngError, png};
pub use position::position_svg;
pub use text::{distinct_pieces, piece_letters, square_letters};

/// The width of a square, in the units of every picture.
pub const CELL: i32 = 100;

/// How the viewer wants to see a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    /// Black is at the bottom.
    pub flipped: bool,
    /// Wedges and discs bear Latin letters, which unlike characters need no font.
    pub latin: bool,
    pub coordinates: bool,
    /// A position shows the pieces in hand, above and below the board.
    pub hands: bool,
}

impl Default for View {
    fn default() -> Self {
        View { flipped: false, latin: false, coordinates: true, hands: true }
    }
}

impl View {
    /// The side that sits at the bottom.
    fn near(self) -> nightrider::Side {
        nightrider::Side::BOTH[usize::from(self.flipped)]
    }
}
