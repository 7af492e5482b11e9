//! The lettered token of a piece that has no figure.

use std::collections::BTreeMap;

use maud::{Html, html};
use nightrider::betza::Range;

use crate::casting::Gait;
use crate::figure::Paint;
use crate::letters::lettering;

/// What a token shows for one direction. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Step,
    Leap,
    Ride,
}

/// A disc with a sign on its rim for each direction of the piece: a dot for a step, a ring for a leap and an
/// arrowhead for a ride.
pub(crate) fn token(letters: &str, gait: &Gait, paint: Paint, faces_down: bool) -> Html {
    let first_legs =
        gait.bent.iter().flat_map(|graph| graph.first.iter().map(|&leg| &graph.legs[leg as usize]));
    let mut signs = BTreeMap::new();
    for leg in gait.simple.iter().chain(first_legs) {
        let sign = match leg.range {
            Range::Steps(1) if leg.dx.abs().max(leg.dy.abs()) == 1 => Sign::Step,
            Range::Steps(1) => Sign::Leap,
            _ => Sign::Ride,
        };
        let oblique = leg.dx != 0 && leg.dy != 0 && leg.dx.abs() != leg.dy.abs();
        let eighths = f32::from(leg.dx).atan2(leg.dy.into()).to_degrees() / 45.0;
        // Every oblique leap is shown midway between the two straight directions beside it.
        let sixteenths = if oblique { 2.0 * eighths.floor() + 1.0 } else { 2.0 * eighths.round() } as i8;
        let slot = signs.entry((sixteenths + 8 * i8::from(faces_down)).rem_euclid(16)).or_insert(sign);
        *slot = sign.max(*slot);
    }
    html! {
        circle cx="50" cy="50" r="42" fill=(paint.fill) stroke=(paint.outline) stroke-width="3.2" {}
        @for (sixteenths, sign) in signs {
            g transform={ "rotate(" (f32::from(sixteenths) * 22.5) " 50 50)" } fill=(paint.detail) {
                @match sign {
                    Sign::Step => circle cx="50" cy="18" r="4" {},
                    Sign::Leap => circle cx="50" cy="17.5" r="3.4" fill="none" stroke=(paint.detail) stroke-width="2.2" {},
                    Sign::Ride => path d="M50 11L56.5 23H43.5Z" {},
                }
            }
        }
        (lettering(letters, (50, 50), (36, 28), paint.detail))
    }
}
