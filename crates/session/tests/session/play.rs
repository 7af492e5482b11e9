//! Dice, offers, take-backs and ends.

use std::collections::BTreeSet;

use nightrider::Side::{Black, White};
use nightrider::{Game, Rules, TooComplex};
use nightrider_session::Proposal::{Draw, TakeBack};
use nightrider_session::{Forfeit, GameEnd, MoveLimit, RecordedResult, Recorder, Session, SessionError};

use crate::{dice_rules, play, score, session, too_complex_after_h3h2};

/// Plays the legal move with this index, counted round the list, and gives the faces that were rolled.
fn roll_on<R: Recorder>(session: &mut Session<R>, plies: usize, choice: usize) -> Vec<u8> {
    for _ in 0..plies {
        let moves = session.position().legal_moves();
        session.try_play(moves[choice % moves.len()]).unwrap();
    }
    session.position().history().filter_map(|mv| mv.rolled()).collect()
}

#[test]
fn a_take_back_gives_the_same_rolls_whatever_is_played() {
    let mut session = Session::new(Game::new(dice_rules().start()), 7);
    let rolls = roll_on(&mut session, 12, 0);
    assert!(rolls.iter().collect::<BTreeSet<_>>().len() > 1, "{rolls:?}");
    // The rolls that a game comes with stand too, though it goes on under another seed.
    for mut session in [Session::new(session.game().clone(), 8), session] {
        while session.take_back(None).is_ok() {}
        assert_eq!(session.plies(), 0);
        assert_eq!(roll_on(&mut session, 12, 1), rolls);
    }
}

#[test]
fn the_seed_alone_decides_the_rolls_and_each_face_is_as_likely() {
    let start = dice_rules().start();
    let rolls = |seed| roll_on(&mut Session::new(start.clone(), seed), 6, 0);
    assert_eq!(rolls(3), roll_on(&mut Session::new(Game::new(start.clone()), 3), 6, 0));
    let all: Vec<u8> = (0..300).flat_map(rolls).collect();
    let faces = start.count_moves();
    for face in 1..=faces as u8 {
        let share = all.iter().filter(|&&rolled| rolled == face).count() * faces;
        assert!(share.abs_diff(all.len()) < all.len() / 4, "face {face}");
    }
}

#[test]
fn an_offer_is_carried_out_only_by_the_opponent_and_only_once() {
    let mut game = session("chess", "e4 e5 Nf3");
    game.offer(Black, TakeBack).unwrap();
    assert_eq!(game.accept(Black, TakeBack), Err(SessionError::NoOffer));
    assert_eq!(game.accept(White, Draw), Err(SessionError::NoOffer));
    game.accept(White, TakeBack).unwrap();
    assert_eq!(game.accept(White, TakeBack), Err(SessionError::NoOffer));
    assert_eq!(game.plies(), 1);
    assert_eq!(game.offer(Black, TakeBack), Err(SessionError::NothingToTakeBack));
}

#[test]
fn a_draw_offer_outlasts_only_the_move_of_the_side_that_made_it() {
    let mut game = session("chess", "");
    game.offer(White, Draw).unwrap();
    play(&mut game, "e4");
    let mut agreed = game.clone();
    agreed.accept(Black, Draw).unwrap();
    assert_eq!(agreed.end(), Ok(Some(GameEnd::Agreement)));
    play(&mut game, "e5");
    assert_eq!(game.open_offer(), None);
}

#[test]
fn a_mate_can_be_asked_back_but_not_a_resignation() {
    let mut game = session("chess", "f3 e5 g4 Qh4");
    assert!(matches!(game.resign(White), Err(SessionError::Over(_))));
    game.offer(White, TakeBack).unwrap();
    assert_eq!(score(&game), Some("0-1"));
    game.accept(Black, TakeBack).unwrap();
    game.resign(Black).unwrap();
    assert!(matches!(game.offer(Black, TakeBack), Err(SessionError::Over(_))));
    assert!(matches!(game.play_text("e4"), Err(SessionError::Over(_))));
    assert_eq!(game.reopen(), Some(GameEnd::Resignation(Black)));
    assert_eq!(score(&game), None);
}

#[test]
fn a_mate_on_the_last_move_counts_before_the_limit() {
    for (moves, drawn, expected) in
        [("f3 e5 g4 Qh4", true, "0-1"), ("f3 e5 g4 a6", true, "1/2-1/2"), ("f3 e5 g4 a6", false, "*")]
    {
        assert_eq!(score(&session("chess", moves).with_limit(MoveLimit { plies: 4, drawn })), Some(expected));
    }
}

#[test]
fn a_forfeit_is_written_with_its_clocks() {
    let mut game = session("chess", "e4 e5");
    game.comment(0, "[%clk 0:00:01]");
    game.comment(1, "gone");
    game.take_back(None).unwrap();
    play(&mut game, "c5");
    game.settle(GameEnd::Forfeit(White, Forfeit::Time));
    assert_eq!(game.end().unwrap().unwrap().describe(game.rules()), "Black wins: White ran out of time");
    assert!(game.pgn(&[]).unwrap().ends_with("1. e4 { [%clk 0:00:01] } 1... c5 0-1\n\n"));
}

#[test]
fn a_stored_game_keeps_its_result_and_the_moves_after_an_end() {
    let start = Game::new(Rules::named("chess").unwrap().start());
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(6).into_iter().chain(["e2e4"]);
    let result = RecordedResult { winner: Some(Black), code: "variant".into(), text: "Black wins".into() };
    let game = Session::replay(start, moves, Some(result.clone()), 1).unwrap();
    assert_eq!((game.plies(), game.end()), (25, Ok(Some(GameEnd::Recorded(result)))));
}

#[test]
fn a_position_that_is_too_complex_has_no_result() {
    let mut game = Session::new(Game::new(too_complex_after_h3h2().start()), 1);
    play(&mut game, "h3h2");
    assert_eq!(game.end(), Err(TooComplex));
    assert!(game.pgn(&[]).unwrap().contains("[Result \"*\"]"));
    game.take_back(None).unwrap();
    assert_eq!(game.end(), Ok(None));
}
