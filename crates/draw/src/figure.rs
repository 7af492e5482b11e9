//! How a figure is built from parts, and painted.

use maud::{Html, html};

use crate::CELL;
use crate::figures::{CORONET, FIGURES};
use crate::svg::document;

/// A shape in a 100 x 100 square. Later parts cover earlier ones.
pub(crate) enum Part {
    /// An outlined shape in the side's colour, as path data.
    Body(&'static str),
    /// Likewise a circle: centre and radius.
    Ball(f32, f32, f32),
    /// Likewise a rounded band about the middle: width, top and height.
    Band(f32, f32, f32),
    /// A stroke within a body.
    Line(&'static str),
    /// A stroke outside any body.
    Wire(&'static str),
    /// A solid detail within a body.
    Ink(&'static str),
    /// Likewise a circle.
    Dot(f32, f32, f32),
    /// The parts of another figure.
    Like(&'static [Part]),
    /// Likewise, scaled about the middle of the plinth's top and then shifted sideways.
    Small(&'static [Part], f32, f32),
}

/// A drawing, and the pieces that it stands for.
pub(crate) struct Figure {
    /// What `art` calls it, then other names that such a piece goes by.
    pub names: &'static [&'static str],
    /// The XBetza of pieces that get it whatever they are called.
    pub moves: &'static [&'static str],
    /// The width of the plinth.
    pub plinth: f32,
    pub parts: &'static [Part],
}

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub fill: &'static str,
    pub outline: &'static str,
    pub detail: &'static str,
}

impl Paint {
    pub const LIGHT: Paint = Paint { fill: "#fffaf0", outline: "#23201e", detail: "#23201e" };
    pub const DARK: Paint = Paint { fill: "#45403d", outline: "#141211", detail: "#efe6d6" };

    pub fn of(dark: bool) -> Paint {
        if dark { Paint::DARK } else { Paint::LIGHT }
    }
}

const PEN: f32 = 3.2;
const PLINTH_TOP: f32 = 79.0;

impl Figure {
    pub fn named(name: &str) -> Option<&'static Figure> {
        FIGURES.iter().find(|figure| figure.names.contains(&name))
    }

    /// A crowned figure is smaller, to make room for its coronet.
    pub fn draw(&self, paint: Paint, crowned: bool) -> Html {
        html! {
            g fill=(paint.fill) stroke=(paint.outline) stroke-width=(PEN) {
                @if crowned {
                    (draw_parts(&[Part::Small(self.parts, 0.8, 0.0), Part::Like(CORONET)], paint, PEN))
                } @else {
                    (draw_parts(self.parts, paint, PEN))
                }
                path d=(format!("M{} 89v-3q0-7 7-7h{}q7 0 7 7v3z", 50.0 - self.plinth / 2.0, self.plinth - 14.0)) {}
            }
        }
    }
}

fn draw_parts(parts: &[Part], paint: Paint, pen: f32) -> Html {
    html! {
        @for part in parts {
            @match *part {
                Part::Body(data) => path d=(data) {},
                Part::Ball(x, y, radius) => circle cx=(x) cy=(y) r=(radius) {},
                Part::Band(width, top, height) => {
                    rect x=(50.0 - width / 2.0) y=(top) width=(width) height=(height) rx=(height / 2.0) {}
                }
                Part::Line(data) => path d=(data) fill="none" stroke=(paint.detail) {},
                Part::Wire(data) => path d=(data) fill="none" {},
                Part::Ink(data) => path d=(data) fill=(paint.detail) stroke="none" {},
                Part::Dot(x, y, radius) => circle cx=(x) cy=(y) r=(radius) fill=(paint.detail) stroke="none" {},
                Part::Like(parts) => (draw_parts(parts, paint, pen)),
                Part::Small(parts, scale, shift) => {
                    @let (x, y) = (50.0 * (1.0 - scale) + shift, PLINTH_TOP * (1.0 - scale));
                    g transform=(format!("translate({x:.1} {y:.1})scale({scale})"))
                        stroke-width=(format!("{:.1}", pen / scale)) { (draw_parts(parts, paint, pen / scale)) }
                }
            }
        }
    }
}

/// The drawings that a piece's `art` can name.
pub fn art_names() -> impl Iterator<Item = &'static str> {
    FIGURES.iter().map(|figure| figure.names[0])
}

/// The drawing of this name, apart from any game.
pub fn art_svg(name: &str, dark: bool) -> Option<String> {
    Some(document(name, 0, (CELL, CELL), Figure::named(name)?.draw(Paint::of(dark), false)))
}
