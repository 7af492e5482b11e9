//! Rules that meet in ways which no catalogue game shows.

use nightrider::explain::Cause;
use nightrider::{Position, Reason, Rules};

fn start(definition: &str) -> Position {
    Rules::from_toml(definition).unwrap().start()
}

fn moves(position: &Position) -> Vec<String> {
    position.legal_moves().into_iter().map(|mv| position.uci(mv)).collect()
}

#[test]
fn a_spare_royal_may_not_burn_while_the_last_is_attacked() {
    let position = start(
        "board = '5x5'\nstart = 'k3r/5/b4/5/1K2K w'\ncheck.keep = 'last'\nspells = { by = 'b', effect = 'burn' }
         pieces = { k = { moves = 'K', royal = true }, r = 'R', b = 'W' }",
    );
    assert!(moves(&position).contains(&"b1c1".into()));
    assert!(!moves(&position).contains(&"b1b2".into()));
}

#[test]
fn a_standing_promotion_does_not_swap_with_an_enemy() {
    let position = start(
        "board = '2x1'\nstart = 'Pp w'
         pieces = { a = 'ucW', p = { promotes = { to = 'a', when = 'standing', in = 'all' } } }",
    );
    assert!(position.legal_moves().iter().all(|&mv| !position.is_capture(mv)));
}

#[test]
fn a_royal_left_in_check_under_a_truce_has_accepted_it() {
    let rules = Rules::named("janggitraditional").unwrap();
    let position = rules.parse_fen("9/R3k4/9/9/9/9/9/9/4K4/9 w - - 0 1", false).unwrap();
    assert_eq!(position.outcome().unwrap().reason, Reason::Facing);
}

#[test]
fn an_imitator_threatens_as_the_piece_that_has_just_moved() {
    let position = start(
        "board = '5x5'\nstart = 'j3k/5/5/5/K1RN1 w'
         pieces = { k = { moves = 'K', royal = true }, r = 'R', n = 'N', j = 'fI' }",
    );
    let moves = moves(&position);
    assert!(moves.contains(&"d1e3".into()) && !moves.contains(&"c1c2".into()), "{moves:?}");
}

#[test]
fn an_area_mover_goes_round_a_blocker_and_can_come_home() {
    let position = start("board = '3x2'\nstart = '3/AP1 w'\npieces = { a = '(a)2K', p = {} }");
    let mut moves = moves(&position);
    moves.sort();
    assert_eq!(moves, ["a1a1", "a1a2", "a1b2", "a1c1", "a1c2"]);
}

#[test]
fn the_test_for_a_mating_drop_does_not_nest_for_ever() {
    let rules = Rules::from_toml("extends = 'gorogoro'\nspells = { by = 'g', effect = 'burn' }").unwrap();
    let mut position = rules.parse_fen("1p1Gs/1sPPk/g1s2/g3G/5/2KSP[Pp] b - - 1 44", false).unwrap();
    position.play(position.parse_move("b5c6").unwrap());
    assert!(moves(&position).contains(&"P@b5".into()));
}

#[test]
fn taking_a_spare_royal_does_not_excuse_a_check() {
    let rules = Rules::from_toml(
        "board = '5x5'\nstart = '4k/5/5/5/K4[] w'\nhands = { drops = true, unlimited = 'k' }\nblasts = {}
         pieces = { k = { moves = 'K', royal = true }, r = 'R' }",
    );
    let position = rules.unwrap().parse_fen("r3k/5/3k1/3r1/K2R1[] w", false).unwrap();
    assert!(!moves(&position).contains(&"d1d2".into()));
}

#[test]
fn the_last_royal_may_not_promote_away_and_is_told_so() {
    let position =
        start("extends = 'chess'\nstart = '8/K7/8/8/8/8/8/7k w'\npieces.k.promotes = { to = 'q' }");
    let answer = position.why("a7a8");
    assert!(matches!(answer.cause(), Some(Cause::DestroysRoyal(_))), "{answer}");
}

#[test]
fn a_vital_piece_that_would_petrify_checks_by_any_sort_of_move() {
    for betza in ["N", "cafmK"] {
        let attacker = if betza == "N" { "1a2/4" } else { "4/a3" };
        let position = start(&format!(
            "board = '4x4'\nstart = '{attacker}/A3/4 w'\ncheck.vital = {{ pieces = 'a' }}
             pieces.a = {{ moves = '{betza}', petrifies = true }}"
        ));
        assert!(position.is_check(), "{betza}");
    }
}

#[test]
fn a_crooked_ride_passes_over_the_squares_of_its_own_path() {
    let mut position = start(
        "board = '3x4'\nstart = '3/3/3/Z2 w'\npieces.z = { moves = { betza = 'zB', passes = true }, passing = 'always' }",
    );
    position.play(position.parse_move("a1a3").unwrap());
    let passed: Vec<_> =
        position.passed().iter().map(|right| position.rules().grid().name(right.square)).collect();
    assert_eq!(passed, ["b2"]);
}

#[test]
fn a_vital_piece_stays_protected_while_a_second_is_converted() {
    let position = start(
        "board = '5x3'\nstart = 'A3r/2W2/W1a1a w'\ncheck.vital = { pieces = 'a' }\nconversion = {}
         pieces = { a = {}, w = 'W', r = 'R' }",
    );
    let answer = position.why("a1b1");
    assert!(matches!(answer.cause(), Some(Cause::Exposes { .. })), "{answer}");
}

#[test]
fn a_truce_between_the_first_of_several_royals_has_no_symmetry() {
    let has_symmetry = |more: &str| {
        !Rules::from_toml(&format!("extends = 'janggi'\n{more}")).unwrap().symmetries().is_empty()
    };
    assert!(has_symmetry("") && !has_symmetry("pieces.a.royal = true"));
}
