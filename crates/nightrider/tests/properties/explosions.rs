//! Strings and positions whose routes explode are handled, or refused with the limit named.

use nightrider::probe::{Probe, ProbeError};
use nightrider::{Reason, Rules, TooComplex};

fn among_foes(betza: &str, size: u8) -> Probe {
    let squares = (b'a'..)
        .take(size.into())
        .flat_map(|file| (1..=size).map(move |rank| format!("{}{rank}", char::from(file))));
    let foes = squares.filter(|square| square != "b2").collect();
    Probe { files: size, ranks: size, at: Some("b2".into()), foes, ..Probe::new(betza) }
}

#[test]
fn long_walks_reach_every_square() {
    for (betza, moves) in [("(a)9K", 21 * 21), ("(a)N", 26 * 26), ("(a)Q", 26 * 26)] {
        let probed = Probe { files: 26, ranks: 26, ..Probe::new(betza) }.run().unwrap();
        assert_eq!(probed.effects.len(), moves, "{betza}");
    }
}

#[test]
fn endless_captures_are_listed_in_full_or_refused() {
    let small = among_foes("(ca)Q", 3).run().unwrap();
    assert!(small.effects.iter().any(|effect| effect.captures.len() == 8));
    assert_eq!(among_foes("(ca)Q", 8).run().err(), Some(ProbeError::TooComplex(TooComplex)));
}

#[test]
fn a_game_stops_rather_than_cut_its_move_list_short() {
    let start = "pppppppp/".repeat(7) + "Qppppppp w";
    let rules = Rules::from_toml(&format!("name = 'x'\nstart = '{start}'\n[pieces]\nq = '(ca)Q'\np = 'W'"));
    match rules {
        Ok(rules) => {
            assert_eq!(rules.start().outcome().map(|outcome| outcome.reason), Some(Reason::TooComplex));
            assert_eq!(rules.start().legal_moves(), []);
            assert_eq!(rules.start().perft(1), Err(TooComplex));
        }
        Err(error) => assert!(error.to_string().contains("limit"), "{error}"),
    }
}

#[test]
fn a_thousand_terms_are_played() {
    let terms: String =
        (0..1000).map(|n| format!("{}{}", &"WFDNAHCZGKQ"[n / 99..][..1], n % 99 + 1)).collect();
    let moves = |betza| Probe::new(betza).run().unwrap().effects;
    assert_eq!(moves(&terms), moves("QN0C0Z0"));
}
