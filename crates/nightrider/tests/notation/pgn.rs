use std::time::Duration;

use nightrider::notation::pgn::{self, Pgn, Reader, Token, Variant};

use crate::{played, rules};

/// The plies of each game, or its error.
fn replay_all(bytes: &[u8]) -> Vec<String> {
    let chess = rules("chess");
    let summary = |pgn: Pgn| match pgn.replay(&chess).map(|replay| (replay.plies, replay.error)) {
        Ok((plies, None)) => format!("{plies} {}", pgn.result()),
        Ok((_, Some(error))) | Err(error) => error.to_string(),
    };
    Reader::new(bytes).map(|pgn| summary(pgn.unwrap())).collect()
}

#[test]
fn annotations_survive_export() {
    let text = "[White \"A \\\"B\\\" C\"]\n{Intro} 1.e4!? {[%clk 0:04:58.5]} (1.d4 d5 (1...Nf6 -- g6)$14) ;rest\ne7e5 2.Nf3 +- 1-0";
    let pgn = Pgn::parse(text).unwrap();
    assert_eq!(pgn.tag("white"), Some("A \"B\" C"));
    let clocks = pgn
        .tokens()
        .filter_map(|token| if let Token::Comment(text) = token { pgn::clock(text) } else { None });
    assert_eq!(clocks.collect::<Vec<_>>(), [Duration::from_millis(298_500)]);
    let exported = pgn.export(&rules("chess")).unwrap();
    assert_eq!(
        exported.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" "),
        "{ Intro } 1. e4 $5 { [%clk 0:04:58.5] } ( 1. d4 d5 ( 1... Nf6 2. -- g6 ) $14 ) { rest } 1... e5 2. Nf3 $18 1-0"
    );
    assert_eq!(Pgn::parse(&exported).unwrap().export(&rules("chess")).unwrap(), exported);
}

#[test]
fn a_bad_game_does_not_stop_the_next() {
    for (bad, error) in [
        ("1. e4 e5\n2. Ke3 Nc6 *", "line 3: White's move 2: `Ke3`"),
        ("1. e4 (1. e5) *", "line 2: White's move 1 in a variation: `e5`"),
        ("1. e4 (1. d4 *", "line 2: a variation is never closed"),
        ("1. e4 ) *", "line 2: `)` closes no variation"),
        ("(1. e4) *", "line 2: a variation must follow a move"),
        ("1. e4 {open *", "line 2: a comment is never closed"),
        ("1. e4 % e5 *", "line 2: Black's move 1: `%`"),
        ("[Site ?]\n1. e4 *", "line 2: the tag"),
        ("[FEN \"8/8\"]\n1. e4 *", "line 1: the FEN tag"),
    ] {
        let found = replay_all(format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. d4 0-1").as_bytes());
        assert!(found.len() == 2 && found[0].starts_with(error) && found[1] == "1 0-1", "{found:?}");
    }
}

#[test]
fn files_as_people_save_them() {
    let clean = "[Event \"a\"]\n[Result \"1/2-1/2\"]\n\n1. e4 e5 2. Nf3 1/2-1/2\n\n[Event \"b\"]\n\n[Event \"c\"]\n\n1. d4 *\n";
    for text in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("[Event", "\u{feff}[Event"),
        clean.replace(". ", ".").replace("Nf3 1/2-1/2", "Nf3"),
        clean.replace("e5 2. Nf3 1/2-1/2", "1…e5\u{a0}2. ♘f3 ½–½ {after}"),
        clean.replace("\"a\"", "\"the \"Open\" in C:\\\"").replace("1. d4", "%escaped\n1 d4"),
    ] {
        assert_eq!(replay_all(text.as_bytes()), ["3 1/2-1/2", "0 *", "1 *"], "{text:?}");
    }
    let latin = Reader::new(&b"[White \"R\xe9ti\"] 1. Nf3 *"[..]).next().unwrap().unwrap();
    assert_eq!(latin.tag("White"), Some("Réti"));
    let windows = Reader::new(&b"[Event \"\x93Open\x94\"] *"[..]).next().unwrap().unwrap();
    assert_eq!(windows.tag("Event"), Some("“Open”"));
}

#[test]
fn the_reader_says_where_each_game_lies() {
    let long = format!("[Event \"a\"]\n\n1. e4 {{{}}} 1-0", "far ".repeat(40_000));
    let games = [long.as_str(), "[Event \"b\"]\r\n\r\n1. d4 *", "{Intro} 1. c4 0-1"];
    let text = format!("\u{feff}% escaped\n{} {{after}}\n\n{}\n\n{}\n", games[0], games[1], games[2]);
    let mut reader = Reader::new(text.as_bytes());
    for game in games {
        reader.next().unwrap().unwrap();
        assert!(&text[reader.span().start as usize..reader.span().end as usize] == game);
    }
}

#[test]
fn size_and_nesting_are_no_danger() {
    let nested = format!("1. e4 {}{} *", "(1. e4 ".repeat(50_000), ")".repeat(50_000));
    assert_eq!(replay_all(nested.as_bytes()), ["1 *"]);
    let found = replay_all(format!("1. e4 {{{}}} * 1. d4 *", "x".repeat(pgn::MAX_GAME_BYTES)).as_bytes());
    assert!(found[0].contains("limited to") && found[1] == "1 *");
}

#[test]
fn variants_go_by_their_site_names() {
    for (tag, name, chess960) in [
        ("From Position", "chess", false),
        ("?", "chess", false),
        ("Chinese Chess", "xiangqi", false),
        ("Three-check", "3check", false),
        ("King of the Hill", "kingofthehill", false),
        ("Chess960", "fischerandom", false),
        ("Crazyhouse960", "crazyhouse", true),
        ("Grand Chess", "grand", false),
        ("my game", "My-Game", false),
        ("Poker", "Poker", false),
    ] {
        assert_eq!(Variant::of(tag, &["My-Game".into()]), Variant { name: name.into(), chess960 });
    }
}

#[test]
fn tags_and_comments_cannot_break_out() {
    let game = played("3check", "4k3/8/8/8/8/8/8/R3K3 b - - 2+3 0 7", "Kd7 Ra7+");
    let text = game.to_pgn_with(&[("White", "a\"]\n[FEN \"x"), ("Result", "1-0")], |_| Some("} e4 {".into()));
    let pgn = Pgn::parse(&text).unwrap();
    assert_eq!((pgn.tag("Variant"), pgn.result()), (Some("Three-check"), "1-0"));
    assert_eq!(pgn.game(game.rules()).unwrap().position().fen(), game.position().fen());
}
