//! The kernels and threat lines against the leg walker with make-and-test.

use std::collections::{BTreeMap, BTreeSet};

use nightrider::{Move, Position, Side};

use crate::random::for_each_position;

fn assert_same(what: &str, position: &Position, got: &[Move], expected: &[Move]) {
    let (got_set, expected_set): (BTreeSet<_>, BTreeSet<_>) =
        (got.iter().collect(), expected.iter().collect());
    let odd: Vec<_> =
        got_set.symmetric_difference(&expected_set).map(|mv| (got_set.contains(mv), mv)).take(6).collect();
    let odd: Vec<_> = odd
        .iter()
        .map(|&(extra, &&mv)| format!("{} {}", if extra { "extra" } else { "missing" }, position.uci(mv)))
        .collect();
    assert!(odd.is_empty(), "{what}: {odd:?}");
    assert_eq!(got.len(), got_set.len(), "{what}: a move is listed twice");
}

fn captures(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    position.legal_captures_into(&mut moves);
    moves
}

#[test]
fn kernels_equal_the_walker() {
    let mut twin: Option<Position> = None;
    for_each_position(0, 400, |fast, _| {
        // The twin follows move by move, since superko depends on the history.
        let slow = match (fast.history().next_back(), &mut twin) {
            (Some(mv), Some(slow)) => {
                slow.play(mv);
                slow
            }
            (_, twin) => twin.insert(fast.rules().without_kernels().start()),
        };
        let moves = slow.legal_moves();
        assert_same("legal moves", slow, &fast.legal_moves(), &moves);
        assert_same("captures", slow, &captures(fast), &captures(slow));
        assert_eq!(fast.is_check(), slow.is_check(), "check");
        assert_eq!(fast.outcome(), slow.outcome(), "outcome");
        for side in Side::BOTH {
            for royal in fast.royals(side).iter() {
                assert_eq!(fast.attackers(royal, !side), slow.attackers(royal, !side), "attackers");
            }
        }
        if moves.len() <= 40 && fast.history().len() % 4 == 0 {
            assert_eq!(fast.perft(2), slow.perft(2), "perft");
        }
    });
}

#[test]
fn every_query_agrees_with_the_move_list() {
    let mut earlier = Vec::new();
    for_each_position(1000, 200, |position, rng| {
        let moves = position.legal_moves();
        assert_eq!(position.count_moves(), moves.len(), "count");
        assert_eq!(position.outcome().is_some(), moves.is_empty(), "outcome");
        let those =
            |test: &dyn Fn(Move) -> bool| moves.iter().copied().filter(|&mv| test(mv)).collect::<Vec<_>>();
        assert_same("captures", position, &captures(position), &those(&|mv| position.is_capture(mv)));
        if let Some(mv) = position.random_move(rng) {
            assert!(moves.contains(&mv) && position.is_legal(mv), "random move {mv:?}");
            if let Some(to) = mv.to() {
                let mut arriving = Vec::new();
                position.legal_moves_to(to, &mut arriving);
                assert_same("moves to a square", position, &arriving, &those(&|mv| mv.to() == Some(to)));
            }
            if let Some(effect) = position.effect(mv) {
                let routes = position.routes(mv);
                assert!(!routes.is_empty(), "{mv:?} has no route");
                assert!(
                    routes.iter().all(|route| route.stops.last() == Some(&effect.to)),
                    "routes of {mv:?}"
                );
            }
        }
        // A search asks about moves that it remembers from other positions.
        if position.history().len() == 0 {
            earlier.clear();
        }
        for &mv in &earlier {
            assert_eq!(position.is_legal(mv), moves.contains(&mv), "is_legal {mv:?}");
        }
        earlier.extend(rng.choose_multiple(moves.iter().copied(), 3));
    });
}

#[test]
fn a_draw_gives_each_move_about_equally_often() {
    for_each_position(2000, 60, |position, rng| {
        let moves = position.legal_moves();
        if moves.len() > 60 || position.history().len() % 4 != 0 {
            return;
        }
        let mut counts: BTreeMap<_, u32> = BTreeMap::new();
        for mv in (0..40 * moves.len()).filter_map(|_| position.random_move(rng)) {
            *counts.entry(mv).or_default() += 1;
        }
        assert_same("drawn moves", position, &counts.keys().copied().collect::<Vec<_>>(), &moves);
        assert!(counts.values().all(|count| (8..=80).contains(count)), "{counts:?}");
    });
}
