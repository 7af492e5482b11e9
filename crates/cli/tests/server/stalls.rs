//! Connections that go silent, and work that nobody waits for.

use std::time::Duration;

use nightrider_server::Config;
use serde_json::json;
use tungstenite::Message;

use crate::client::{Client, read_to_end, text};
use crate::{Served, scratch, serve_with};

fn impatient_server(test: &str) -> Client {
    serve_with(Config { timeout: Duration::from_secs(2), ..Config::new(scratch(test)) })
}

#[test]
fn silent_and_half_sent_connections_are_closed() {
    let server = impatient_server("silent");
    let [silent, half_head, idle, half_body] = [
        "",
        "GET / HTTP/1.1\r\nHost: loc",
        "GET /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{",
    ]
    .map(|sent| server.connect(sent));
    assert_eq!((read_to_end(silent), read_to_end(half_head)), Default::default());
    assert!(read_to_end(idle).starts_with("HTTP/1.1 200"));
    assert!(read_to_end(half_body).contains("did not arrive within 4 s"));
}

#[test]
fn a_client_that_reads_no_answers_is_closed() {
    use std::io::{ErrorKind, Write};
    let mut stream = impatient_server("unread").connect("");
    stream.set_write_timeout(Some(crate::PATIENCE)).unwrap();
    let request = b"GET /static/pages.css HTTP/1.1\r\nHost: localhost\r\n\r\n";
    let error = std::iter::repeat_with(|| stream.write_all(request)).find_map(Result::err).unwrap();
    assert!(![ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()), "{error}");
}

#[test]
fn a_socket_that_only_listens_stays_and_a_dead_one_is_closed() {
    let server = impatient_server("heartbeats");
    let game = server.create("chess");
    let ((dead, _), (mut listener, _)) = (server.watch(&game), server.watch(&game));
    // The library answers pings, as every WebSocket client does. More arrive than a dead socket is given.
    for _ in 0..6 {
        assert!(matches!(listener.0.read().unwrap(), Message::Ping(_)));
    }
    server.play(&game, "e4");
    assert_eq!(listener.receive()["added"][0]["san"], "e4");
    read_to_end(dead.0.into_inner());
}

#[test]
fn a_ping_gets_a_pong_and_does_not_stop_a_playtest() {
    let server = Served::start(&scratch("pings"));
    let (mut socket, _) = server.watch(&server.create("chess"));
    socket.send(json!({ "type": "ping" }));
    assert_eq!(socket.receive(), json!({ "type": "pong" }));
    socket.send(json!({ "type": "ping", "id": 7, "token": "any" }));
    assert_eq!(socket.receive(), json!({ "type": "pong", "id": 7 }));

    let pawns = "board = '4x4'\nstart = 'pppp/4/4/PPPP'\npieces.p = 'fmWfcF'\nending.stalemate = 'loss'";
    let saved = server.post("designs", json!({ "text": pawns }));
    let mut playtest = server.socket(&format!("rules/{}/playtest", text(&saved["rules"])));
    playtest.send(json!({ "type": "ping" }));
    let mut news = std::iter::repeat_with(|| playtest.receive()).filter(|news| news["type"] != "progress");
    assert_eq!(news.next().unwrap(), json!({ "type": "pong" }));
    assert!(text(&news.next().unwrap()["html"]).contains("200 games"));
}
