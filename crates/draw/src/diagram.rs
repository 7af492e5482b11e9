//! Pictures of where one piece can go.

use maud::{Html, html};
use nightrider::{Effect, Piece, Rules, Side, Square, SquareSet};

use crate::View;
use crate::board::{board, checkers, coordinates};
use crate::casting::Gait;
use crate::figure::Paint;
use crate::pieces::PieceSet;
use crate::svg::{Layout, document, placed};
use crate::token::token;

const MOVE: &str = "#17784f";
const CAPTURE: &str = "#cf2a1f";

/// One piece among others on a made-up board. Squares are numbered rank by rank from a1.
#[derive(Clone, Copy, Debug)]
pub struct MoveDiagram<'a> {
    pub files: u8,
    pub ranks: u8,
    pub at: Square,
    pub side: Side,
    /// The piece's moves, which choose its drawing.
    pub betza: &'a str,
    pub friends: &'a [Square],
    pub foes: &'a [Square],
    pub effects: &'a [Effect],
}

/// A dot marks where the piece can land on an empty square, a ring what it can capture by landing there, and a
/// cross what it can capture on the way to somewhere else.
pub fn move_diagram_svg(diagram: &MoveDiagram) -> String {
    let layout =
        Layout { files: diagram.files.max(1).into(), ranks: diagram.ranks.max(1).into(), flipped: false };
    let (all, dark) = (layout.squares().collect(), diagram.side == Side::Black);
    let gait = Gait::of([diagram.betza]);
    let [mut landings, mut victims, mut overtaken] = [SquareSet::EMPTY; 3];
    for effect in diagram.effects {
        if !effect.captures.contains(&effect.to) && effect.to != diagram.at {
            landings.insert(effect.to);
        }
        for &victim in &effect.captures {
            if victim == effect.to { victims.insert(victim) } else { overtaken.insert(victim) }
        }
    }
    let body = html! {
        (checkers(layout, &all))
        (coordinates(layout, &all, 1, true))
        (bystanders(layout, diagram.friends, Paint::of(dark)))
        (bystanders(layout, diagram.foes, Paint::of(!dark)))
        (placed(layout.corner(diagram.at), match gait.figure() {
            Some(figure) => figure.draw(Paint::of(dark), false),
            None => token("", &gait, Paint::of(dark), dark),
        }))
        (targets(layout, &landings, &victims))
        @for (x, y) in overtaken.iter().map(|square| layout.centre(square)) {
            path d={ "M" (x - 15) " " (y - 15) "l30 30m0-30l-30 30" } stroke=(CAPTURE) stroke-width="9" {}
        }
    };
    document(&format!("The moves of {}", diagram.betza), 0, layout.size(), body)
}

/// How a piece of a game moves from near the middle of its board. A dot marks a move, a ring a capture, and a
/// grey disc a piece that it needs to jump.
pub fn piece_diagram_svg(rules: &Rules, piece: Piece, view: View) -> String {
    let layout = Layout::of(rules.grid(), view.flipped);
    let from = showcase(rules, piece);
    let screens = screens(rules, piece, from);
    let (mut quiet, mut captures) = rules.reach(piece, from, &screens);
    quiet.remove(from);
    captures.remove(from);
    let grey = Paint { fill: "#a39d94", ..Paint::LIGHT };
    let body = html! {
        (board(rules, View { coordinates: false, ..view }))
        (bystanders(layout, &screens.iter().collect::<Vec<_>>(), grey))
        (placed(layout.corner(from), PieceSet::new(rules, view).draw(piece)))
        (targets(layout, &quiet, &captures))
    };
    document(&format!("The moves of the {}", rules.piece_name(piece.kind())), 0, layout.size(), body)
}

/// The square nearest the middle on which the piece may stand and has somewhere to go.
fn showcase(rules: &Rules, piece: Piece) -> Square {
    let grid = rules.grid();
    let home = rules
        .piece(piece.kind())
        .zone
        .as_ref()
        .map_or(*grid.playable(), |zone| rules.zone(zone, piece.side()));
    let count = home.len().max(1) as i32;
    let (files, ranks) =
        home.iter().map(|square| grid.xy(square)).fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    let mut squares: Vec<Square> = (home & *grid.playable()).iter().collect();
    squares.sort_by_key(|&square| {
        let (x, y) = grid.xy(square);
        ((x * count - files).pow(2) + (y * count - ranks).pow(2), grid.own_rank(piece.side(), square))
    });
    let can_move = |&square: &Square| !reached(rules, piece, square, &SquareSet::EMPTY).is_empty();
    squares.iter().copied().find(can_move).or(squares.first().copied()).unwrap_or(Square::from_index(0))
}

fn reached(rules: &Rules, piece: Piece, from: Square, occupied: &SquareSet) -> SquareSet {
    let (quiet, captures) = rules.reach(piece, from, occupied);
    quiet | captures
}

/// In each direction, a square where another piece would open moves that an empty board does not show.
fn screens(rules: &Rules, piece: Piece, from: Square) -> SquareSet {
    let alone = rules.reach(piece, from, &SquareSet::EMPTY);
    let opens_moves = |&screen: &Square| {
        let screen = [screen].into_iter().collect();
        let (quiet, captures) = rules.reach(piece, from, &screen);
        !(((quiet - alone.0) | (captures - alone.1)) - screen).is_empty()
    };
    let directions = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&step| step != (0, 0));
    directions
        .filter_map(|(dx, dy)| {
            [2, 1].into_iter().filter_map(|n| rules.grid().step(from, (n * dx, n * dy))).find(opens_moves)
        })
        .collect()
}

fn bystanders(layout: Layout, squares: &[Square], paint: Paint) -> Html {
    html! {
        @for (x, y) in squares.iter().map(|&square| layout.centre(square)) {
            circle cx=(x) cy=(y) r="26" fill=(paint.fill) stroke=(paint.outline) stroke-width="3.2" {}
        }
    }
}

fn targets(layout: Layout, moves: &SquareSet, captures: &SquareSet) -> Html {
    html! {
        g fill=(MOVE) {
            @for (x, y) in moves.iter().map(|square| layout.centre(square)) { circle cx=(x) cy=(y) r="17" {} }
        }
        g fill="none" stroke=(CAPTURE) stroke-width="7" {
            @for (x, y) in captures.iter().map(|square| layout.centre(square)) { circle cx=(x) cy=(y) r="34" {} }
        }
    }
}
