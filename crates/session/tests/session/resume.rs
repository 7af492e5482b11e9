//! A game from PGN, written again.

use nightrider::Rules;
use nightrider::notation::pgn::Pgn;
use nightrider_session::{GameEnd, Session};

use crate::{play, score};

const ANNOTATED: &str = r#"[Event "Club \"night\""]
[White "Ann"]
[Result "1-0"]
[Termination "time forfeit"]
[PlyCount "4"]

{Round one} 1. e4! {[%clk 0:04:58]} e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 {Best} (2. f4) Nc6 1-0"#;

fn resume(text: &str) -> Session {
    Session::resume(Pgn::parse(text).unwrap(), &Rules::named("chess").unwrap(), 1).unwrap()
}

/// What follows the tags, on one line. The text is checked to give the same game again.
fn movetext(session: &Session) -> String {
    let text = session.pgn(&[]).unwrap();
    assert_eq!(resume(&text).game().records(), session.game().records());
    assert_eq!(resume(&text).pgn(&[]).unwrap(), text);
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

const FIRST_MOVES: &str = "{ Round one } 1. e4 $1 { [%clk 0:04:58] } 1... e5 ( 1... c5 2. Nf3 ( 2. c3 ) )";

#[test]
fn nothing_is_lost_from_a_game_that_is_not_changed() {
    let session = resume(ANNOTATED);
    assert_eq!(score(&session), Some("1-0"));
    let exported = Pgn::parse(ANNOTATED).unwrap().export(session.rules()).unwrap();
    assert_eq!(session.pgn(&[("White", "nightrider")]).unwrap(), exported);
}

#[test]
fn further_moves_follow_the_old_ones_and_outdate_the_result() {
    let mut session = resume(ANNOTATED);
    assert!(matches!(session.reopen(), Some(GameEnd::Recorded(_))));
    play(&mut session, "Bb5");
    assert_eq!(movetext(&session), format!("{FIRST_MOVES} 2. Nf3 {{ Best }} ( 2. f4 ) 2... Nc6 3. Bb5 *"));
    let written = Pgn::parse(&session.pgn(&[("Black", "Bob")]).unwrap()).unwrap();
    let tags = ["White", "Black", "Result", "Termination", "PlyCount"].map(|name| written.tag(name));
    assert_eq!(tags, [Some("Ann"), Some("Bob"), Some("*"), None, None]);
}

#[test]
fn moves_that_are_taken_back_become_a_variation() {
    let mut session = resume(ANNOTATED);
    (0..2).for_each(|_| session.take_back(None).unwrap());
    let dropped = "2. Nf3 { Best } ( 2. f4 ) 2... Nc6";
    assert_eq!(movetext(&session), format!("{FIRST_MOVES} ( 1... e5 {dropped} ) *"));
    play(&mut session, "Bc4 Nf6");
    assert_eq!(movetext(&session), format!("{FIRST_MOVES} 2. Bc4 ( {dropped} ) 2... Nf6 *"));
    while session.take_back(None).is_ok() {}
    assert!(movetext(&session).contains("Nf3 Best ( f4 ) Nc6 }"));
}

#[test]
fn a_result_that_the_rules_give_is_told_in_their_words() {
    assert!(matches!(resume("1. f3 e5 2. g4 Qh4# 0-1").end(), Ok(Some(GameEnd::Rules(_)))));
    assert_eq!(score(&resume("1. f3 e5 2. g4 Qh4# 1-0")), Some("1-0"));
}
