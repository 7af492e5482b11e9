//! Strings and positions whose routes explode are handled, or refused with the limit named.

use std::cell::Cell;
use std::rc::Rc;

use nightrider::probe::{Probe, ProbeError};
use nightrider::{Game, Position, Rules, TooComplex};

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
fn a_start_with_too_many_routes_is_refused() {
    let start = "pppppppp/".repeat(7) + "Qppppppp w";
    let error = Rules::from_toml(&format!("start = '{start}'\n[pieces]\nq = '(ca)Q'\np = 'W'")).unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}

/// A position that one move makes too complex.
fn exploded() -> Position {
    let start = "pppppppp/".repeat(6) + "ppppppp1/Qppppppp b";
    let mut position =
        Rules::from_toml(&format!("start = '{start}'\n[pieces]\nq = '(ca)Q'\np = 'W'")).unwrap().start();
    position.play(position.parse_move("h3h2").unwrap());
    position
}

#[test]
fn a_position_too_complex_to_judge_is_an_error_and_no_result() {
    let mut position = exploded();
    assert_eq!(position.verdict(), Err(TooComplex));
    assert_eq!((position.result(), position.perft(1)), (None, Err(TooComplex)));
    assert!(Game::new(position).to_pgn(&[]).contains("[Result \"*\"]"));
}

#[test]
fn a_long_question_ends_at_the_first_poll_that_says_stop() {
    let (position, polls) = (exploded(), Rc::new(Cell::new(0)));
    let counter = polls.clone();
    let should_stop = move || counter.replace(counter.get() + 1) == 2;
    assert_eq!(nightrider::interruptible(should_stop, || position.verdict()), Err(TooComplex));
    assert_eq!(polls.get(), 3);
}

/// Each trial move starts many walks, none of which is long by itself.
#[test]
fn short_walks_count_against_the_limit_too() {
    let (army, empty) = ("w".repeat(16), "16/".repeat(10));
    let start =
        format!("wwwwwwwwkwwwwwww/{army}/{army}/{empty}{0}/{0}/WWWWWWWWKWWWWWWW w", army.to_uppercase());
    let pieces = "k = { moves = 'K', royal = true }\nw = 'm(a)Q'";
    let error =
        Rules::from_toml(&format!("board = '16x16'\nstart = '{start}'\n[pieces]\n{pieces}")).unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}

#[test]
fn a_thousand_terms_are_played() {
    let terms: String =
        (0..1000).map(|n| format!("{}{}", &"WFDNAHCZGKQ"[n / 99..][..1], n % 99 + 1)).collect();
    let moves = |betza| Probe::new(betza).run().unwrap().effects;
    assert_eq!(moves(&terms), moves("QN0C0Z0"));
}

#[test]
fn the_squares_that_endless_rides_pass_over_are_listed_or_refused() {
    let game = |betza: &str| {
        let pieces = format!("pieces.r.moves = {{ betza = '{betza}', passes = true }}");
        Rules::from_toml(&format!(
            "board = '26x25'\nwrap = 'torus'\nstart = '{}R25 w'\n{pieces}",
            "26/".repeat(24)
        ))
    };
    assert!(game("R").is_ok());
    assert!(game("[Q?Q]").unwrap_err().to_string().contains("limit"));
}
