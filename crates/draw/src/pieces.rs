//! The pieces of a game, in its style.

use maud::{Html, html};
use nightrider::definition::PieceStyle;
use nightrider::{Origin, Piece, Rules, Side};

use crate::casting::{Gait, Role, cast};
use crate::figure::Paint;
use crate::letters::lettering;
use crate::svg::{document, printable};
use crate::token::token;
use crate::{CELL, View};

const RED: &str = "#b81f1a";
const BLACK: &str = "#1d1a18";
const FONTS: &str = "'Noto Serif CJK JP','Noto Serif CJK TC','Hiragino Mincho ProN','Yu Mincho',SimSun,serif";

/// The drawings of one game. Make one to draw many pieces.
pub struct PieceSet<'a> {
    rules: &'a Rules,
    view: View,
    /// By type, in a game of figures.
    roles: Vec<Role>,
}

impl<'a> PieceSet<'a> {
    pub fn new(rules: &'a Rules, view: View) -> Self {
        let roles = match rules.definition().look.pieces {
            PieceStyle::Figures => cast(&rules.kinds().map(|kind| rules.piece(kind)).collect::<Vec<_>>()),
            _ => Vec::new(),
        };
        PieceSet { rules, view, roles }
    }

    /// One piece, filling a square.
    pub fn svg(&self, piece: Piece) -> String {
        let side = self.rules.side_name(piece.side());
        document(
            &format!("{side} {}", self.rules.piece_name(piece.kind())),
            0,
            (CELL, CELL),
            self.draw(piece),
        )
    }

    pub(crate) fn draw(&self, piece: Piece) -> Html {
        let look = &self.rules.definition().look;
        let dark = (piece.side() == Side::White) == look.dark_first;
        match look.pieces {
            PieceStyle::Figures => self.figure(piece, Paint::of(dark)),
            PieceStyle::Wedges => self.wedge(piece),
            PieceStyle::Discs => self.disc(piece, dark),
            PieceStyle::Stones => self.stone(piece, Paint::of(dark)),
        }
    }

    /// The piece's letters in a FEN.
    fn letters(&self, piece: Piece) -> String {
        match piece.origin() {
            Origin::Flipped(former) => format!("+{}", self.rules.id(former).trim_start_matches('+')),
            _ => self.rules.id(piece.kind()).to_owned(),
        }
        .to_uppercase()
    }

    fn symbol(&self, piece: Piece) -> Option<String> {
        let flipped = match piece.origin() {
            Origin::Flipped(former) => self.rules.piece(former).flip_symbol.as_ref(),
            _ => None,
        };
        let own = self.rules.piece(piece.kind()).symbol.as_ref().map(|symbol| symbol.of(piece.side()));
        flipped
            .or(own)
            .filter(|symbol| !self.view.latin && !symbol.is_empty())
            .map(|symbol| printable(symbol))
    }

    fn faces_down(&self, piece: Piece) -> bool {
        piece.side() != self.view.near()
    }

    fn figure(&self, piece: Piece, paint: Paint) -> Html {
        let gait = || Gait::of_piece(self.rules.piece(piece.kind()));
        html! {
            @match self.roles[piece.kind().index()] {
                Role::Figure(figure) => (figure.draw(paint, false)),
                Role::Crowned(figure) => (figure.draw(paint, true)),
                Role::Badged(figure) => { (figure.draw(paint, false)) (badge(&self.letters(piece), paint)) }
                Role::Token => (token(&self.letters(piece), &gait(), paint, self.faces_down(piece))),
            }
            // A piece that will be something else in its captor's hand.
            @if piece.origin() != Origin::Own {
                circle cx="15" cy="82" r="6.5" fill=(RED) stroke=(Paint::LIGHT.fill) stroke-width="2" {}
            }
        }
    }

