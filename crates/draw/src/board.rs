//! The empty board.

use maud::{Html, html};
use nightrider::definition::{BoardStyle, PieceStyle, Wrap};
use nightrider::{Grid, Rules, Side, Square, SquareSet};

use crate::letters::lettering;
use crate::marks::{Mark, Purpose, marked_zones};
use crate::svg::{Layout, document};
use crate::{CELL, View};

const LIGHT: &str = "#efdfc0";
const DARK: &str = "#b58c64";
const WOOD: &str = "#e3be7f";
const RULING: &str = "#6b4a26";
const WATER: &str = "#6db4de";

/// The board of a game with nothing on it, exactly [`CELL`] times its files and ranks in size.
pub fn board_svg(rules: &Rules, view: View) -> String {
    let size = Layout::of(rules.grid(), view.flipped).size();
    document(&format!("The board of {}", rules.title()), 0, size, board(rules, view))
}

pub(crate) fn board(rules: &Rules, view: View) -> Html {
    let (grid, definition) = (rules.grid(), rules.definition());
    let (layout, style, playable) = (Layout::of(grid, view.flipped), definition.look.board, grid.playable());
    let waiting =
        definition.hands.waiting.iter().flat_map(|zone| Side::BOTH.map(|side| rules.zone(zone, side)));
    let river = definition.look.river.filter(|&rank| (1..grid.ranks()).contains(&rank));
    html! {
        @for squares in waiting { path d=(layout.cover(squares.iter())) fill=(DARK) opacity=".3" {} }
        @match style {
            BoardStyle::Checkered => (checkers(layout, playable)),
            BoardStyle::Plain => path d=(layout.cover(playable.iter())) fill=(WOOD) stroke=(RULING) stroke-width="2" {},
            BoardStyle::Lines => path d=(layout.cover(playable.iter())) fill=(WOOD) {},
        }
        @if let Some(rank) = river {
            @let middle = CELL * if view.flipped { rank.into() } else { layout.ranks - i32::from(rank) };
            @let (inset, depth, opacity) = if style == BoardStyle::Lines { (CELL / 2, CELL, ".6") } else { (0, 12, ".9") };
            rect x=(inset) y=(middle - depth / 2) width=(layout.size().0 - 2 * inset) height=(depth)
                fill=(WATER) opacity=(opacity) {}
        }
        @if style == BoardStyle::Lines {
            path d=(lines(grid, layout, river)) fill="none" stroke=(RULING) stroke-width="2.5" {}
            @if definition.look.pieces == PieceStyle::Stones { (star_points(grid, layout)) }
        }
        @for mark in marked_zones(rules) { (zone(grid, layout, style, &mark)) }
        (seams(layout, definition.wrap))
        @if view.coordinates { (coordinates(layout, playable, grid.rank_number(0), style == BoardStyle::Checkered)) }
    }
}

fn is_dark(layout: Layout, square: Square) -> bool {
    let (file, rank) = layout.file_and_rank(square);
    (file + rank) % 2 == 0
}

pub(crate) fn checkers(layout: Layout, squares: &SquareSet) -> Html {
    html! {
        path d=(layout.cover(squares.iter())) fill=(LIGHT) {}
        path d=(layout.cover(squares.iter().filter(|&square| is_dark(layout, square)))) fill=(DARK) {}
    }
}

fn segment((x1, y1): (i32, i32), (x2, y2): (i32, i32)) -> String {
    format!("M{x1} {y1}L{x2} {y2}")
}

/// Joins neighbouring points. Only the outermost files cross a river.
fn lines(grid: &Grid, layout: Layout, river: Option<u8>) -> String {
    let mut data = String::new();
    for square in grid.playable().iter() {
        let (file, rank) = grid.xy(square);
        let fords = river != Some(grid.rank(square) + 1) || file == 0 || file == layout.files - 1;
        let neighbours = [grid.square(file + 1, rank), grid.square(file, rank + 1).filter(|_| fords)];
        for next in neighbours.into_iter().flatten().filter(|&next| grid.playable().contains(next)) {
            data += &segment(layout.centre(square), layout.centre(next));
        }
    }
    data
}

/// The dots by which players of stone games find their way on a large board.
fn star_points(grid: &Grid, layout: Layout) -> Html {
    let lines = |extent: i32| {
        let inset = if extent < 13 { 2 } else { 3 };
        let middle = (extent % 2 == 1).then_some(extent / 2);
        [Some(inset), middle, Some(extent - 1 - inset)].into_iter().flatten().filter(move |_| extent >= 9)
    };
    let points = lines(layout.files)
        .flat_map(|file| lines(layout.ranks).filter_map(move |rank| grid.square(file, rank)));
    html! {
        @for (x, y) in points.filter(|&point| grid.playable().contains(point)).map(|point| layout.centre(point)) {
            circle cx=(x) cy=(y) r="8" fill=(RULING) {}
        }
    }
}

