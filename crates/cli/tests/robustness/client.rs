//! A server in this process, and the least of HTTP and WebSockets that it takes to talk to it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use nightrider_server::{Config, Server};
use serde_json::Value;

use crate::scratch;

pub fn start(name: &str) -> SocketAddr {
    let folder = scratch(name);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir(&folder).unwrap();
    let config = Config::new(folder.join("games.db"));
    let (server, listener) = (Server::open(config).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || server.run(listener));
    address
}

/// A POST if there is a body. The answer is null unless it is JSON.
pub fn request(server: SocketAddr, path: &str, body: &str) -> Value {
    let (method, length) = (if body.is_empty() { "GET" } else { "POST" }, body.len());
    let text = format!(
        "{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
    );
    let (mut stream, mut answer) = (TcpStream::connect(server).unwrap(), String::new());
    stream.write_all(text.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.") && !answer[9..].starts_with("500"), "{answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap_or_default()
}

pub struct Socket(TcpStream);

impl Socket {
    pub fn open(server: SocketAddr, path: &str) -> Socket {
        let mut stream = TcpStream::connect(server).unwrap();
        let upgrade =
            "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: x";
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n\r\n").unwrap();
        let (mut socket, mut head) = (Socket(stream), Vec::new());
        while !head.ends_with(b"\r\n\r\n") {
            head.extend(socket.bytes(1));
        }
        assert_eq!(socket.receive()["type"], "state");
        socket
    }

    fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.0.read_exact(&mut bytes).unwrap();
        bytes
    }

    fn receive(&mut self) -> Value {
        let number = |bytes: Vec<u8>| bytes.into_iter().fold(0, |all, byte| all << 8 | usize::from(byte));
        let length = match self.bytes(2)[1] {
            126 => number(self.bytes(2)),
            127 => number(self.bytes(8)),
            short => short.into(),
        };
        serde_json::from_slice(&self.bytes(length)).unwrap()
    }

    /// Sends a text frame whose mask is zero, and waits for its reply.
    pub fn ask(&mut self, text: &str) -> Value {
        let frame =
            [&[0x81, 0xff][..], &(text.len() as u64).to_be_bytes(), &[0; 4], text.as_bytes()].concat();
        self.0.write_all(&frame).unwrap();
        let reply =
            std::iter::repeat_with(|| self.receive()).find(|reply| reply["type"] != "update").unwrap();
        assert!(reply["code"] != "internal", "{reply}");
        reply
    }
}