    fn wedge(&self, piece: Piece) -> Html {
        let promoted = piece.origin() != Origin::Own || self.rules.id(piece.kind()).starts_with('+');
        let ink = if promoted { RED } else { BLACK };
        let (down, symbol) = (self.faces_down(piece), self.symbol(piece));
        html! {
            g transform=[down.then_some("rotate(180 50 50)")] {
                path d="M50 7L78 19L87 92H13L22 19Z" fill=(if down { "#f0d7a4" } else { "#fdf0d0" })
                    stroke="#4a3419" stroke-width="3" {}
                path d="M15.5 85H84.5L85.2 90.5H14.8Z" fill="#c99f5a" {}
                @if let Some(symbol) = &symbol { (characters(symbol, 53.0, 52.0, 66.0, ink)) }
            }
            // Letters stay upright, since few can read them the other way.
            @if symbol.is_none() { (lettering(&self.letters(piece), (50, if down { 48 } else { 52 }), (44, 34), ink)) }
        }
    }

    fn disc(&self, piece: Piece, dark: bool) -> Html {
        let ink = if dark { BLACK } else { RED };
        html! {
            circle cx="50" cy="50" r="44" fill="#fdf3dc" stroke="#4a3419" stroke-width="2.5" {}
            circle cx="50" cy="50" r="37.5" fill="none" stroke=(ink) stroke-width="3.5" {}
            @match self.symbol(piece) {
                Some(symbol) => (characters(&symbol, 50.0, 50.0, 58.0, ink)),
                None => (lettering(&self.letters(piece), (50, 50), (46, 34), ink)),
            }
        }
    }

    /// The first type that is no king is plain, the first king has a crown, and the others have letters.
    fn stone(&self, piece: Piece, paint: Paint) -> Html {
        let rules = self.rules;
        let is_king = |kind| {
            rules.piece(kind).royal
                || rules
                    .kinds()
                    .flat_map(|from| rules.piece(from).promotes.iter())
                    .any(|rule| rules.kinds_in(&rule.to).contains(kind))
        };
        let king = is_king(piece.kind());
        let first = rules.kinds().find(|&kind| is_king(kind) == king) == Some(piece.kind());
        html! {
            circle cx="50" cy="50" r="42" fill=(paint.fill) stroke=(paint.outline) stroke-width="3.2" {}
            path d="M19 44A32 32 0 0 1 44 19" fill="none" stroke=(paint.detail) stroke-width="4" opacity=".22" {}
            @if !first {
                (lettering(&self.letters(piece), (50, 50), (44, 32), paint.detail))
            } @else if king {
                path d="M32 65L27 37L41 48L50 31L59 48L73 37L68 65Z" fill=(paint.detail) {}
            }
        }
    }
}

/// Letters in a corner.
pub(crate) fn badge(letters: &str, paint: Paint) -> Html {
    html! {
        circle cx="79" cy="78" r="17" fill=(paint.fill) stroke=(paint.outline) stroke-width="3" {}
        (lettering(letters, (79, 78), (21, 17), paint.detail))
    }
}

/// Characters in a column about `middle`, each `size` tall unless the column would be taller than `room`.
fn characters(symbol: &str, middle: f32, size: f32, room: f32, ink: &str) -> Html {
    let is_word = symbol.is_ascii();
    let rows: Vec<String> =
        if is_word { vec![symbol.into()] } else { symbol.chars().map(String::from).collect() };
    let size = size.min(room / symbol.chars().count() as f32);
    // The middle of a character is about this far above its baseline.
    let baseline = middle + size * (0.36 - (rows.len() - 1) as f32 / 2.0);
    html! {
        @for (row, text) in rows.iter().enumerate() {
            text x="50" y=(format!("{:.1}", baseline + size * row as f32)) font-size=(format!("{size:.1}"))
                font-family=(FONTS) font-weight="700" text-anchor="middle" fill=(ink) { (text) }
        }
    }
}

pub(crate) fn wall() -> Html {
    html! {
        rect x="9" y="9" width="82" height="82" rx="7" fill="#8d8880" stroke="#3b3835" stroke-width="3.2" {}
        path d="M9 36H91M9 64H91M50 9V36M30 36V64M70 36V64M50 64V91" fill="none" stroke="#3b3835" stroke-width="3.2" {}
    }
}

/// One piece, filling a square.
pub fn piece_svg(rules: &Rules, piece: Piece, view: View) -> String {
    PieceSet::new(rules, view).svg(piece)
}

/// A wall, filling a square.
pub fn wall_svg() -> String {
    document("Wall", 0, (CELL, CELL), wall())
}