/// The middles of the 3 x 3 blocks that make up a zone, if that is all it is.
fn palaces(grid: &Grid, squares: &SquareSet) -> Option<Vec<Square>> {
    let surrounded = |&square: &Square| {
        let (file, rank) = grid.xy(square);
        (0..9).all(|i| {
            grid.square(file + i % 3 - 1, rank + i / 3 - 1).is_some_and(|near| squares.contains(near))
        })
    };
    Some(squares.iter().filter(surrounded).collect::<Vec<_>>())
        .filter(|middles| 9 * middles.len() == squares.len())
}

fn zone(grid: &Grid, layout: Layout, style: BoardStyle, mark: &Mark) -> Html {
    let (colour, opacity) = match mark.purpose {
        Purpose::Goal => ("#1f8a70", ".3"),
        Purpose::Scoring => ("#d0552b", ".3"),
        Purpose::Named(_) => (RULING, ".14"),
    };
    let ruled = style == BoardStyle::Lines && matches!(mark.purpose, Purpose::Named(_));
    html! {
        @if let Some(middles) = palaces(grid, &mark.squares).filter(|_| ruled) {
            @for (x, y) in middles.into_iter().map(|middle| layout.centre(middle)) {
                path d={ (segment((x - CELL, y - CELL), (x + CELL, y + CELL))) (segment((x - CELL, y + CELL), (x + CELL, y - CELL))) }
                    stroke=(RULING) stroke-width="2.5" {}
            }
        } @else {
            path d=(layout.cover(mark.squares.iter())) fill=(colour) opacity=(opacity) {}
            path d=(outline(grid, layout, &mark.squares)) stroke=(colour) stroke-width="5" {}
        }
    }
}

/// The edges between squares of the set and squares outside it.
fn outline(grid: &Grid, layout: Layout, squares: &SquareSet) -> String {
    let (half, turn) = (CELL / 2, if layout.flipped { -1 } else { 1 });
    let mut data = String::new();
    for square in squares.iter() {
        let ((file, rank), (x, y)) = (grid.xy(square), layout.centre(square));
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            if !grid.square(file + turn * dx, rank - turn * dy).is_some_and(|next| squares.contains(next)) {
                let (x, y) = (x + dx * half, y + dy * half);
                data += &segment((x - dy * half, y - dx * half), (x + dy * half, y + dx * half));
            }
        }
    }
    data
}

/// Dashes along the edges that are joined.
fn seams(layout: Layout, wrap: Wrap) -> Html {
    let (width, height) = layout.size();
    let data = match wrap {
        Wrap::None => return html! {},
        Wrap::Cylinder => format!("M0 0V{height}M{width} 0V{height}"),
        Wrap::Torus => format!("M0 0V{height}H{width}V0Z"),
    };
    html! { path d=(data) fill="none" stroke=(WATER) stroke-width="12" stroke-dasharray="5 20" stroke-dashoffset="15" {} }
}

/// Names each file in its lowest square, and each rank in its leftmost.
pub(crate) fn coordinates(layout: Layout, squares: &SquareSet, first_rank: u8, checkered: bool) -> Html {
    let ink = |square| if checkered && is_dark(layout, square) { "#fbf1dc" } else { "#7d5a36" };
    let lowest = |file| {
        squares.iter().filter(|&s| layout.file_and_rank(s).0 == file).max_by_key(|&s| layout.corner(s))
    };
    let leftmost = |rank| {
        squares.iter().filter(|&s| layout.file_and_rank(s).1 == rank).min_by_key(|&s| layout.corner(s))
    };
    html! {
        @for (square, letter) in (0..layout.files).zip('a'..).filter_map(|(file, letter)| Some((lowest(file)?, letter))) {
            @let (x, y) = layout.corner(square);
            (lettering(&letter.to_string(), (x + 90, y + 87), (14, 14), ink(square)))
        }
        @for (square, rank) in (0..layout.ranks).filter_map(|rank| Some((leftmost(rank)?, rank + i32::from(first_rank)))) {
            @let (x, y) = layout.corner(square);
            (lettering(&rank.to_string(), (x + if rank < 10 { 9 } else { 13 }, y + 12), (18, 13), ink(square)))
        }
    }
}
