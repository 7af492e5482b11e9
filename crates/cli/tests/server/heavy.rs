//! Designs whose moves take long to trace. They delay no listed game, and their work ends with its client.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, text};
use crate::{Served, scratch};

/// Before any move, each `w` is walked over the whole board in search of a capture.
const WALKERS: &str = "board = '20x20'
start = 'k19/20/20/20/20/20/20/20/20/20/20/20/20/20/20/20/20/WWWWWWWWWWWWWWWWWWWW/WWWWWWWWWWWWWWWWWWWW/K19'
pieces = { k = { moves = 'K', iron = true }, w = '(ma)cQ' }
duties.capture = 'most'";
const LIGHT: &str = "extends = 'chess'";

/// Playing them all takes minutes.
fn shuffles() -> Vec<&'static str> {
    ["a1b1", "a20b20", "b1a1", "b20a20"].repeat(2_400)
}

/// Sends a request more often than a pool has places, and leaves them all unanswered.
fn occupy(server: &Client, path: &str, body: Value) -> Vec<TcpStream> {
    let clients: Vec<_> = (0..6).map(|_| server.begin("POST", path, &body.to_string())).collect();
    // This gives the jobs time to begin.
    clients[0].set_read_timeout(Some(Duration::from_secs(1))).unwrap();
    assert_unanswered(&clients[0]);
    clients
}

fn assert_unanswered(client: &TcpStream) {
    let mut answer = [0; 500];
    let waited = client.peek(&mut answer).map_err(|error| error.kind());
    let answer = String::from_utf8_lossy(&answer);
    assert!(matches!(waited, Err(ErrorKind::WouldBlock | ErrorKind::TimedOut)), "{answer}");
}

#[test]
fn heavy_work_delays_no_listed_game_and_ends_with_its_clients() {
    let server = Served::start(&scratch("heavy"));
    let [heavy, light] = [WALKERS, LIGHT].map(|text| server.post("designs", json!({ "text": text })));
    let attempt = json!({ "design": { "text": WALKERS }, "moves": shuffles() });
    let import = json!({ "rules": heavy["rules"], "pgn": shuffles().join(" ") });
    let clients = [occupy(&server, "/api/designs/try", attempt), occupy(&server, "/api/games", import)];

    for rules in ["shogi", text(&light["rules"])] {
        assert_eq!(server.get(&format!("/rules/{rules}")).0, 200);
        assert_eq!(server.watch(&server.create(rules)).1["type"], "state");
    }
    server.play(&server.post("games", json!({ "opponent": "local", "pgn": "1. e4" })), "e5");
    clients.iter().for_each(|clients| assert_unanswered(&clients[0]));

    // These need the places that the heavy jobs hold, and would be refused after a minute's wait.
    drop(clients);
    assert!(server.post("designs/check", json!({ "text": LIGHT }))["rules"].is_string());
    assert!(server.post("games", json!({ "rules": light["rules"], "pgn": "1. e4" }))["id"].is_string());
}
