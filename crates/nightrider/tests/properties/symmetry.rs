//! A position that is turned by one of its game's symmetries plays alike.

use nightrider::{BySide, Grid, Occupant, Passed, Piece, Position, Rules, Square, Symmetries, Traits};

use crate::random::for_each_position;

type Turn = fn(&Grid, Square) -> Square;

fn turned(position: &Position, turn: Turn, swaps: bool) -> Position {
    let (grid, old) = (position.rules().grid(), position.setup());
    let (mut new, side) = (old.clone(), |side: nightrider::Side| if swaps { !side } else { side });
    for square in grid.squares() {
        new.board[turn(grid, square).index()] = match old.board[square.index()] {
            Occupant::Piece(piece) => {
                Occupant::Piece(Piece::new(side(piece.side()), piece.kind()).with_origin(piece.origin()))
            }
            other => other,
        };
    }
    new.side = side(old.side);
    new.hands = BySide::new(|own| old.hands[side(own)].clone());
    new.unmoved = old.unmoved.iter().map(|square| turn(grid, square)).collect();
    new.passed = old
        .passed
        .iter()
        .map(|right| Passed { square: turn(grid, right.square), victim: turn(grid, right.victim) })
        .collect();
    new.extras.scores = BySide::new(|own| old.extras.scores[side(own)]);
    new.extras.checks = BySide::new(|own| old.extras.checks[side(own)]);
    new.extras.strike = old.extras.strike.map(|square| turn(grid, square));
    position.rules().position(&new).unwrap()
}

#[test]
fn a_turned_position_has_as_many_moves_and_replies() {
    let turns: [(Symmetries, Turn); 3] = [
        (Symmetries::MIRROR_FILES, Grid::mirror_file),
        (Symmetries::MIRROR_SIDES, Grid::mirror),
        (Symmetries::ROTATE_SIDES, Grid::rotate),
    ];
    let mut seen = Symmetries::empty();
    for_each_position(9000, 300, |position, _| {
        let (rules, mut position) = (position.rules().clone(), position.without_history());
        for (symmetry, turn) in
            turns.into_iter().filter(|&(symmetry, _)| rules.symmetries().contains(symmetry))
        {
            let swaps = symmetry != Symmetries::MIRROR_FILES;
            assert!(!(swaps && rules.traits().contains(Traits::FAVOURS_A_SIDE)));
            let mut image = turned(&position, turn, swaps);
            let depth = if position.count_moves() <= 40 { 2 } else { 1 };
            assert_eq!(image.perft(depth), position.perft(depth), "{symmetry:?}");
            seen |= symmetry;
        }
    });
    assert_eq!(seen, Symmetries::all());
}

#[test]
fn well_known_games_have_their_symmetries() {
    let symmetries = |name| Rules::named(name).unwrap().symmetries();
    assert_eq!(symmetries("chess"), Symmetries::MIRROR_SIDES);
    for name in ["shogi", "xiangqi", "breakthrough"] {
        assert_eq!(symmetries(name), Symmetries::all(), "{name}");
    }
    assert_eq!(symmetries("go"), Symmetries::MIRROR_FILES);
}
