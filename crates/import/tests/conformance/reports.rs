//! Problems that were reported against other programs.

use nightrider::Position;
use nightrider_import::Library;
use serde::Deserialize;

use crate::corpus::{self, Check, Engines, check_all, same};

#[derive(Deserialize)]
struct Case {
    id: String,
    ini: Option<String>,
    variant: String,
    fen: String,
    moves: Vec<String>,
    expect: Expected,
}

#[derive(Deserialize)]
struct Expected {
    legal: Vec<String>,
    illegal: Vec<String>,
    result: Option<String>,
    fen_after: Option<String>,
    #[serde(default)]
    rejected: bool,
}

#[test]
#[ignore = "needs the reference data"]
fn reported_cases() {
    let cases: Vec<Case> = serde_json::from_str(&corpus::read("reports/cases.json")).unwrap();
    check_all(&cases, |case| &case.id, check);
}

fn check(case: &Case) -> Check {
    let mut library = Library::new();
    case.ini.iter().for_each(|ini| library.add("variants.ini", ini));
    let rules = library.load(&case.variant).map_err(|error| error.to_string());
    let start = rules.and_then(|rules| rules.parse_fen(&case.fen, false).map_err(|error| error.to_string()));
    if case.expect.rejected {
        return same("refused", start.is_err(), true);
    }
    Engines::new(start?.rules().clone()).check(|rules| play(case, corpus::position(rules, &case.fen, false)?))
}

fn play(case: &Case, mut position: Position) -> Check {
    for text in &case.moves {
        position.play(position.parse_move(text).map_err(|error| error.to_string())?);
    }
    let legal = position.legal_uci();
    for (moves, are_legal) in [(&case.expect.legal, true), (&case.expect.illegal, false)] {
        moves.iter().try_for_each(|text| same(&format!("{text} legal"), legal.contains(text), are_legal))?;
    }
    let result = position.outcome().map_or("*", |outcome| outcome.score());
    case.expect.result.iter().try_for_each(|expected| same("the result", result, expected))?;
    case.expect.fen_after.iter().try_for_each(|expected| same("the FEN", &position.fen(), expected))
}
