//! Talks to a server on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::PATIENCE;

pub struct Client(pub SocketAddr);

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn moves_of(state: &Value) -> Vec<&str> {
    let record = state["record"].as_array().unwrap_or_else(|| panic!("{state} is not a state"));
    record.iter().map(|entry| text(&entry["move"])).collect()
}

/// All that the server sends until it closes the connection.
pub fn read_to_end(mut stream: TcpStream) -> String {
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into()
}

impl Client {
    pub fn connect(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.0).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// Sends a request, and does not wait for its answer.
    pub fn begin(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let headers = format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
        self.connect(&format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}"))
    }

    /// The status and body of a page.
    pub fn get(&self, path: &str) -> (u16, String) {
        let answer = read_to_end(self.begin("GET", path, ""));
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let answer = read_to_end(self.begin("POST", &format!("/api/{path}"), &body.to_string()));
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// A game in which one token holds both seats, or its refusal.
    pub fn create(&self, rules: &str) -> Value {
        self.post("games", json!({ "rules": rules, "opponent": "local" }))
    }

    pub fn send(&self, game: &Value, message: Value) -> Value {
        self.post(&format!("games/{}", text(&game["id"])), message)
    }

    pub fn state(&self, game: &Value) -> Value {
        self.send(game, json!({ "type": "state" }))
    }

    pub fn play(&self, game: &Value, moves: &str) {
        for mv in moves.split_whitespace() {
            let version = self.state(game)["now"]["version"].take();
            let reply = self.send(
                game,
                json!({ "type": "move", "token": game["token"], "version": version, "move": mv }),
            );
            assert_eq!(reply["type"], "done", "{mv}: {reply}");
        }
    }

    pub fn socket(&self, path: &str) -> Socket {
        Socket(tungstenite::client(format!("ws://localhost/api/{path}"), self.connect("")).unwrap().0)
    }

    /// A socket to a game, and the first message on it.
    pub fn watch(&self, game: &Value) -> (Socket, Value) {
        let mut socket = self.socket(&format!("games/{}/socket", text(&game["id"])));
        let first = socket.receive();
        (socket, first)
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message that is not one of the protocol's own.
    pub fn receive(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}
