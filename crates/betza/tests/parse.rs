use std::collections::BTreeSet;

use nightrider_betza::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn graphs(text: &str) -> Vec<LegGraph> {
    let legs = |term: Term| if let Action::Legs(graph) = term.action { Some(graph) } else { None };
    parse(text).unwrap().terms.into_iter().filter_map(legs).collect()
}

/// Every route of a piece without cycles, leg by leg.
fn routes(text: &str) -> BTreeSet<String> {
    fn follow(graph: &LegGraph, legs: &[u32], before: &str, found: &mut BTreeSet<String>) {
        for &index in legs {
            let leg = &graph.legs[index as usize];
            let route = format!("{before}{:?}", Leg { next: vec![], ..leg.clone() });
            if leg.next.is_empty() {
                found.insert(route);
            } else {
                follow(graph, &leg.next, &route, found);
            }
        }
    }
    let mut found = BTreeSet::new();
    graphs(text).iter().for_each(|graph| follow(graph, &graph.first, "", &mut found));
    found
}

fn first_steps(text: &str) -> Vec<(i8, i8)> {
    let graph = &graphs(text)[0];
    graph.first.iter().map(|&index| &graph.legs[index as usize]).map(|leg| (leg.dx, leg.dy)).collect()
}

#[test]
fn direction_words_depend_on_the_atom() {
    assert_eq!(first_steps("fsW"), [(0, 1), (1, 0), (-1, 0)]);
    assert_eq!(first_steps("fsK"), [(1, 1), (-1, 1)]);
    assert_eq!(first_steps("fhK"), [(0, 1), (1, 1), (-1, 1)]);
    assert_eq!(first_steps("frN"), [(2, 1)]);
    assert_eq!(first_steps("rfN"), [(1, 2)]);
    assert_eq!(first_steps("lbN"), [(-1, -2)]);
    assert_eq!(first_steps("ffrrN"), [(1, 2), (2, 1), (2, -1), (-1, 2)]);
    assert_eq!(first_steps("hrNY"), [(3, 4), (4, -3), (-3, -4), (-4, 3)]);
}

#[test]
fn different_spellings_give_the_same_routes() {
    for (one, other) in [
        ("NN", "N0"),
        ("FFX", "FXF"),
        ("Q", "RB"),
        ("afsafzW", "afraflWaflafrW"),
        ("(a)2K", "KaKaaK"),
        ("(paf)2cR", "cRpafcRpafpafcR"),
        ("(j)2R", "RjRjjR"),
        ("o(a)1W", "oWoaW"),
        ("[F?R]", "FyafsF"),
        ("m[W?B]", "mWyafsmW"),
        ("[W-F]", "afsW"),
        ("[cQ-mK]", "cafmK0"),
        ("v[F?R]", "FfrblyaflFflbryafrF"),
        ("v[W?B]", "vWvyafsW"),
        ("tafR", "tpafR"),
        ("afiW", "afW"),
    ] {
        assert_eq!(routes(one), routes(other), "{one} and {other}");
    }
}

#[test]
fn en_passant_rights_follow_the_spelling() {
    let makes_rights = |text| graphs(text)[0].legs[0].passing == Passing::MakesRights;
    for text in ["ifmnD", "fmnnD", "fmnW3", "fmW*", "ifmW2fceF"] {
        assert!(makes_rights(text), "{text}");
    }
    for text in ["fmnD", "ifmD", "ifmW2", "inN", "ifmWfceF"] {
        assert!(!makes_rights(text), "{text}");
    }
}

#[test]
fn special_atoms_read_their_letters() {
    let actions: Vec<_> =
        parse("irjO3Ojff@8bmI").unwrap().terms.into_iter().map(|term| term.action).collect();
    assert_eq!(
        actions,
        [
            Action::Castle { distance: 3, left: false, right: true, inward: 1 },
            Action::Pass,
            Action::Drop {
                ranks: 8,
                skip_first_rank: true,
                per_file: Some(2),
                per_colour: None,
                per_board: None
            },
            Action::Imitate { as_is: false, turned: true, modes: Modes::EMPTY },
        ]
    );
}

#[test]
fn errors_point_at_the_character_and_name_the_feature() {
    for (text, at, words) in [
        ("FwW", "w", "no meaning"),
        ("p'R", "'", "apostrophe"),
        ("ytacQ", "t", "separator"),
        ("K!", "!", "not supported"),
        ("ccW", "c", "doubled"),
        ("t[FR]", "t", "bent rider"),
        ("(W-F)0", "W", "Betza 2.0"),
        ("W-F", "-", "Betza 2.0"),
        ("[cl]R", "[cl]", "Bex"),
        ("W+F", "+", "Bex"),
        ("(1,4)", "1", "Bex"),
        ("NM", "M", "not an atom"),
        ("N♞", "♞", "not part"),
        ("W F", " ", "spaces"),
        ("Wfm", "fm", "need an atom"),
        ("hrW", "h", "chiral"),
        ("eaW", "e", "final leg"),
        ("yW", "y", "last"),
        ("zaW", "z", "first of several"),
        ("((a))K", "(", "nest"),
        ("(mca)K", "(mca)", "every copy"),
        ("v[W?R]", "v", "oblique"),
        ("[F?R", "[", "never closed"),
        ("W100", "100", "two digits"),
        ("fNN2", "2", "doubled leaper"),
        ("fU", "f", "this atom"),
        ("WXXXXXXXXX", "WXXXXXXXXX", "limit of 25"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(&text[error.span], at, "{text}");
        assert!(error.message.contains(words), "{text}: {}", error.message);
    }
}

#[test]
fn exploding_strings_stay_small_or_name_a_limit() {
    assert!(graphs("(a)9K")[0].legs.len() < 100);
    assert!(graphs("(ca)Q")[0].legs.len() <= 32);
    let thousand: String =
        (0..1000).map(|n| format!("{}{}", &"WFDNAHCZGKQ"[n / 99..][..1], n % 99 + 1)).collect();
    assert_eq!(parse(&thousand).unwrap().terms.len(), 1000);
    for text in [
        "R".repeat(2001),
        "f".repeat(20_001),
        "(a)99".repeat(16) + "K",
        "(f)9".repeat(16) + "K",
        "nGXXXX".into(),
    ] {
        assert!(parse(&text).unwrap_err().message.contains("limit"), "{text}");
    }
}

#[test]
fn pieces_are_described_in_words() {
    for (text, words) in [
        ("", "Cannot move."),
        (
            "fmWfcF",
            "Steps one square straight forward, without capturing.\nSteps one square diagonally forward, only to capture.",
        ),
        ("fN", "Leaps like a knight (2 forward and 1 to either side)."),
        (
            "afsW",
            "Steps one square orthogonally to an empty square, then steps one square after turning 45° either way.",
        ),
        ("gR", "Slides any distance orthogonally over exactly one piece, landing just behind it."),
    ] {
        assert_eq!(describe(text).unwrap(), words);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_described_or_refused_at_a_character(
        text in r"(([a-z]{0,2}(\([a-z]?a[a-z]?\)[0-3]?)?a?[a-z]?([WFNKRQDCUIO@][X02*]?|\[[a-z]?[WFNK][-?][a-z]?[RBN]\])){1,2}|\PC{0,6})"
    ) {
        match parse(&text) {
            Ok(_) => prop_assert!(describe(&text).unwrap().ends_with('.')),
            Err(error) => prop_assert!(text.get(error.span).is_some_and(|at| !at.is_empty())),
        }
    }
}
