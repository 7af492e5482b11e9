//! The letters that stand for piece types.

use crate::definition::{Definition, PieceDef};
use crate::{Kind, Rules};

fn find(definition: &Definition, test: impl Fn(&str, &PieceDef) -> bool) -> Option<Kind> {
    definition.pieces.iter().position(|(id, piece)| test(id, piece)).map(|index| Kind(index as u8))
}

fn with_id(definition: &Definition, letters: &str) -> Option<Kind> {
    find(definition, |id, _| id.eq_ignore_ascii_case(letters))
}

fn with_san(definition: &Definition, letters: &str) -> Option<Kind> {
    find(definition, |id, piece| piece.san.as_deref().unwrap_or(id).eq_ignore_ascii_case(letters))
}

/// The type with this id or, failing that, these SAN letters, in either case.
pub(super) fn by_id(definition: &Definition, letters: &str) -> Option<Kind> {
    with_id(definition, letters).or_else(|| with_san(definition, letters))
}

/// The first type with these SAN letters or, failing that, this id, in either case.
pub(super) fn by_san(definition: &Definition, letters: &str) -> Option<Kind> {
    with_san(definition, letters).or_else(|| with_id(definition, letters))
}

/// The letters that SAN uses for a type, in the case in which they were defined.
pub(super) fn san(rules: &Rules, kind: Kind) -> &str {
    rules.piece(kind).san.as_deref().unwrap_or_else(|| rules.id(kind))
}

/// Whether SAN's letters leave the two types alike.
pub(super) fn alike(rules: &Rules, a: Kind, b: Kind) -> bool {
    a == b || san(rules, a).eq_ignore_ascii_case(san(rules, b))
}

pub(super) fn push_upper(letters: &str, text: &mut String) {
    text.extend(letters.chars().map(|c| c.to_ascii_uppercase()));
}

/// The ids of a game, for a message about one that it lacks.
pub(super) fn known(definition: &Definition) -> String {
    const SHOWN: usize = 30;
    let ids = definition.pieces.keys().filter(|id| !id.starts_with('+'));
    let shown: Vec<_> = ids.clone().take(SHOWN).map(|id| id.to_ascii_uppercase()).collect();
    format!("its pieces are {}{}", shown.join(" "), if ids.count() > SHOWN { " ..." } else { "" })
}
