//! The command line and the server read each move of one table alike. Python's tests read it too.

use std::process::Command;

use serde_json::{Value, json};

use crate::client::moves_of;
use crate::{Served, scratch};

const TABLE: &str = include_str!("../../../session/tests/typed_moves.tsv");

/// The game, the moves before, the text, and the move in coordinates unless it is refused.
fn rows() -> impl Iterator<Item = (&'static str, &'static str, &'static str, Option<&'static str>)> {
    TABLE.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [game, before, text, expected] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        (game, before, text, (expected != "-").then_some(expected))
    })
}

/// What a command prints as JSON, or null.
fn run(args: &[&str]) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_nightrider")).args(args).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

#[test]
fn on_the_command_line() {
    for (game, before, text, expected) in rows() {
        let what_it_does = |text| {
            let told = run(&["why", game, text, "--moves", before]);
            Some(told["message"].as_str()?.split_once("` is legal")?.1.to_owned())
        };
        assert_eq!(what_it_does(text), expected.map(|it| what_it_does(it).expect(it)), "{game}: {text}");
        // A list of moves is split at its spaces.
        if !text.contains(' ') {
            let fen_after =
                |text| run(&["moves", game, "--moves", &format!("{before} {text}")])["fen"].take();
            assert_eq!(fen_after(text), expected.map_or(Value::Null, fen_after), "{game}: {text}");
        }
    }
}

#[test]
fn on_the_server() {
    let server = Served::start(&scratch("typed-moves"));
    for (rules, before, text, expected) in rows() {
        let game = server.create(rules);
        server.play(&game, before);
        let tested = server.send(&game, json!({ "type": "test", "move": text }));
        assert_eq!(tested["legal"], expected.is_some(), "{rules}: {text}");
        let version = before.split_whitespace().count();
        server
            .send(&game, json!({ "type": "move", "token": game["token"], "version": version, "move": text }));
        assert_eq!(moves_of(&server.state(&game)).get(version).copied(), expected, "{rules}: {text}");
    }
}
