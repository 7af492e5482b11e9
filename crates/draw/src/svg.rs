//! The frame of a picture, and where squares lie in it.

use maud::{Html, html};
use nightrider::{Grid, Square};

use crate::CELL;

/// The size at which a square is shown when the page does not set one.
const PIXELS_PER_CELL: i32 = 60;

/// A whole picture that begins `top` units down. The title is what a screen reader says.
pub(crate) fn document(title: &str, top: i32, (width, height): (i32, i32), body: Html) -> String {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 " (top) " " (width) " " (height) }
            width=(width * PIXELS_PER_CELL / CELL) height=(height * PIXELS_PER_CELL / CELL)
            role="img" aria-label=(printable(title)) stroke-linejoin="round" stroke-linecap="round" { (body) }
    }
    .into_string()
}

/// The text without the characters that XML forbids even when escaped.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

pub(crate) fn placed((x, y): (i32, i32), body: Html) -> Html {
    html! { g transform={ "translate(" (x) " " (y) ")" } { (body) } }
}

/// Path data that covers the squares with these corners.
pub(crate) fn cells(corners: impl IntoIterator<Item = (i32, i32)>) -> String {
    corners.into_iter().map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect()
}

/// A board as it lies in a picture.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub files: i32,
    pub ranks: i32,
    pub flipped: bool,
}

impl Layout {
    pub fn of(grid: &Grid, flipped: bool) -> Layout {
        Layout { files: grid.files().into(), ranks: grid.ranks().into(), flipped }
    }

    pub fn size(self) -> (i32, i32) {
        (self.files * CELL, self.ranks * CELL)
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..(self.files * self.ranks) as usize).map(Square::from_index)
    }

    pub fn file_and_rank(self, square: Square) -> (i32, i32) {
        (square.index() as i32 % self.files, square.index() as i32 / self.files)
    }

    /// The top left corner.
    pub fn corner(self, square: Square) -> (i32, i32) {
        let (file, rank) = self.file_and_rank(square);
        let (column, row) =
            if self.flipped { (self.files - 1 - file, rank) } else { (file, self.ranks - 1 - rank) };
        (column * CELL, row * CELL)
    }

    pub fn centre(self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + CELL / 2, y + CELL / 2)
    }

    pub fn cover(self, squares: impl IntoIterator<Item = Square>) -> String {
        cells(squares.into_iter().map(|square| self.corner(square)))
    }
}
