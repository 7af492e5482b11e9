//! Limits on games whose every step is slow. Time here is a count of the looks at the clock, so no test is timed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use nightrider::{Rules, TooComplex};
use nightrider_player::{Limits, Player, Score, Settings, Stop};

use crate::player;

/// Each piece turns as often as it likes, so a list of moves takes milliseconds.
const WANDERERS: &str = r#"
    board = "8x8"
    start = "wwwwkwww/wwwwwwww/wwwwwwww/8/8/WWWWWWWW/WWWWWWWW/WWWWKWWW w - - 0 1"
    pieces = { k = { moves = "K", royal = true, iron = true }, w = "m(a)Q" }
"#;

/// A player for whom a millisecond passes with each look at the clock.
fn hurried_player() -> Player {
    let looks = AtomicU64::new(0);
    let now = move || Duration::from_millis(looks.fetch_add(1, Relaxed));
    Player::new(Settings { hash_mb: 1, ..Settings::default() }, now)
}

#[test]
fn the_clock_interrupts_the_study_of_a_game_and_later_searches_finish_it() {
    let position = Rules::from_toml("extends = 'chess'").unwrap().start();
    let mut searches = 0;
    loop {
        let result = hurried_player().search(&position, &Limits::time(Duration::from_millis(200))).unwrap();
        assert!(position.is_legal(result.best.unwrap()));
        assert!(result.elapsed < Duration::from_millis(220), "{:?}", result.elapsed);
        searches += 1;
        if result.nodes > 0 {
            break;
        }
    }
    assert!(searches > 3, "{searches}");
    let search = |position| player(Settings::default()).search(position, &Limits::depth(5));
    assert_eq!(search(&position), search(&Rules::from_toml("extends = 'chess'").unwrap().start()));
}

#[test]
fn the_clock_interrupts_even_the_first_list_of_moves() {
    let position = Rules::from_toml(WANDERERS).unwrap().start();
    let mut player = hurried_player();
    while !player.prepare(position.rules()) {}
    let mv = position.parse_move("a3a4").unwrap();
    for moves in [vec![], vec![mv]] {
        let limits = Limits { moves, ..Limits::time(Duration::from_millis(50)) };
        let result = player.search(&position, &limits).unwrap();
        assert!(position.is_legal(result.best.unwrap()));
        assert!(limits.moves.iter().all(|&only| result.best == Some(only)));
        assert!(result.nodes == 0 && result.elapsed < Duration::from_millis(60), "{result:?}");
    }
}

#[test]
fn slow_nodes_are_not_searched_past_the_clock() {
    // With no royal to keep safe, the first list is quick enough for the search to begin.
    let position = Rules::from_toml(&WANDERERS.replace("royal = true", "royal = false")).unwrap().start();
    let mut player = hurried_player();
    while !player.prepare(position.rules()) {}
    let result = player.search(&position, &Limits::time(Duration::from_secs(3))).unwrap();
    assert!(position.is_legal(result.best.unwrap()));
    assert!(result.nodes > 0 && result.elapsed < Duration::from_millis(3020), "{result:?}");
}

#[test]
fn a_poll_stops_either_search_without_a_second_thread() {
    for rules in [Rules::from_toml(WANDERERS).unwrap(), Rules::named("go").unwrap()] {
        let (position, mut player) = (rules.start(), player(Settings::default()));
        assert!(player.prepare(&rules));
        let polls = Arc::new(AtomicU64::new(0));
        let stop = Stop::polling(move || polls.fetch_add(1, Relaxed) >= 30);
        let result = player.search_with(&position, &Limits::default(), &stop, |_| {}).unwrap();
        assert!(stop.is_stopped() && position.is_legal(result.best.unwrap()));
    }
}

#[test]
fn a_position_too_complex_to_judge_is_no_draw() {
    let rules = r#"
        board = "8x8"
        start = "pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b"
        pieces = { q = "(ca)Q", p = "W" }
    "#;
    let mut position = Rules::from_toml(rules).unwrap().start();
    let mv = position.parse_move("h3h2").unwrap();
    let mut player = player(Settings::default());
    let result = player.search(&position, &Limits { moves: vec![mv], ..Limits::depth(2) }).unwrap();
    assert!(matches!(result.score, Score::Centipawns(1000..)), "{}", result.score);
    position.play(mv);
    assert_eq!(player.search(&position, &Limits::depth(1)), Err(TooComplex));
}
