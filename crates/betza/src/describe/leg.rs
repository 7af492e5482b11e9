//! One leg in words.

use super::{bearing, either};
use crate::directions::{Bend, Class, Directions};
use crate::graph::{CIRCLE_STEPS, hop, passing};
use crate::letters::Spelling;
use crate::{Modes, Passing, Path, Range, Wrap};

/// What the rest of the piece decides about a leg.
#[derive(Clone, Copy)]
pub struct Setting {
    pub riding: bool,
    pub has_ridden: bool,
    pub wraps: bool,
    pub takes_en_passant: bool,
}

pub fn phrase(spelling: &Spelling, setting: Setting) -> String {
    let iso = setting.has_ridden && spelling.tally.has(b'i');
    let range = if iso { Range::Iso } else { spelling.range(setting.riding) };
    let hop = hop(spelling, range);
    let mut text = motion(spelling, hop.map_or(range, |(_, reach)| reach));
    if let Some((hop, _)) = hop {
        text += match (hop.screen_adjacent, hop.lands_adjacent) {
            (false, false) => " over exactly one piece",
            (false, true) => " over exactly one piece, landing just behind it",
            (true, false) => " over exactly one piece, which must be on its first step",
            (true, true) => " over a piece on its first step, landing just behind it",
        };
    }
    let modes = spelling.modes(setting.wraps);
    if !spelling.place.last {
        text += " ";
        text += &earlier_stop(modes);
    }
    let makes_rights = passing(spelling, range, setting.takes_en_passant) == Passing::MakesRights;
    let remarks = [
        skipping(spelling.skip()),
        lameness(spelling).into(),
        wrapping(spelling.wrap(setting.wraps)).into(),
        if spelling.place.last { final_stop(modes) } else { String::new() },
        if spelling.tally.has(b'u') { unloading(spelling) } else { "" }.into(),
        if makes_rights { "and can then be taken en passant" } else { "" }.into(),
    ];
    for remark in remarks.iter().filter(|remark| !remark.is_empty()) {
        text += ", ";
        text += remark;
    }
    text
}

fn motion(spelling: &Spelling, range: Range) -> String {
    let atom = spelling.atom;
    let curved = spelling.place.first && spelling.has_bend_letter();
    let range = match range {
        Range::Unlimited | Range::Steps(CIRCLE_STEPS..) if curved && !spelling.tally.has(b'z') => {
            Range::Steps(CIRCLE_STEPS)
        }
        _ => range,
    };
    let (leap, way) = (leap(spelling), way(spelling));
    let text = match (atom.is_leap(), range) {
        (false, Range::Steps(1)) => format!("steps one square {way}"),
        (false, Range::Steps(steps)) => format!("slides up to {steps} squares {way}"),
        (false, Range::Unlimited) => format!("slides any distance {way}"),
        (false, Range::HalfBoard) => {
            format!("slides {way} as far as the end of its own half, or else one square")
        }
        (false, Range::Iso) => format!("slides the same distance {way}"),
        (true, Range::Steps(1)) => format!("leaps {leap} {way}"),
        (true, _) => {
            let often = match range {
                Range::Steps(steps) => format!("up to {steps} times"),
                Range::HalfBoard => "as often as it has ranks ahead in its own half, or else once,".into(),
                Range::Iso => "as many times as before".into(),
                Range::Unlimited => "any number of times".into(),
            };
            format!(
                "leaps {}, {often}{}",
                format!("{leap} {way}").trim_end(),
                if curved { "" } else { " in a line" }
            )
        }
    };
    let curve = [
        (b'q', "bending the same way after each step, round a circle"),
        (b'z', "zigzagging at right angles"),
    ];
    let curve =
        either(curve.into_iter().filter(|(name, _)| curved && spelling.tally.has(*name)).map(|(_, how)| how));
    if curve.is_empty() { text.trim_end().into() } else { format!("{}, {curve}", text.trim_end()) }
}

/// The size of a leap, with the name that players know it by.
fn leap(spelling: &Spelling) -> String {
    let atom = spelling.atom;
    if atom.class != Class::Oblique {
        return format!("{} squares", atom.large);
    }
    let directions =
        if spelling.place.first { spelling.directions(Bend::None) } else { Class::Oblique.all() };
    let size = bearing::oblique(atom, directions);
    let name = match (atom.small, atom.large) {
        (1, 2) => "knight",
        (1, 3) => "camel",
        (2, 3) => "zebra",
        (1, 4) => "giraffe",
        (3, 4) => "antelope",
        _ => return size,
    };
    let article = if name.starts_with('a') { "an" } else { "a" };
    if spelling.place.first {
        format!("like {article} {name} ({size})")
    } else {
        format!("like {article} {name}")
    }
}

