//! XBetza, positions and PGN. Moves are damaged wherever a position is inspected.

use nightrider::notation::pgn::{Pgn, Reader};
use nightrider::probe::Probe;
use nightrider::{Game, betza};

use super::invent::BETZA;
use super::mutate::{mutate, pick};
use super::{Case, exercise, fuzz};

const ANNOTATED: &str = "[Event \"A \\\"quoted\\\" one\"]\n[Variant \"Chess960\"]\n[SetUp \"1\"]\n% escaped\n\n\
    1. e4! $1 {[%clk 0:03:00.5]} (1. d4 d5 (1... Nf6)) 1... e5?! ; rest\n2. -- O-O e.p. 1/2-1/2\n";

fn random_game(case: &mut Case) -> Game {
    let mut game = Game::new(case.catalogue_game().shuffled_start(&mut case.rng));
    for _ in 0..case.rng.u8(..60) {
        let Some(mv) = game.position().random_move(&mut case.rng) else { break };
        game.play(mv);
    }
    game
}

#[test]
fn xbetza() {
    fuzz("xbetza", 1000, |case| {
        let text = pick(&mut case.rng, BETZA);
        let text = mutate(&mut case.rng, text, &BETZA.replace('|', " "));
        case.note(&text);
        let parsed = betza::parse(&text);
        assert_eq!(betza::describe(&text).is_ok(), parsed.is_ok());
        match &parsed {
            Ok(_) => _ = Probe::new(&text).run().map(|probed| probed.named_moves()),
            Err(error) => assert!(text.get(error.span.clone()).is_some(), "{error} is not in the text"),
        }
        parsed.is_ok()
    });
}

#[test]
fn positions() {
    fuzz("positions", 40, |case| {
        let game = random_game(case);
        let (rules, fen, sfen) = (game.rules(), game.position().full_fen(), game.position().sfen());
        let mut accepted = false;
        for _ in 0..30 {
            let is_sfen = case.rng.u8(..4) == 0;
            let text =
                mutate(&mut case.rng, if is_sfen { &sfen } else { &fen }, "[Pp] KQkq HAha e3 3+3 +1+2 ~*");
            case.note(&format!("{} {text}", rules.name()));
            let read =
                if is_sfen { rules.parse_sfen(&text) } else { rules.parse_fen(&text, case.rng.bool()) };
            let Ok(mut position) = read else { continue };
            accepted = true;
            for _ in 0..2 {
                exercise::inspect(&mut case.rng, &position);
                position.random_move(&mut case.rng).into_iter().for_each(|mv| position.play(mv));
            }
        }
        accepted
    });
}

#[test]
fn pgn() {
    fuzz("pgn", 40, |case| {
        let game = random_game(case);
        let (written, mut accepted) = (game.to_pgn(&[]) + ANNOTATED, false);
        for _ in 0..30 {
            let text = mutate(&mut case.rng, &written, ANNOTATED);
            case.note(&text);
            // A small buffer splits tokens and characters.
            let input = std::io::BufReader::with_capacity(case.rng.usize(1..200), text.as_bytes());
            let (mut reader, mut pgn) = (Reader::new(input), Pgn::default());
            while reader.read_into(&mut pgn).unwrap() {
                pgn.variant(&[]);
                let Ok(exported) = pgn.export(game.rules()) else { continue };
                let again = Pgn::parse(&exported).and_then(|pgn| pgn.export(game.rules()));
                assert_eq!(again.as_ref(), Ok(&exported), "an export does not read back");
                accepted = true;
            }
        }
        accepted
    });
}
