//! What the search finds, in games that break one usual assumption each.

use std::time::Duration;

use nightrider::{Position, Rng, Rules, Side, catalog};
use nightrider_player::{Level, Limits, Score, SearchResult, Settings, Stop};

use crate::{player, position};

fn search(position: &Position, depth: u32) -> (String, Score) {
    let result = player(Settings::default()).search(position, &Limits::depth(depth)).unwrap();
    (position.uci(result.best.unwrap()), result.score)
}

fn assert_legal(position: &Position, result: &SearchResult) {
    let mut position = position.clone();
    assert_eq!(result.best, result.pv.first().copied());
    for &mv in &result.pv {
        assert!(
            position.legal_moves().contains(&mv),
            "{}: {mv:?} in {}",
            position.rules().name(),
            position.fen()
        );
        position.play(mv);
    }
}

#[test]
fn finds_forced_wins() {
    for (game, fen, best, plies) in [
        ("chess", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1", "d5d8", 3),
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6", 3),
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "N@f7", 1),
        ("shogi", "4k4/9/4P4/9/9/9/9/9/4K4[G] w - - 0 1", "G@e8", 1),
        ("jesonmor", "n8/9/9/9/9/9/3N5/9/9 w - - 0 1", "d3e5", 3),
    ] {
        assert_eq!(search(&position(game, fen), plies + 1), (best.into(), Score::Win(plies)), "{game}");
    }
}

#[test]
fn gives_its_last_piece_away_in_a_misere_game() {
    assert_eq!(
        search(&position("antichess", "8/8/8/2p5/8/8/8/1R6 w - - 0 1"), 6),
        ("b1b4".into(), Score::Win(2))
    );
}

#[test]
fn takes_a_draw_by_repetition_when_lost() {
    let (best, score) = search(&position("chess", "6k1/6p1/8/7Q/8/8/qr3PPP/1r3NK1 w - - 0 1"), 10);
    assert_eq!((best.as_str(), score), ("h5e8", Score::Centipawns(0)));
}

#[test]
fn sees_a_repetition_however_long_the_game() {
    let rules = Rules::from_toml("extends = 'chess'\nending.quiet_moves = 0").unwrap();
    for cycles in [1, 100, 7500] {
        let mut position = rules.parse_fen("6k1/8/8/8/8/8/qr6/6K1 w - - 0 1", false).unwrap();
        for text in ["g1h1", "g8h8", "h1g1", "h8g8"].repeat(cycles) {
            position.play(position.parse_move(text).unwrap());
        }
        assert_eq!(search(&position, 2), ("g1h1".into(), Score::Centipawns(0)), "{cycles}");
    }
}

#[test]
fn mates_a_bare_king_with_a_rook() {
    let mut position = position("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1");
    let mut player = player(Settings::default());
    while position.result().is_none() {
        position.play(player.search(&position, &Limits::nodes(8000)).unwrap().best.unwrap());
    }
    assert_eq!(position.result().unwrap().winner, Some(Side::White));
}

#[test]
fn beats_a_random_mover_where_chess_habits_fail() {
    for (game, nodes) in
        [("antichess", 1500), ("checkers", 500), ("marad", 500), ("3check", 500), ("go", 30_000)]
    {
        let (mut position, mut rng) = (position(game, ""), Rng::with_seed(1));
        if game == "go" {
            let small = "name = 'small'\nextends = 'go'\nboard = '5x5'\nstart = '5/5/5/5/5 w'";
            position = Rules::from_toml(small).unwrap().start();
        }
        let mut player = player(Settings::default());
        while position.result().is_none() {
            let mv = match position.side() {
                Side::Black => player.search(&position, &Limits::nodes(nodes)).unwrap().best,
                Side::White => position.random_move(&mut rng),
            };
            position.play(mv.unwrap());
        }
        assert_eq!(position.result().unwrap().winner, Some(Side::Black), "{game}");
    }
}

#[test]
fn expects_only_legal_play_in_every_catalogue_game() {
    let (mut player, mut rng) = (player(Settings::default()), Rng::with_seed(2));
    for name in catalog::names() {
        let mut position = Rules::named(&name).unwrap().start();
        for ply in 0..40 {
            let Some(mv) = position.random_move(&mut rng) else { break };
            if ply % 13 == 0 {
                let result = player.search(&position, &Limits::nodes(400)).unwrap();
                assert!(result.best.is_some(), "{name}");
                assert_legal(&position, &result);
            }
            position.play(mv);
        }
    }
}

#[test]
fn a_seed_repeats_a_game_and_another_changes_it() {
    let game = |seed| {
        let (mut position, mut player) =
            (position("chess", ""), player(Settings { seed, level: Level::BEGINNER, ..Settings::default() }));
        for _ in 0..12 {
            position.play(player.search(&position, &Limits::default()).unwrap().best.unwrap());
        }
        position.fen()
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_beginner_still_takes_a_queen_and_gives_mate() {
    for seed in 0..10 {
        let mut player = player(Settings { seed, level: Level::BEGINNER, ..Settings::default() });
        for (fen, best) in
            [("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "e4d5"), ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8")]
        {
            let position = position("chess", fen);
            assert_eq!(
                position.uci(player.search(&position, &Limits::default()).unwrap().best.unwrap()),
                best
            );
        }
    }
}

#[test]
fn several_lines_are_distinct_and_in_order_on_any_number_of_threads() {
    let position = position("xiangqi", "");
    for threads in [1, 3] {
        let result = player(Settings { multi_pv: 4, threads, ..Settings::default() })
            .search(&position, &Limits::depth(5))
            .unwrap();
        let firsts: std::collections::BTreeSet<_> = result.lines.iter().map(|line| line.pv[0]).collect();
        assert_eq!(firsts.len(), 4);
        assert!(result.lines.is_sorted_by_key(|line| -line.score.centipawns()));
        assert_legal(&position, &result);
    }
}

#[test]
fn there_is_a_move_even_with_no_time_at_all() {
    let stop = Stop::new();
    stop.stop();
    for game in ["chess", "chu", "go"] {
        let (position, mut player) = (position(game, ""), player(Settings::default()));
        assert!(player.search_with(&position, &Limits::default(), &stop, |_| {}).unwrap().best.is_some());
        assert!(
            player.search(&position, &Limits::clock(Duration::ZERO, Duration::ZERO)).unwrap().best.is_some()
        );
    }
}

#[test]
fn a_tree_of_a_few_games_does_not_pass_on_an_open_board() {
    let position = Rules::named("go13").unwrap().start();
    for seed in 0..10 {
        let limits = Limits { nodes: Some(1), ..Limits::default() };
        let best = player(Settings { seed, ..Settings::default() }).search(&position, &limits).unwrap().best;
        assert!(best.unwrap().to().is_some());
    }
}

#[test]
fn a_piece_with_exploding_routes_does_not_hold_the_search_up() {
    let rules = Rules::from_toml("name = 'x'\nextends = 'chess'\npieces.y = '(ca)Q'").unwrap();
    assert_legal(
        &rules.start(),
        &player(Settings::default()).search(&rules.start(), &Limits::depth(2)).unwrap(),
    );
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let result = player(Settings::default())
        .search(&position("chess", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), &Limits::depth(3))
        .unwrap();
    assert_eq!((result.best, result.score), (None, Score::Loss(0)));
}
