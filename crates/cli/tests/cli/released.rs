//! Files that earlier releases wrote open whole.

use std::fs;

use serde_json::Value;

use crate::{Run, command, finish};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/605c0dd");

/// Runs a command among the files, with all their games loaded.
fn run_there(args: &[&str]) -> Run {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let mut command = command(args);
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        command.arg("--rules").arg(path);
    }
    finish(command.current_dir(FOLDER))
}

fn expected(section: &str) -> serde_json::Map<String, Value> {
    let all: Value = serde_json::from_slice(&fs::read(format!("{FOLDER}/expected.json")).unwrap()).unwrap();
    all[section].as_object().unwrap().clone()
}

#[test]
fn saved_games_replay_to_their_last_move() {
    let mut unseen = expected("pgn");
    for file in ["lines.pgn", "terminal.pgn", "match.pgn", "annotated.pgn"] {
        for line in run_there(&["pgn", file, "--json"]).out.lines() {
            let now: Value = serde_json::from_str(line).unwrap();
            let then = unseen.remove(&format!("{file} {}", now["game"])).unwrap();
            assert!(now["error"].is_null(), "{file}: {line}");
            assert_eq!(
                [&now["plies"], &now["recorded"]],
                [&then["plies"], &then["recorded"]],
                "{file}: {line}"
            );
            // That release left out the last fields of some FENs.
            assert!(
                now["fen"].as_str().unwrap().starts_with(then["fen"].as_str().unwrap()),
                "{file}: {line}"
            );
        }
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn comments_and_variations_are_all_read() {
    for file in ["match.pgn", "annotated.pgn"] {
        let written = fs::read_to_string(format!("{FOLDER}/{file}")).unwrap();
        let exported = run_there(&["pgn", file, "--export"]).out;
        assert!(exported.split_whitespace().eq(written.split_whitespace()), "{exported}");
    }
}

#[test]
fn converted_definitions_play_the_same() {
    for (file, then) in expected("definitions") {
        assert_eq!(run_there(&["perft", &file, "4", "--json"]).json()["nodes"], then["perft4"], "{file}");
    }
}

#[test]
fn a_shard_gives_its_report_with_or_without_its_rules() {
    for game in [&[][..], &["losalamos"]] {
        let report = run_there(&[&["playtest"], game, &["--json", "--merge", "shard.json"]].concat()).json();
        for (field, then) in expected("shard") {
            assert_eq!(report[&field], then, "{field}");
        }
    }
}
