//! The XBetza conformance cases: one piece on a board, and all its moves.

use nightrider::Side;
use nightrider::probe::{EnPassant, NamedMove, Probe};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    betza: String,
    files: u8,
    ranks: u8,
    side: String,
    from: String,
    virgin: bool,
    friends: Vec<String>,
    foes: Vec<String>,
    holes: Vec<String>,
    royal: Vec<String>,
    partners: Vec<String>,
    ep: Option<EnPassant>,
    check_ep: bool,
    friend_betza: String,
    last_betza: Option<String>,
    moves: Vec<NamedMove>,
}

fn in_order(mut moves: Vec<NamedMove>, with_rights: bool) -> Vec<NamedMove> {
    for mv in &mut moves {
        mv.captures.sort();
        mv.ep.sort();
        mv.ep.retain(|_| with_rights);
    }
    moves.sort();
    moves
}

#[test]
#[ignore = "needs the conformance data"]
fn every_case_has_its_moves() {
    let shared = std::env::var("NIGHTRIDER_SHARED")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared").into());
    let cases = std::fs::read_to_string(format!("{shared}/conformance/xbetza/cases.jsonl")).unwrap();
    let mut wrong = Vec::new();
    for (index, line) in cases.lines().enumerate() {
        let case: Case = serde_json::from_str(line).unwrap();
        let probe = Probe {
            betza: case.betza,
            files: case.files,
            ranks: case.ranks,
            at: Some(case.from),
            side: if case.side == "w" { Side::White } else { Side::Black },
            moved: !case.virgin,
            friends: case.friends,
            foes: case.foes,
            holes: case.holes,
            royals: case.royal,
            partners: case.partners,
            en_passant: case.ep,
            friend_betza: case.friend_betza,
            last_betza: case.last_betza,
        };
        let expected = in_order(case.moves, case.check_ep);
        match probe.run().map(|probed| in_order(probed.named_moves(), case.check_ep)) {
            Ok(found) if found == expected => {}
            Ok(found) => {
                let extra = found.iter().find(|mv| !expected.contains(mv));
                let missing = expected.iter().find(|mv| !found.contains(mv));
                wrong.push(format!(
                    "line {} {}: extra {extra:?}, missing {missing:?}",
                    index + 1,
                    probe.betza
                ));
            }
            Err(error) => wrong.push(format!("line {} {}: {error}", index + 1, probe.betza)),
        }
    }
    assert!(!cases.is_empty() && wrong.is_empty(), "{} cases differ:\n{}", wrong.len(), wrong.join("\n"));
}
