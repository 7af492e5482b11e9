//! Files that earlier releases wrote open whole.

use std::fs;
use std::process::Command;

use nightrider::notation::pgn::Pgn;
use serde_json::Value;

use crate::{Run, command, file, finish};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/605c0dd");

fn run_there(args: &[&str]) -> Run {
    finish(&mut among_files(args))
}

/// A command that runs among the files, with all their games loaded.
fn among_files(args: &[&str]) -> Command {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let mut command = command(args);
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        command.arg("--rules").arg(path);
    }
    command.current_dir(FOLDER);
    command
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
fn saved_games_are_resumed_at_their_last_move() {
    let expected = expected("pgn");
    let input = file("released.txt", "fen\n");
    for name in ["lines.pgn", "terminal.pgn"] {
        let text = fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
        for (index, game) in text.split("[Event ").skip(1).enumerate() {
            let game = format!("[Event {game}");
            let variant = Pgn::parse(&game).unwrap().variant(&[]).name;
            let mut play =
                among_files(&["play", &variant, "--side=both", "--resume", &file("released.pgn", &game)]);
            let run = finish(play.stdin(fs::File::open(&input).unwrap()));
            let fen = expected[&format!("{name} {}", index + 1)]["fen"].as_str().unwrap();
            assert!(run.out.contains(fen), "{game}{}{}", run.out, run.err);
        }
    }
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
fn a_shard_may_have_been_through_a_windows_editor() {
    let marked = format!("\u{feff}{}", fs::read_to_string(format!("{FOLDER}/shard.json")).unwrap());
    let report = run_there(&["playtest", "--json", "--merge", &file("marked-shard.json", marked)]);
    assert_eq!(report.json()["games"], 3);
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
