//! A board with its pieces.

use maud::{Html, html};
use nightrider::definition::BoardStyle;
use nightrider::{Occupant, Piece, Position, Side};

use crate::board::board;
use crate::figure::Paint;
use crate::pieces::{PieceSet, badge, wall};
use crate::svg::{Layout, document, placed};
use crate::{CELL, View};

/// A position, with its last move and any check.
pub fn position_svg(position: &Position, view: View) -> String {
    let rules = position.rules();
    let (layout, set) = (Layout::of(rules.grid(), view.flipped), PieceSet::new(rules, view));
    let (width, height) = layout.size();
    let margin = if view.hands && rules.has_hands() { CELL } else { 0 };
    let last = position.history().next_back().into_iter().flat_map(|mv| [mv.from(), mv.to()]).flatten();
    let rounding = if rules.definition().look.board == BoardStyle::Lines { CELL / 2 } else { 0 };
    let royals = position.royals(position.side());
    let checked = royals.iter().filter(|&royal| {
        position.is_royal_check()
            && (royals.len() == 1 || !position.attackers(royal, !position.side()).is_empty())
    });
    let body = html! {
        (board(rules, view))
        @for (x, y) in last.map(|square| layout.corner(square)) {
            rect x=(x) y=(y) width=(CELL) height=(CELL) rx=(rounding) fill="#e8d52a" opacity=".5" {}
        }
        @for (x, y) in checked.map(|royal| layout.centre(royal)) {
            circle cx=(x) cy=(y) r="49" fill="#e5281e" opacity=".7" {}
        }
        @for square in layout.squares() {
            @match position.occupant(square) {
                Occupant::Piece(piece) => (placed(layout.corner(square), set.draw(piece))),
                Occupant::Wall => (placed(layout.corner(square), wall())),
                Occupant::Empty => {}
            }
        }
        @if margin > 0 {
            (placed((0, -CELL), hand(position, !view.near(), &set, width)))
            (placed((0, height), hand(position, view.near(), &set, width)))
        }
    };
    let title = format!("{}, {} to move", rules.title(), rules.side_name(position.side()));
    document(&title, -margin, (width, height + 2 * margin), body)
}

/// A tray of one side's pieces, which shrink if they would not fit.
fn hand(position: &Position, side: Side, set: &PieceSet, width: i32) -> Html {
    let held: Vec<_> = position.rules().kinds().filter(|&kind| position.in_hand(side, kind) > 0).collect();
    let scale = (width as f32 / (CELL as f32 * held.len() as f32)).min(0.84);
    html! {
        rect y="6" width=(width) height=(CELL - 12) rx="8" fill="#d9cdb8" {}
        g transform=(format!("translate(0 {:.1})scale({scale:.3})", CELL as f32 * (1.0 - scale) / 2.0)) {
            @for (kind, slot) in held.into_iter().zip(0..) {
                @let count = position.in_hand(side, kind);
                (placed((slot * CELL, 0), html! {
                    (set.draw(Piece::new(side, kind)))
                    @if count > 1 { (badge(&count.to_string(), Paint::LIGHT)) }
                }))
            }
        }
    }
}
