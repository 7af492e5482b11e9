//! When a position counts as having occurred before.

use nightrider::{Position, Rules};

use crate::position;

fn after(mut position: Position, moves: &str) -> Position {
    moves.split_whitespace().for_each(|text| position.play(position.parse_move(text).unwrap()));
    position
}

#[test]
fn an_en_passant_right_counts_only_if_it_can_be_used() {
    let there_and_back = "d4 Ke7 Kb1 Ke8 Ka1";
    let pinned = after(position("chess", "4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1"), there_and_back);
    let free = after(position("chess", "4k3/8/8/8/4p3/8/3P4/K6R w - - 0 1"), there_and_back);
    assert_eq!((pinned.repetitions(), free.repetitions()), (1, 0));
    assert_eq!(position("chess", "4k3/8/8/8/3Pp3/8/8/K3R3 b - d3 0 1").hash(), pinned.hash());
}

#[test]
fn a_pawn_that_is_pushed_back_has_made_no_progress() {
    let cycle = "d3d4 d5d4:push a1b1 d4d6 b1a1 d6d5 ";
    assert_eq!(
        after(position("bulldozer", "5k/3r2/6/3P2/6/K5 w - - 0 1"), &cycle.repeat(6)).repetitions(),
        6
    );
}

#[test]
fn a_ko_repeats_although_each_move_captures() {
    let text = "extends = 'go'\nboard = '4x3'\nstart = '1Ss1/Ss1s/1Ss1 w'\nduties.superko = false\nending.repetition.count = 3";
    let position = after(Rules::from_toml(text).unwrap().start(), "@c2 @b2 @c2 @b2");
    assert_eq!((position.repetitions(), position.claim().is_some()), (2, true));
}

#[test]
fn gating_rights_tell_positions_apart() {
    let position = after(position("seirawan", ""), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!((position.repetitions(), position.claim()), (1, None));
}

#[test]
fn notation_changes_no_hash() {
    let hash = |text: &str| after(Rules::from_toml(text).unwrap().start(), "Nf3 Nf6 Ng1 Ng8").hash();
    assert_eq!(hash("extends = 'chess'\nnotation.rights = 'files'"), hash("extends = 'chess'"));
}
