//! Text that has been through a web page or a word processor.

use crate::{export, load};

#[test]
fn a_pgn_with_other_spaces_is_the_same_pgn() {
    let clean = "[White \"A\"]\n[Variant \"Atomic\"]\n\n1. Nf3 a6\n2. Ne5 a5 3. Nxd7 1-0\n\n[White \"B\"]\n\n1. e4 *\n";
    let expected = export(clean.as_bytes()).unwrap();
    for blank in ["\u{a0}", "\u{200b}", "\u{a0} \u{a0}"] {
        for text in [clean.replace(' ', blank), clean.replace('\n', &format!("{blank}\n{blank}"))] {
            assert_eq!(export(text.as_bytes()).as_ref(), Ok(&expected), "{text:?}");
        }
    }
    let latin_1: Vec<u8> = clean.replace('\n', "\u{a0}\n\u{a0}").chars().map(|c| c as u8).collect();
    assert_eq!(export(&latin_1), Ok(expected));
}

#[test]
fn a_fault_names_the_character_that_cannot_be_seen() {
    for (file, text, cause) in [
        ("g.toml", "extends\u{a0}= 'chess'", "a no-break or typeset space"),
        ("g.toml", "extends = 'chess'\u{200b}", "an invisible character"),
        ("g.toml", "extends = “chess”", "a curly quote"),
        ("g.toml", "extends = 'chess'\nholes = 'd4–e5'", "a typeset dash"),
        ("g.ini", "[g:chess]\nflagPiece = k\u{200b}", "an invisible character"),
        ("g.txt", "files=８\nking::::e1", "a full-width character"),
        ("g.txt", "pawn::::a2–h2\nking::::e1", "a typeset dash"),
        // The broken line is the one that would have named the game.
        ("other.toml", "name = “g”\nextends = 'chess'", "a curly quote"),
    ] {
        let error = load(file, text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(load("g.toml", "extends = 'chess'\ntitle = '“Chess” – again'").is_ok());
}
