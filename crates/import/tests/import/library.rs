use nightrider_import::{Format, Library, MAX_BYTES};

use crate::library;

#[test]
fn formats_are_known_by_their_text() {
    let cases = [
        ("# mine\n[a:chess]\nmaxRank = 9\n", Format::Ini),
        ("[a:chess]\nmaxRank = \"9\"\n", Format::Ini),
        ("My games\n\n[a]\n", Format::Ini),
        ("extends = \"chess\"\n[pieces]\nn = \"C\"\n", Format::Toml),
        ("files=8\npawn::::a2-h2\n", Format::Diagram),
        ("files=8 royal=1 king::[F?R]::e1", Format::Diagram),
        ("captureMatrix=/\"8/@14\nking::::e1\n", Format::Diagram),
        ("<div class=\"idiagram\">\nking::::e1\n</div>", Format::Diagram),
    ];
    for (text, format) in cases {
        assert_eq!(Format::of("pasted", text), format, "{text}");
    }
}

#[test]
fn added_names_win_in_any_case() {
    let library = library("variants.ini", "[Chess:chess]\ndoubleStep = false\n[child:Chess]\n");
    assert_eq!(library.names(), ["Chess", "child"]);
    assert_eq!(library.load("chess").unwrap().start().count_moves(), 12);
    assert_eq!(library.load("CHILD").unwrap().start().count_moves(), 12);
    assert_eq!(library.load("Shogi").unwrap().start().count_moves(), 30);
    assert!(library.load("chlid").err().unwrap().to_string().contains("did you mean `child`"));
}

#[test]
fn games_inherit_across_files_and_formats() {
    let mut library = Library::new();
    library.add("a.ini", "[slow:chess]\ndoubleStep = false\n");
    library.add("b.ini", "[slower:slow]\nwazir = n\n");
    library.add("c.toml", "extends = \"slower\"\n[pieces]\nn = \"D\"\n");
    assert_eq!(
        ["slow", "slower", "c"].map(|name| library.load(name).unwrap().start().count_moves()),
        [12, 8, 10]
    );
}

#[test]
fn a_fault_stops_only_its_game_and_the_descendants() {
    let library = library("v.ini", "[bad:chess]\nmaxRank = x\n[heir:bad]\n[good:chess]\n");
    assert_eq!(["bad", "heir", "good"].map(|name| library.load(name).is_ok()), [false, false, true]);
    assert_eq!(library.check().len(), 1);
}

#[test]
fn a_long_chain_of_parents_needs_no_stack() {
    let chain: String = (1..5000).map(|number| format!("[g{number}:g{}]\n", number - 1)).collect();
    let library = library("v.ini", &format!("[g0:chess]\n{chain}"));
    assert_eq!(library.load("g4999").unwrap().start().count_moves(), 20);
}

#[test]
fn an_oversized_file_is_refused() {
    let library = library("huge.ini", &"#".repeat(MAX_BYTES + 1));
    assert!(library.load("huge").err().unwrap().to_string().contains("limited to"));
    let sections: String = (0..10_001).map(|number| format!("[g{number}:chess]\n")).collect();
    for (text, name) in [(sections, "g10000"), ("king::K::e1\n".repeat(30_000), "huge")] {
        assert!(
            crate::library("huge.txt", &text).load(name).err().unwrap().to_string().contains("limited to")
        );
    }
}

#[test]
fn a_conversion_holds_only_what_differs() {
    let library = library("v.ini", "[hill:crazyhouse]\nflagPiece = k\nflagRegion = d4 e4 d5 e5\n");
    let expected = "name = \"hill\"\nextends = \"crazyhouse\"\n\n[[goals]]\nwin = { piece = \"k\", reaches = \"d4-e5\" }\n";
    assert_eq!(library.convert("hill").unwrap(), expected);
}
