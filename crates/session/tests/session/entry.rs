//! Moves that are entered in parts.

use nightrider::{Position, Rng, Rules, Square, catalog};
use nightrider_session::Session;
use nightrider_session::entry::{ActionEntry, ActionSpace, LegEntry, Target};

use crate::too_complex_after_h3h2;

fn position(game: &str, fen: &str) -> Position {
    Rules::named(game).unwrap().parse_fen(fen, false).unwrap()
}

fn square(position: &Position, name: &str) -> Square {
    position.rules().grid().parse(name).unwrap()
}

#[test]
fn the_actions_for_a_move_enter_that_move_in_the_whole_catalogue() {
    let mut rng = Rng::with_seed(1);
    for name in catalog::names() {
        let rules = Rules::named(&name).unwrap();
        let (mut session, space) = (Session::new(rules.start(), 1), ActionSpace::new(&rules));
        let mut entry = ActionEntry::default();
        while session.plies() < 40 && entry.begin(&session, &space) == Ok(None) {
            let position = session.position();
            let mv = position.random_move(&mut rng).unwrap();
            let actions = entry.clone().actions_for(position, &space, mv).expect(&name);
            let entered: Vec<_> =
                actions.iter().filter_map(|&it| entry.choose(position, &space, it)).collect();
            assert_eq!(entered, [mv], "{name}: {}", position.fen());
            session.play(mv);
        }
    }
}

#[test]
fn a_game_that_is_over_or_too_complex_has_no_legal_action() {
    let bare_kings = position("chess", "k7/8/8/8/8/8/8/K7 w - - 0 1");
    let mut complex = too_complex_after_h3h2().start();
    complex.play(complex.parse_move("h3h2").unwrap());
    for (position, is_judged) in [(bare_kings, true), (complex, false)] {
        let (space, mut entry) = (ActionSpace::new(position.rules()), ActionEntry::default());
        let end = entry.begin(&Session::new(position, 1), &space);
        assert_eq!(end.ok().map(|end| end.is_some()), is_judged.then_some(true));
        assert!(entry.legal_actions().is_empty());
    }
}

#[test]
fn a_lion_is_led_through_its_legs() {
    let position = position("chu", "k11/12/12/12/12/6q5/5r6/5N6/12/p11/P11/K11 w 0 1");
    let [from, rook, queen, empty] = ["f5", "f6", "g7", "e5"].map(|name| square(&position, name));
    let mut entry = LegEntry::default();
    let targets = entry.lift(&position, from);
    assert_eq!([rook, queen, empty].map(|to| targets[&to]), [Target::GoesOn, Target::Capture, Target::Quiet]);
    entry.put(&position, rook);
    // It can step on to any neighbour, or be put down again to stop there.
    assert_eq!(entry.lift(&position, rook).len(), 9);
    assert_eq!(entry.victims(&position, queen), [rook]);
}

#[test]
fn a_promotion_is_a_choice_and_a_wall_is_a_last_leg() {
    let chess = position("chess", "7k/P7/8/8/8/8/8/K7 w - - 0 1");
    let mut entry = LegEntry::default();
    assert_eq!(entry.lift(&chess, square(&chess, "a7"))[&square(&chess, "a8")], Target::Promotion);
    assert_eq!(entry.put(&chess, square(&chess, "a8")).len(), 4);

    let duck = Rules::named("duck").unwrap().start();
    let [from, to] = ["e2", "e4"].map(|name| square(&duck, name));
    assert_eq!(entry.lift(&duck, from)[&to], Target::GoesOn);
    entry.put(&duck, to);
    assert_eq!(entry.lift(&duck, to).len(), 32);
}
