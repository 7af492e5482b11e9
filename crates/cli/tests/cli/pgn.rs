use std::process::Command;

use serde_json::{Value, json};

use crate::{file, run};

#[test]
fn each_game_gets_a_line() {
    let text = "1. f3 e5 2. g4 Qh4# *\n\n[Variant \"Poker\"]\n1. e4 *\n\n1. e4 e5 2. Ke3 1-0\n\n\
                [Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. @e4 1-0\n";
    let replayed = run(&["pgn", &file("mixed.pgn", text), "--json"]);
    let lines = replayed.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows: Vec<_> = lines
        .map(|row| json!([row["game"], row["plies"], row["result"], row["error"].is_string()]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([[1, 4, "0-1", false], [2, 0, "*", true], [3, 2, "*", true], [4, 5, "1-0", false]])
    );
    assert_eq!(replayed.status, 1);
}

#[test]
#[ignore = "needs python-chess and pgn-extract"]
fn other_programs_read_ours_and_we_read_theirs() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/pgn_clients.py");
    assert!(
        Command::new("python3").args([script, env!("CARGO_BIN_EXE_nightrider")]).status().unwrap().success()
    );
}
