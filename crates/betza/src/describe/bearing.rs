//! Directions and turns in words.

use super::either;
use crate::directions::{Bend, Class, Directions};
use crate::letters::Spelling;
use crate::syntax::Atom;

/// Names a set by the first of the named groups that it holds whole, until nothing is left.
fn cover<'a>(set: Directions, groups: &[(&[u8], &'a str)]) -> Vec<&'a str> {
    let mut left: Vec<u8> = set.iter().collect();
    let mut names = Vec::new();
    for (places, name) in groups {
        if places.iter().all(|place| left.contains(place)) {
            left.retain(|place| !places.contains(place));
            names.push(*name);
        }
    }
    names
}

/// The directions of an orthogonal, diagonal or king atom.
pub fn compass(set: Directions) -> String {
    either(cover(
        set,
        &[
            (&[0, 1, 2, 3, 4, 5, 6, 7], "in any direction"),
            (&[0, 2, 4, 6], "orthogonally"),
            (&[0], "straight forward"),
            (&[4], "straight back"),
            (&[2, 6], "sideways"),
            (&[6], "to the left"),
            (&[2], "to the right"),
            (&[1, 3, 5, 7], "diagonally"),
            (&[1, 7], "diagonally forward"),
            (&[3, 5], "diagonally back"),
            (&[5, 7], "diagonally to the left"),
            (&[1, 3], "diagonally to the right"),
            (&[7], "diagonally forward-left"),
            (&[1], "diagonally forward-right"),
            (&[5], "diagonally back-left"),
            (&[3], "diagonally back-right"),
        ],
    ))
}

/// The leaps of an oblique atom, by the squares that they cover each way.
pub fn oblique(atom: Atom, set: Directions) -> String {
    let (small, large) = (atom.small, atom.large);
    if set == Class::Oblique.all() {
        return format!("{large} squares one way and {small} to the side");
    }
    let pairs = [(7, 0, large, "forward", small), (6, 1, small, "forward", large)];
    let pairs = pairs.into_iter().chain([(5, 2, small, "back", large), (4, 3, large, "back", small)]);
    either(pairs.filter_map(|(left, right, along, way, across)| {
        let side = match (set.contains(left), set.contains(right)) {
            (true, true) => "to either side",
            (true, false) => "left",
            (false, true) => "right",
            (false, false) => return None,
        };
        Some(format!("{along} {way} and {across} {side}"))
    }))
}

/// The oblique directions that letters before a bracket select.
pub fn heading(set: Directions) -> String {
    either(cover(
        set,
        &[
            (&[6, 7, 0, 1], "forward"),
            (&[2, 3, 4, 5], "backward"),
            (&[7, 0], "mainly forward"),
            (&[3, 4], "mainly backward"),
            (&[1, 2, 5, 6], "mainly sideways"),
            (&[5, 6], "mainly left"),
            (&[1, 2], "mainly right"),
            (&[7], "forward and a little left"),
            (&[0], "forward and a little right"),
            (&[6], "left and a little forward"),
            (&[1], "right and a little forward"),
            (&[5], "left and a little back"),
            (&[2], "right and a little back"),
            (&[4], "back and a little left"),
            (&[3], "back and a little right"),
        ],
    ))
}

/// How a later leg turns from the one before it.
pub fn turn(spelling: &Spelling) -> String {
    let turns = spelling.directions(Bend::Right);
    let (left, right) = if turns == spelling.directions(Bend::Left) {
        ("left", "right")
    } else {
        ("against its last bend", "the way it last bent")
    };
    let about =
        if spelling.atom.class == Class::Oblique && !spelling.place.in_bracket { "about " } else { "" };
    let angles = (1..4).filter_map(|places| {
        let side = match (turns.contains(8 - places), turns.contains(places)) {
            (true, true) => "either way",
            (true, false) => left,
            (false, true) => right,
            (false, false) => return None,
        };
        Some(format!("{}{}° {side}", if places == 2 { "" } else { about }, 45 * places))
    });
    let angles = either(angles);
    match turns.iter().count() {
        8 => "in any direction".into(),
        7 if !turns.contains(4) => "in any direction but straight back".into(),
        _ => {
            let turning = (!angles.is_empty()).then(|| format!("after turning {angles}"));
            let straight = |place, words: &str| turns.contains(place).then(|| words.to_string());
            either(
                [straight(0, "straight on"), straight(4, "back the way it came"), turning]
                    .into_iter()
                    .flatten(),
            )
        }
    }
}
