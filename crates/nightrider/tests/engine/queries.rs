use nightrider::{Position, Rules, Side, SquareSet};

use crate::position;

fn names(position: &Position, squares: SquareSet) -> Vec<String> {
    squares.iter().map(|square| position.rules().grid().name(square)).collect()
}

#[test]
fn rules_and_positions_cross_threads() {
    let rules = Rules::named("chess").unwrap();
    let (shared, position) = (&rules, rules.start());
    let counts = std::thread::scope(|scope| {
        [scope.spawn(|| shared.start().count_moves()), scope.spawn(move || position.count_moves())]
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, [20, 20]);
}

#[test]
fn a_cannon_attacks_only_over_a_screen() {
    let position = position("xiangqi", "");
    let square = |name| position.rules().grid().parse(name).unwrap();
    assert_eq!(names(&position, position.attackers(square("b10"), Side::White)), ["b3"]);
    assert!(position.attackers(square("b8"), Side::White).is_empty());
}

#[test]
fn a_nightrider_pins_along_its_leaps() {
    let position = position("nightrider", "7k/8/8/8/2n5/8/1R6/K7 w - - 0 1");
    assert!(position.pins(Side::White).is_empty());
    let position = position.rules().parse_fen("7k/8/8/2n5/8/1R6/8/K7 w - - 0 1", false).unwrap();
    let name = |square| position.rules().grid().name(square);
    let pins: Vec<_> =
        position.pins(Side::White).iter().map(|pin| [pin.pinned, pin.by, pin.royal].map(name)).collect();
    assert_eq!(pins, [["b3", "c5", "a1"]]);
}

#[test]
fn a_pinned_piece_of_the_waiting_side_still_has_pseudo_moves() {
    let position = position("chess", "4k3/4n3/8/8/8/8/8/K3R3 w - - 0 1");
    let knight = position.rules().grid().parse("e7").unwrap();
    assert_eq!(position.pseudo_moves(knight).unwrap().len(), 6);
}

#[test]
fn taking_a_piece_that_is_no_screen_can_make_one() {
    // The cannon on e5 cannot be hopped, but a chariot in its place can.
    let position = position("janggi", "3k5/4c4/9/9/9/R3c4/9/9/4K4/9 w - - 0 1");
    assert!(!position.is_check());
    assert!(position.parse_move("a5e5").is_err());
    assert!(position.parse_move("a5d5").is_ok());
}

#[test]
fn an_imitated_double_step_can_be_taken_en_passant() {
    let text = "extends = 'chess'\nstart = '4k3/p7/8/8/3p4/8/4J3/K7 b - - 0 1'\npieces.j = 'fI'";
    let rules = Rules::from_toml(text).unwrap();
    let mut game = nightrider::Game::new(rules.start());
    for text in ["a7a6", "e2e4"] {
        game.play_text(text).unwrap();
    }
    for position in [game.position(), &rules.parse_fen(&game.position().full_fen(), false).unwrap()] {
        assert!(position.is_capture(position.parse_move("d4e3").unwrap()));
    }
}

#[test]
fn castling_letters_keep_their_gates_where_nothing_can_castle() {
    let position = position("seirawan", "4k3/8/8/8/8/8/8/N3K2N[H] w KQ - 0 1");
    assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/N3K2N[H] w AEH - 0 1");
}
