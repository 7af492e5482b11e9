//! The fast paths against the plain engine, and the queries against the move list.

use std::collections::{BTreeMap, BTreeSet};

use nightrider::{FastPaths, Move, Position, Rng, Rules, Side, catalog};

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

fn assert_agree(fast: &mut Position, slow: &mut Position, off: FastPaths) {
    // Without its short cuts an engine reaches the limit on tracing sooner, and then it has no answer to compare.
    if [&fast, &slow].iter().any(|position| position.try_legal_moves_into(&mut Vec::new()).is_err()) {
        return;
    }
    let (moves, what) =
        (slow.legal_moves(), |what| format!("{what} in {}, without {off:?}", fast.rules().name()));
    assert_same(&what("legal moves"), slow, &fast.legal_moves(), &moves);
    assert_same(&what("captures"), slow, &captures(fast), &captures(slow));
    assert_eq!(fast.count_moves(), moves.len(), "{}", what("count"));
    assert_eq!((fast.is_check(), fast.hash()), (slow.is_check(), slow.hash()), "{}", what("check and hash"));
    assert_eq!(fast.outcome(), slow.outcome(), "{}", what("outcome"));
    for side in Side::BOTH {
        for royal in fast.royals(side).iter() {
            assert_eq!(fast.attackers(royal, !side), slow.attackers(royal, !side), "{}", what("attackers"));
        }
    }
    if moves.len() <= 40 && fast.history().len().is_multiple_of(8) {
        assert_eq!(fast.perft(2), slow.perft(2), "perft without {off:?}");
    }
}

/// A game on the plain engine, and without each fast path that it takes. They follow it move by move, since
/// superko depends on the history.
#[derive(Default)]
struct Twins(Vec<(FastPaths, Position)>);

impl Twins {
    fn follow(&mut self, position: &mut Position) {
        if let Some(mv) = position.history().next_back() {
            self.0.iter_mut().for_each(|(_, twin)| twin.play(mv));
        } else {
            let rules = position.rules();
            let twin = |off: FastPaths| {
                let slower = rules.with_fast_paths(!off);
                assert!(!slower.strategy().paths.intersects(off), "{off:?} stays on in {}", rules.name());
                (off, slower.start())
            };
            self.0 = [FastPaths::all()].into_iter().chain(rules.strategy().paths).map(twin).collect();
        }
        let [(all, plain), others @ ..] = &mut self.0[..] else { unreachable!() };
        assert_agree(position, plain, *all);
        others.iter_mut().for_each(|(off, twin)| assert_agree(twin, position, *off));
    }
}

#[test]
fn no_fast_path_changes_an_invented_game() {
    let mut twins = Twins::default();
    for_each_position(0, 300, |position, _| twins.follow(position));
}

#[test]
fn no_fast_path_changes_a_game_of_the_catalogue_and_each_is_taken() {
    let (mut rng, mut twins, mut taken) = (Rng::with_seed(1), Twins::default(), FastPaths::empty());
    // No game of the catalogue has a piece that floods.
    let flooding = "extends = 'chess'\npieces.n.moves = '(a)2K'".to_owned();
    for text in catalog::names().iter().map(|name| format!("extends = '{name}'")).chain([flooding]) {
        let mut position = Rules::from_toml(&text).unwrap().start();
        taken |= position.rules().strategy().paths;
        for _ in 0..40 {
            twins.follow(&mut position);
            let Some(mv) = position.random_move(&mut rng) else { break };
            position.play(mv);
        }
    }
    // Lookups need an instruction that not every processor has.
    assert_eq!(taken | FastPaths::LOOKUPS, FastPaths::all());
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
