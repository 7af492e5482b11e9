//! `play`, with its input from a file.

use std::fs::File;

use crate::{command, file};

fn play(name: &str, args: &[&str], input: &str) -> String {
    let input = File::open(file(name, input)).unwrap();
    let output = command(&[&["play", "--level=1", "--seed=1"], args].concat()).stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn moves_are_refused_with_a_reason_answered_and_taken_back() {
    let shown = play("undo.txt", &["chess"], "e2e5\ne4\nundo\nfen\n");
    assert!(shown.contains("`e2e5` is not legal: "), "{shown}");
    assert!(shown.contains("White plays e4\nBlack plays "), "{shown}");
    assert!(shown.contains("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"), "{shown}");
}

#[test]
fn a_saved_game_is_resumed_and_no_other_file_is_replaced() {
    let path = file("saved.pgn", "precious");
    let shown = play("save.txt", &["chess", "--side=both"], &format!("e4\nsave {path}\n"));
    assert!(shown.contains("exists already") && shown.contains("1. e4 *"), "{shown}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");

    play("save.txt", &["chess", "--side=both"], &format!("e4\ne5\nBc4\nNc6\nQh5\nNf6\nsave! {path}\n"));
    let shown = play("save.txt", &["chess", "--time=200", "--resume", &path], "hint\nQxf7\n");
    for part in ["Try Qxf7#", "White wins by checkmate", "White has captured: 1 Pawn"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn the_die_is_rolled_for_the_player() {
    let shown = play("dice.txt", &["marad", "--time=50"], "go\n");
    assert!(shown.contains("The die shows") && shown.contains("points"), "{shown}");
}

#[test]
fn a_game_is_played_in_its_own_notation() {
    let shown = play("own.txt", &["shogi", "--side=both"], "P-76\nP-34\nwhy Bx22+\nBx22+\npieces\n");
    for part in
        ["`b2h8+` is legal", "Sente plays Bxh8=H", "Sente: B in hand", "+B  Dragon Horse", "King, royal"]
    {
        assert!(shown.contains(part), "{shown}");
    }
}
