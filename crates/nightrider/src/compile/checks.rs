//! Checks on the parts of a definition that no table is built from.

use crate::board::Side;
use crate::definition::{Key, Resolver};

/// The longest piece id.
const MAX_ID: usize = 8;

pub(super) fn check(resolver: &mut Resolver) {
    let definition = resolver.definition;
    if definition.pieces.is_empty() {
        resolver.refuse(&Key::new("pieces"), "a game needs at least one piece type");
    }
    for (id, piece) in &definition.pieces {
        if let Some(san) = piece.san.as_ref().filter(|san| !is_id(&san.to_ascii_lowercase())) {
            let message =
                format!("SAN cannot have `{san}` for a piece: use 1 to {MAX_ID} letters from A to Z");
            resolver.refuse(&Key::new("pieces").at(id).at("san"), message);
        }
        if !is_id(id) {
            let message = format!("`{id}` is no piece id: use 1 to {MAX_ID} lower-case letters from a to z");
            resolver.refuse(&Key::new("pieces").at(id), message);
        }
    }
    for (name, zone) in &definition.zones {
        for side in Side::BOTH {
            resolver.zone(&Key::new("zones").at(name), zone, side);
        }
    }
    for (index, name) in definition.look.marks.iter().enumerate() {
        resolver.zone_name(&Key::new("look").at("marks").at(index), name);
    }
    for (index, group) in definition.shuffle.iter().enumerate() {
        let key = Key::new("shuffle").at(index);
        resolver.list(&key.at("pieces"), &group.pieces);
        resolver.list(&key.at("opposite_colours"), &group.opposite_colours);
        resolver.list(&key.at("symmetric"), &group.symmetric);
    }
    let notation = Key::new("notation");
    if let Some(order) = &definition.notation.hand_order {
        resolver.list(&notation.at("hand_order"), order);
    }
    if definition.notation.first_rank > 1 {
        resolver.refuse(&notation.at("first_rank"), "the lowest rank is numbered 0 or 1");
    }
    if definition.hands.gating && !definition.hands.unlimited.is_empty() {
        resolver
            .refuse(&Key::new("hands").at("unlimited"), "pieces cannot be gated in from an unlimited supply");
    }
    check_turn(resolver);
}

fn is_id(text: &str) -> bool {
    let letters = text.strip_prefix('+').unwrap_or(text);
    (1..=MAX_ID).contains(&letters.len()) && letters.bytes().all(|letter| letter.is_ascii_lowercase())
}

fn check_turn(resolver: &mut Resolver) {
    let (turn, key) = (&resolver.definition.turn, Key::new("turn"));
    for (name, count) in [("moves", Some(turn.moves)), ("first_moves", turn.first_moves), ("die", turn.die)] {
        if count == Some(0) {
            resolver.refuse(&key.at(name), format!("`{name}` must be at least 1"));
        }
    }
    if turn.shared_roll && turn.die.is_none() {
        resolver.refuse(&key.at("shared_roll"), "there is no die to roll: give `turn.die`");
    }
}
