//! Every command gives a game the same end, and a position that reloads to it.

use std::fs::File;

use serde_json::{Value, json};

use crate::{command, file, finish, run};

const CHESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A queen that goes on from each capture has too many routes once `h3h2` lets it move.
const TOO_COMPLEX: &str = "name = 'crowd'\npieces = { q = '(ca)Q', p = 'W' }\n\
    start = 'pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b'";

fn replayed(game: &str, fen: &str, moves: &str) -> Value {
    let text = format!("[Variant \"{game}\"]\n[FEN \"{fen}\"]\n\n{moves} *\n");
    run(&["pgn", &file(&format!("verdict-{game}.pgn"), text), "--json"]).json()
}

#[test]
fn only_a_draw_that_is_not_yet_due_needs_a_claim() {
    let (knights, checks) = ("Nf3 Nf6 Ng1 Ng8 ", "d1e1 e9d9 e1d1 d9e9 ");
    for (game, fen, moves, claim, result) in [
        ("chess", CHESS, knights.repeat(2), json!("1/2-1/2"), "*"),
        ("chess", CHESS, knights.repeat(4), json!("1/2-1/2"), "1/2-1/2"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 148 90", "Ka2".into(), json!("1/2-1/2"), "*"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 149 90", "Ka2".into(), json!("1/2-1/2"), "1/2-1/2"),
        ("chess", "7k/8/8/8/8/8/8/Kr6 w - - 0 1", "Kxb1".into(), json!(null), "1/2-1/2"),
        ("shogi", "4k4/9/9/9/9/9/9/9/K2R5[] w - - 0 1", checks.repeat(3), json!("0-1"), "0-1"),
    ] {
        let listed = run(&["moves", game, "--fen", fen, "--moves", &moves, "--json"]).json();
        assert_eq!((&listed["claim"], &listed["over"]), (&claim, &json!(result != "*")), "{fen} {moves}");
        assert_eq!(replayed(game, fen, &moves)["result"], result, "{fen} {moves}");
        let shown = run(&["show", game, "--fen", fen, "--moves", &moves]).out;
        assert_eq!(shown.contains(" to move"), result == "*", "{shown}");
    }
}

#[test]
fn a_position_too_complex_to_judge_is_an_error_and_no_draw() {
    let (rules, saved) = (file("crowd.toml", TOO_COMPLEX), file("crowd.pgn", ""));
    let input = File::open(file("crowd.txt", format!("h3h2\ngo\nsave! {saved}\nundo\nmoves\n"))).unwrap();
    let played = finish(command(&["play", &rules, "--side=both"]).stdin(input));
    assert_eq!(played.out.matches("cannot be judged").count(), 2, "{}", played.out);
    assert!(played.out.lines().any(|line| line.matches("h2").count() > 1), "{}", played.out);
    assert!(std::fs::read_to_string(&saved).unwrap().contains("[Result \"*\"]"));

    let replayed = run(&["pgn", &saved, "--rules", &rules, "--json"]);
    assert_eq!((replayed.status, &replayed.json()["result"]), (1, &json!("*")));
    assert!(replayed.json()["error"].as_str().unwrap().contains("cannot be judged"));
    for name in ["moves", "show"] {
        assert_eq!(run(&[name, &rules, "--moves", "h3h2"]).status, 2);
    }
}

#[test]
fn a_written_position_reloads_to_the_same_end() {
    for (game, first, second) in [("janggi", "e2e2", "e9e9"), ("go", "pass", "pass")] {
        let start = run(&["moves", game, "--json"]).json();
        let whole = run(&["moves", game, "--moves", &format!("{first} {second}"), "--json"]).json();
        assert_ne!(whole["result"], "*");
        let shown = run(&["show", game, "--moves", first]).out;
        for fen in [
            run(&["moves", game, "--moves", first, "--json"]).json()["fen"].as_str().unwrap(),
            replayed(game, start["fen"].as_str().unwrap(), first)["fen"].as_str().unwrap(),
            shown.split_once("FEN: ").unwrap().1.trim(),
        ] {
            assert_eq!(run(&["moves", game, "--fen", fen, "--moves", second, "--json"]).json(), whole);
        }
    }
}
