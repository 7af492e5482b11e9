use nightrider::definition::{Fault, MAX_BYTES, MAX_FAULTS};
use nightrider::{Rules, catalog};

use crate::read;

fn faults(text: &str) -> Vec<Fault> {
    Rules::from_toml(text).expect_err("the definition is refused").faults
}

/// The one fault of a change to chess: the text that it marks, and its message.
fn only_fault(change: &str) -> (String, String) {
    let text = format!("extends = 'chess'\n{change}");
    let [fault] = &faults(&text)[..] else { panic!("{change}: {:#?}", faults(&text)) };
    (text[fault.span.clone()].to_owned(), fault.message.clone())
}

#[test]
fn one_slip_is_one_fault_at_its_place() {
    for (change, marked, said) in [
        ("borad = '8x8'", "borad", "unknown key `borad`; did you mean `board`?"),
        ("pieces.n.move = 'NN'", "move", "did you mean `moves`?"),
        ("pieces.p.promotion.to = 'q'", "promotion", "did you mean `promotes`?"),
        ("ending.quietMoves = 5", "quietMoves", "did you mean `quiet_moves`?"),
        ("goals.win = { reach = 'a1' }", "reach", "did you mean `reaches`?"),
        ("duties.zebra = 1", "zebra", "expected `capture`, `drop` or `superko`"),
        ("[turn]\nwrap = 'torus'", "wrap", "goes above the first `[table]`"),
        ("wrap = 'cilinder'", "'cilinder'", "did you mean `cylinder`?"),
        ("board = 8", "8", "`board` takes text in quotes, not `8`"),
        ("turn.die = 300", "300", "a whole number from 0 to 255"),
        ("pieces.k.royal = 'yes'", "'yes'", "true or false"),
        ("pieces.n.moves = ['N', 3]", "3", "`moves` takes XBetza in quotes, or a table"),
        ("pieces.r.push.distance = 'dice'", "'dice'", "or \"die\""),
        ("zones.camp = { white = 'a1' }", "{ white = 'a1' }", "needs both `white` and `black`"),
        ("pieces.z = false", "z", "no inherited `z`"),
        ("ending.tiebreak.komi = nan", "nan", "a number"),
        ("castling = false", "false", "takes a table"),
        ("piece_order = ['k', 'z']", "['k', 'z']", "no piece `z`"),
        ("pieces.n = 'NfE'", "E", ""),
        ("pieces.n.moves = ['N', { betza = '''WfE''' }]", "E", ""),
        ("zones.hill = 'e4 e9'", "e9", ""),
        ("pieces.p.promotes.to = ['q', 'z']", "z", "`z`"),
    ] {
        let (text, message) = only_fault(change);
        assert!(text == marked && message.contains(said), "{change}: `{text}`: {message}");
    }
}

#[test]
fn faults_of_keys_and_of_meaning_come_together_in_order() {
    let text = "extends = 'chess'\ntitel = 'é'\n[pieces]\nn = { name = 'é', moves = 'NE' }\nb.royl = true\n";
    let places = |text: &str| faults(text).iter().map(|fault| (fault.line, fault.column)).collect::<Vec<_>>();
    assert_eq!(places(text), [(2, 1), (4, 29), (5, 3)]);
    assert_eq!(places(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), places(text));
}

#[test]
fn each_syntax_error_is_reported_once() {
    let lines: Vec<_> =
        faults("board = 8x8\ntitle = 'ok'\nstart = \"8/8\n").iter().map(|fault| fault.line).collect();
    assert_eq!(lines, [1, 3]);
}

#[test]
fn a_fault_in_an_inherited_value_names_it() {
    let (marked, message) = only_fault("board = '9x9'");
    assert!(marked == "'chess'" && message.ends_with("(in `start`, inherited from `chess`)"), "{message}");
}

#[test]
fn a_goal_is_found_after_inherited_ones() {
    let text = "extends = 'jesonmor'\n[[goals]]\nwin.reaches = 'a1 z1'";
    assert_eq!(&text[faults(text)[0].span.clone()], "z1");
}

#[test]
fn unknown_games_get_a_suggestion_and_no_further_faults() {
    assert_eq!(
        catalog::definition("xianqi").unwrap_err().to_string(),
        "unknown game `xianqi`; did you mean `xiangqi`?"
    );
    for text in ["extends = 'chesss'\npieces.q = false", "extend = 'chess'\npieces.p.pawn = false"] {
        let found = faults(text);
        assert!(found.len() == 1 && found[0].message.contains("did you mean"), "{found:?}");
    }
    assert!(catalog::source("../games/chess").is_none());
}

#[test]
fn saved_files_give_the_same_game() {
    let clean = catalog::source("xiangqi").unwrap();
    assert_eq!(read(&format!("\u{feff}{}", clean.replace('\n', " \t\r\n\t"))), read(&clean));
}

#[test]
fn limits_are_named() {
    assert!(faults(&"#".repeat(MAX_BYTES + 1))[0].message.contains("limited to 1048576 bytes"));
    assert!(!faults(&format!("goals = {}", "[".repeat(100_000))).is_empty());
    let many = faults(&(0..5000).map(|n| format!("key{n} = 1\n")).collect::<String>());
    assert_eq!(
        (many.len(), many[MAX_FAULTS].message.as_str()),
        (MAX_FAULTS + 1, "4900 more faults from here on")
    );
}