fn way(spelling: &Spelling) -> String {
    let class = spelling.atom.class;
    let directions = spelling.directions(Bend::None);
    if spelling.place.first {
        return if class == Class::Oblique { String::new() } else { bearing::compass(directions) };
    }
    if !spelling.place.in_bracket {
        return bearing::turn(spelling);
    }
    let lines = match class {
        Class::Orthogonal => "orthogonally ",
        Class::Diagonal => "diagonally ",
        Class::King | Class::Oblique => "",
    };
    let turn = if directions == Directions::STRAIGHT_ON { "outward".into() } else { bearing::turn(spelling) };
    format!("{lines}{turn}")
}

fn skipping(squares: u8) -> String {
    match squares {
        0 => String::new(),
        1 => "skipping the first square whatever it holds".into(),
        _ => format!("skipping the first {squares} squares whatever they hold"),
    }
}

fn lameness(spelling: &Spelling) -> &'static str {
    match (spelling.path(), spelling.atom.class == Class::Oblique) {
        (Path::Any, _) => "",
        (Path::Clear, false) => "if nothing stands between",
        (Path::Clear, true) => "if one of the shortest paths is clear",
        (Path::Blocked, false) => "if something stands between",
        (Path::Blocked, true) => "if every shortest path is blocked",
    }
}

fn wrapping(wrap: Wrap) -> &'static str {
    match wrap {
        Wrap::None => "",
        Wrap::Cylinder => "wrapping round the left and right edges",
        Wrap::Torus => "wrapping round every edge",
    }
}

fn unloading(spelling: &Spelling) -> &'static str {
    if spelling.place.first {
        "with the piece it takes put on its own starting square instead of removed"
    } else {
        "with the piece it takes put where this leg began instead of removed"
    }
}

/// Whom a leg can capture.
fn victims(modes: Modes) -> Option<&'static str> {
    let enemy = modes.contains(Modes::ENEMY);
    match (enemy, modes.contains(Modes::ROYAL), modes.contains(Modes::FRIEND)) {
        (true, _, true) => Some("a piece of either side"),
        (true, _, false) => Some("an enemy"),
        (false, true, true) => Some("a friend or an enemy royal"),
        (false, true, false) => Some("an enemy royal"),
        (false, false, true) => Some("a friend"),
        (false, false, false) => None,
    }
}

fn earlier_stop(modes: Modes) -> String {
    let over = Modes::OVER_FRIEND | Modes::OVER_OTHER;
    let anything = modes.contains(Modes::EMPTY | over);
    let when = |applies: bool, words: &str| applies.then(|| words.to_string());
    let stops = [
        when(anything, "to a square whatever it holds"),
        when(!anything && modes.contains(Modes::EMPTY), "to an empty square"),
        victims(modes).map(|victims| format!("to capture {victims}")),
        when(!anything && modes.contains(over), "to hop over a piece"),
        when(modes & over == Modes::OVER_FRIEND, "to hop over a friend"),
        when(modes.contains(Modes::LEND), "to a friend that goes on in its place"),
        when(modes.contains(Modes::OFF_BOARD), "just off the board"),
    ];
    either(stops.into_iter().flatten())
}

/// Empty for the usual case: to move or to capture an enemy.
pub fn final_stop(modes: Modes) -> String {
    let stops = modes - Modes::TAME;
    let mut text = if stops == Modes::EMPTY | Modes::ENEMY {
        String::new()
    } else if stops == Modes::EMPTY {
        "without capturing".into()
    } else if stops == Modes::ENEMY {
        "only to capture".into()
    } else if stops == Modes::ENEMY | Modes::EN_PASSANT {
        "only to capture, en passant too".into()
    } else if stops == Modes::ROYAL {
        "only to give check".into()
    } else {
        let uses = [
            stops.contains(Modes::EMPTY).then(|| "to move".into()),
            victims(stops).map(|victims| format!("to capture {victims}")),
            stops.contains(Modes::EN_PASSANT).then(|| "to capture en passant".into()),
            stops.contains(Modes::LEND).then(|| "to borrow the moves of a friend there".into()),
        ];
        let only = if stops.contains(Modes::EMPTY) { "" } else { "only " };
        format!("{only}{}", either(uses.into_iter().flatten()))
    };
    if modes.contains(Modes::TAME) {
        text += if text.is_empty() { "but never captures a royal" } else { ", but never captures a royal" };
    }
    text
}
