//! The WebSockets: one to a game, and one to a play-test.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use nightrider_lab::playtest::{DEFAULT_GAMES, Settings, Shard};
use nightrider_player::Stop;
use serde::Deserialize;
use tokio::sync::{broadcast, watch};
use tokio::task::JoinSet;

use crate::App;
use crate::error::{Result, invalid};
use crate::heartbeat::{Addressed, HeartbeatSocket, Incoming, text};
use crate::limits::MESSAGE_BYTES;
use crate::memory::{Priority, SOCKET_BYTES, playtest_bytes};
use crate::protocol::{ErrorCode, PlaytestNews, Reply, Request};
use crate::room::Watch;

/// The library's default of 128 kB for each direction would dwarf all else that a connection needs.
const BUFFER_BYTES: usize = 1024;
const REQUESTS_IN_FLIGHT: usize = 8;

/// What a message can carry besides its request.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    id: Option<u64>,
    token: Option<String>,
}

/// A message's id, and its request and token.
pub fn read(message: &[u8]) -> (Option<u64>, Result<(Request, String)>) {
    if message.len() > MESSAGE_BYTES {
        return (
            None,
            Err(ErrorCode::TooLarge.because(format!("a message is limited to {MESSAGE_BYTES} bytes"))),
        );
    }
    match serde_json::from_slice::<Envelope>(message) {
        Ok(Envelope { id, token }) => (
            id,
            serde_json::from_slice(message)
                .map(|request| (request, token.unwrap_or_default()))
                .map_err(invalid),
        ),
        Err(error) => (None, Err(invalid(error))),
    }
}

/// A message somewhat over the limit gets its refusal. A far larger one is not even read.
fn sized(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    let most = 8 * MESSAGE_BYTES;
    upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(0).max_message_size(most).max_frame_size(most)
}

pub async fn game(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    sized(upgrade).on_upgrade(async move |socket| {
        let mut socket = HeartbeatSocket::new(&app, socket);
        if let Err(refusal) = follow(&app, &id, &mut socket).await {
            socket.send(text(&Reply::from(refusal))).await;
        }
    })
}

async fn follow(app: &Arc<App>, id: &str, socket: &mut HeartbeatSocket) -> Result<()> {
    let _reservation = app.reserve(SOCKET_BYTES, Priority::Opening)?;
    let room = app.room(id)?;
    // The socket is read while the game loads, but replies wait until the state has been sent.
    let mut opening = Box::pin(room.watch().await);
    let mut updates: Option<broadcast::Receiver<_>> = None;
    let mut replies = JoinSet::new();
    loop {
        let is_open = updates.is_some();
        let next = tokio::select! {
            opened = &mut opening, if !is_open => {
                let Watch { state, updates: later } = opened?;
                updates = Some(later);
                text(&state)
            }
            update = async { updates.as_mut()?.recv().await.ok() }, if is_open => match update {
                Some(update) => Message::Text(update),
                None => return Ok(()),
            },
            Some(Ok(reply)) = replies.join_next(), if is_open => reply,
            incoming = socket.receive(), if replies.len() < REQUESTS_IN_FLIGHT => match incoming? {
                Incoming::Message(message) => {
                    let (id, request) = read(&message);
                    // Posted here, so that requests reach the game in the order in which they were sent.
                    let answer = match request {
                        Ok((request, token)) => Ok(room.post(request, token).await),
                        Err(refusal) => Err(refusal),
                    };
                    replies.spawn(async move {
                        let message = async { answer?.await }.await.unwrap_or_else(Reply::from);
                        text(&Addressed { id, message })
                    });
                    continue;
                }
                Incoming::Heartbeat(beat) => beat,
                Incoming::Closed => return Ok(()),
            },
        };
        if !socket.send(next).await {
            return Ok(());
        }
    }
}

/// Closing the socket ends the test.
pub async fn playtest(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    sized(upgrade).on_upgrade(async move |socket| {
        let (mut socket, stop) = (HeartbeatSocket::new(&app, socket), Stop::new());
        let (progress, mut finished) = watch::channel(0);
        let mut test = std::pin::pin!(report(&app, &name, stop.clone(), progress));
        let outcome = loop {
            let next = tokio::select! {
                outcome = &mut test => break outcome,
                Ok(()) = finished.changed() => {
                    text(&PlaytestNews::Progress { done: *finished.borrow(), total: DEFAULT_GAMES as u32 })
                }
                incoming = socket.receive() => match incoming {
                    // Any message asks for the report on the games so far.
                    Ok(Incoming::Message(_)) => {
                        stop.stop();
                        continue;
                    }
                    Ok(Incoming::Heartbeat(beat)) => beat,
                    Ok(Incoming::Closed) | Err(_) => return,
                },
            };
            if !socket.send(next).await {
                return;
            }
        };
        let failure = |refusal: crate::error::Refusal| PlaytestNews::Error { message: refusal.message };
        socket.send(text(&outcome.map_or_else(failure, |html| PlaytestNews::Report { html }))).await;
    })
}

async fn report(app: &Arc<App>, name: &str, stop: Stop, progress: watch::Sender<u32>) -> Result<String> {
    let (variant, threads) = (app.variant(name).await?, app.pools.threads);
    let budget = app.clone();
    let test = move |stop: &Stop| {
        let _reservation = budget.reserve(playtest_bytes(&variant.rules, threads), Priority::Opening)?;
        progress.send_replace(0);
        let tell = |done| _ = progress.send_replace(done as u32);
        let net = budget.net(&variant.rules);
        let shard = Shard::play(
            &variant.rules,
            net.as_ref(),
            &Settings::default(),
            0..DEFAULT_GAMES,
            threads,
            stop,
            tell,
        );
        Ok(shard.and_then(|shard| shard.report()).map_err(invalid)?.html())
    };
    app.pools.playtests.run_stoppable(stop, test).await
}
