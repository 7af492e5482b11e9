//! A WebSocket with heartbeats both ways.

use axum::body::Bytes;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::App;
use crate::error::{Result, invalid};

/// A socket is closed when it has answered none of this many pings in a row.
const UNANSWERED_PINGS: u8 = 3;

/// A browser cannot see the protocol's own pings, so it asks with a message.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
enum Heartbeat {
    Ping,
    Pong,
}

/// A message with the number by which a client matches replies to requests.
#[derive(Serialize, Deserialize)]
pub struct Addressed<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(flatten)]
    pub message: T,
}

pub fn json(value: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(value).expect("the protocol is plain data").into()
}

pub fn text(value: &impl Serialize) -> Message {
    Message::Text(json(value))
}

pub enum Incoming {
    Message(Bytes),
    /// A heartbeat, which the caller must send.
    Heartbeat(Message),
    Closed,
}

pub struct HeartbeatSocket {
    socket: WebSocket,
    pings: Interval,
    unanswered: u8,
}

impl HeartbeatSocket {
    pub fn new(app: &App, socket: WebSocket) -> HeartbeatSocket {
        let period = app.timeout / 2;
        let mut pings = interval_at(Instant::now() + period, period);
        // Time in which the server was not listening does not count against the client.
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        HeartbeatSocket { socket, pings, unanswered: 0 }
    }

    /// Returns whether the socket is still open.
    pub async fn send(&mut self, message: Message) -> bool {
        self.socket.send(message).await.is_ok()
    }

    /// It sends nothing itself, so that it can be cancelled without loss.
    pub async fn receive(&mut self) -> Result<Incoming> {
        loop {
            let received = tokio::select! {
                received = self.socket.recv() => received,
                _ = self.pings.tick() => {
                    self.unanswered += 1;
                    let is_dead = self.unanswered > UNANSWERED_PINGS;
                    return Ok(if is_dead { Incoming::Closed } else { Incoming::Heartbeat(Message::Ping(Bytes::new())) });
                }
            };
            self.unanswered = 0;
            match received.transpose().map_err(invalid)? {
                Some(message @ (Message::Text(_) | Message::Binary(_))) => {
                    let message = message.into_data();
                    return Ok(match serde_json::from_slice(&message) {
                        Ok(Addressed { id, message: Heartbeat::Ping }) => {
                            Incoming::Heartbeat(text(&Addressed { id, message: Heartbeat::Pong }))
                        }
                        _ => Incoming::Message(message),
                    });
                }
                Some(_) => {}
                None => return Ok(Incoming::Closed),
            }
        }
    }
}
