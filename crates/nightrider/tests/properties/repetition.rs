//! The search for earlier positions against a plain scan of the whole game.

use nightrider::{Move, Position, Rng, Rules, Setup};

use crate::random::for_each_position;

/// What makes a position the same, with its legal moves in place of its en-passant rights.
fn identity(position: &Position) -> (Setup, Vec<Move>) {
    // A limit on turns must not take the moves away.
    let mut setup = Setup { number: position.number().min(2), ..position.setup() };
    let mut moves = position.rules().position(&setup).map(|fresh| fresh.legal_moves()).unwrap_or_default();
    let turn = &position.rules().definition().turn;
    let alternates = turn.moves == 1 && turn.first_moves.is_none();
    if alternates && !position.awaits_roll() {
        setup.passed.clear();
    }
    // What counts is how many moves the turn has left.
    let is_first = setup.number == 1 && setup.side == nightrider::Side::White;
    setup.extras.moves_made =
        turn.first_moves.filter(|_| is_first).unwrap_or(turn.moves) - setup.extras.moves_made;
    (setup.clock, setup.number, setup.extras.count) = (0, 0, None);
    moves.sort_unstable();
    (setup, moves)
}

/// Plays on, often going back the way it came and sometimes taking moves back. Returns the repetitions seen.
fn shuffle(position: &mut Position, plies: usize, rng: &mut Rng) -> usize {
    let (mut seen, mut repeated) = (Vec::new(), 0);
    for _ in 0..plies {
        let now = identity(position);
        let expected: Vec<_> = (1..=seen.len()).filter(|back| seen[seen.len() - back] == now).collect();
        assert_eq!(position.recurrences().collect::<Vec<_>>(), expected, "{}", position.fen());
        repeated += expected.len();
        let moves = position.legal_moves();
        if moves.is_empty() || rng.usize(..400) == 0 {
            for _ in 0..rng.usize(1..200).min(seen.len()) {
                (_, _) = (position.undo(), seen.pop());
            }
            continue;
        }
        let undoes = |mv: &Move| {
            position.history().rev().take(4).any(|old| (old.from(), old.to()) == (mv.to(), mv.from()))
        };
        let back: Vec<_> = moves.iter().copied().filter(undoes).collect();
        let choices = if back.is_empty() || rng.u8(..4) == 0 { moves } else { back };
        position.play(rng.choice(choices).unwrap());
        seen.push(now);
    }
    repeated
}

#[test]
fn in_invented_games() {
    let mut repeated = 0;
    for_each_position(10_000, 200, |position, rng| {
        if position.history().len() == 4 {
            repeated += shuffle(&mut position.without_history(), 60, rng);
        }
    });
    assert!(repeated > 500, "{repeated}");
}

#[test]
fn in_games_long_enough_to_be_indexed() {
    let games = [
        "extends = 'chess'",
        "extends = 'bulldozer'",
        "extends = 'seirawan'",
        "extends = 'minishogi'",
        "extends = 'chess'\nturn.pass = 'always'\nending.two_passes = false\nduties.superko = true",
        "extends = 'go'\nboard = '3x2'\nstart = '3/3 w'\nduties.superko = false\nending.two_passes = false",
    ];
    for text in games {
        let repeated = shuffle(&mut Rules::from_toml(text).unwrap().start(), 2500, &mut Rng::with_seed(1));
        assert!(repeated > 0, "{text}");
    }
}

#[test]
fn superko_remembers_the_first_board_of_a_long_game() {
    let text = "board = '26x26'\nduties.superko = true\nturn.pass = 'always'\nending.two_passes = false\npieces.w = 'W'";
    let rules = Rules::from_toml(&format!("start = '25w/{}W25 w'\n{text}", "26/".repeat(24))).unwrap();
    let mut position = rules.start();
    let passes = ["z26z26", "a2a2"].into_iter().cycle().take(2001);
    for text in ["a1a2"].into_iter().chain(passes) {
        position.play(position.parse_move(text).unwrap());
    }
    assert!(position.parse_move("a2a3").is_ok() && position.parse_move("a2a1").is_err());
}
