//! The budget of memory.

use nightrider_server::Config;
use serde_json::{Value, json};

use crate::client::{Client, text};
use crate::{scratch, serve_with};

fn small_server(test: &str, megabytes: usize) -> Client {
    serve_with(Config { memory: megabytes << 20, ..Config::new(scratch(test)) })
}

/// Saves a design on a large board, whose tables take megabytes.
fn save(server: &Client, number: usize) -> Value {
    let design = format!(
        "name = 'large{number}'\nboard = '20x20'\nstart = 'kqrn16/{}KQRN16'\n\
        pieces = {{ k = {{ moves = 'K', royal = true }}, q = 'Q', r = 'R', n = 'NN' }}",
        "20/".repeat(18)
    );
    server.post("designs", json!({ "text": design }))
}

#[test]
fn designs_that_fill_their_share_leave_room_for_other_games() {
    let server = small_server("memory-designs", 32);
    let mut open = Vec::new();
    let refusal = (0..100).find_map(|number| {
        let saved = save(&server, number);
        let Some(key) = saved["rules"].as_str() else { return Some(saved) };
        let game = server.create(key);
        let (socket, first) = server.watch(&game);
        open.push((game, socket));
        (first["type"] != "state").then_some(first)
    });
    let refusal = refusal.expect("the budget runs out");
    assert!(refusal["code"] == "busy" && text(&refusal["message"]).contains("32 MB"), "{refusal}");
    server.play(&open[0].0, "a1a2");
    server.play(&server.create("chess"), "e4");
    assert_eq!(server.get("/rules/chess").0, 200);
}

#[test]
fn games_share_their_rules_and_unused_rules_make_way() {
    let server = small_server("memory-sharing", 32);
    let mut open = Vec::new();
    // Many more than fit, were each author's copy compiled apart or the other designs kept.
    for number in 1..=70 {
        assert!(save(&server, number)["rules"].is_string());
        let (socket, first) = server.watch(&server.create(text(&save(&server, 0)["rules"])));
        assert_eq!(first["type"], "state", "{number}: {first}");
        open.push(socket);
    }
}

#[test]
fn long_games_count_for_their_records() {
    let server = small_server("memory-records", 8);
    let running = server.create("chess");
    let _watching = server.watch(&running);
    let long = json!({ "opponent": "local", "pgn": "Nf3 Nf6 Ng1 Ng8 ".repeat(250) });
    let mut open = Vec::new();
    let refusal = (0..20).find_map(|_| {
        let (socket, first) = server.watch(&server.post("games", long.clone()));
        open.push(socket);
        (first["type"] != "state").then_some(first)
    });
    assert!(refusal.expect("the budget runs out")["code"] == "busy" && open.len() > 1);
    server.play(&running, "e4 e5");
}

#[test]
fn new_games_leave_the_computer_room_to_think() {
    let server = small_server("memory-search", 64);
    let running = server.post("games", json!({ "rules": "chess", "opponent": "computer", "side": "white" }));
    let _watching = server.watch(&running);
    let long = json!({ "opponent": "local", "pgn": "Nf3 Nf6 Ng1 Ng8 ".repeat(250) });
    let watch = || {
        Some(server.watch(&server.post("games", long.clone()))).filter(|(_, first)| first["type"] == "state")
    };
    let _open: Vec<_> = std::iter::from_fn(watch).collect();
    let hint = json!({ "type": "hint", "token": running["token"] });
    assert_eq!(server.post(&format!("games/{}", text(&running["id"])), hint)["type"], "hint");
}
