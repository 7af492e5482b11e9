//! The WebSockets: one to a game, and one to a play-test.

use std::sync::Arc;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use nightrider_lab::playtest::{DEFAULT_GAMES, Settings, Shard};
use nightrider_player::Stop;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::App;
use crate::error::{Result, invalid};
use crate::limits::MESSAGE_BYTES;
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

#[derive(Serialize)]
struct Addressed {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    #[serde(flatten)]
    reply: Reply,
}

pub fn json(value: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(value).expect("the protocol is plain data").into()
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
    sized(upgrade).on_upgrade(async move |mut socket| {
        if let Err(refusal) = follow(&app, &id, &mut socket).await {
            socket.send(Message::Text(json(&Reply::from(refusal)))).await.ok();
        }
    })
}

async fn follow(app: &Arc<App>, id: &str, socket: &mut WebSocket) -> Result<()> {
    let room = app.room(id)?;
    let Watch { state, mut updates } = room.watch().await?;
    let mut next = json(&state);
    drop(state);
    let mut replies = JoinSet::new();
    while socket.send(Message::Text(next)).await.is_ok() {
        next = loop {
            tokio::select! {
                update = updates.recv() => match update {
                    Ok(update) => break update,
                    Err(_) => return Ok(()),
                },
                Some(Ok(reply)) = replies.join_next() => break reply,
                message = socket.recv(), if replies.len() < REQUESTS_IN_FLIGHT => match message {
                    Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                        let (id, request) = read(&message.into_data());
                        // Posted here, so that requests reach the game in the order in which they were sent.
                        let answer = match request {
                            Ok((request, token)) => Ok(room.post(request, token).await),
                            Err(refusal) => Err(refusal),
                        };
                        replies.spawn(async move {
                            let reply = async { answer?.await }.await.unwrap_or_else(Reply::from);
                            json(&Addressed { id, reply })
                        });
                    }
                    Some(Ok(_)) => {}
                    Some(Err(error)) => return Err(invalid(error)),
                    None => return Ok(()),
                },
            }
        };
    }
    Ok(())
}

/// Closing the socket ends the test.
pub async fn playtest(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    sized(upgrade).on_upgrade(async move |mut socket| {
        let stop = Stop::new();
        let (progress, mut finished) = watch::channel(0);
        let mut test = std::pin::pin!(report(&app, &name, stop.clone(), progress));
        let outcome = loop {
            tokio::select! {
                outcome = &mut test => break outcome,
                Ok(()) = finished.changed() => {
                    let news = PlaytestNews::Progress { done: *finished.borrow(), total: DEFAULT_GAMES as u32 };
                    socket.send(Message::Text(json(&news))).await.ok();
                }
                message = socket.recv() => match message {
                    // Any text asks for the report on the games so far.
                    Some(Ok(Message::Text(_))) => stop.stop(),
                    Some(Ok(_)) => {}
                    _ => return stop.stop(),
                },
            }
        };
        let failure = |refusal: crate::error::Refusal| PlaytestNews::Error { message: refusal.message };
        let news = outcome.map_or_else(failure, |html| PlaytestNews::Report { html });
        socket.send(Message::Text(json(&news))).await.ok();
    })
}

async fn report(app: &Arc<App>, name: &str, stop: Stop, progress: watch::Sender<u32>) -> Result<String> {
    let (variant, threads) = (app.variant(name).await?, app.pools.threads);
    let test = move || {
        progress.send_replace(0);
        let tell = |done| _ = progress.send_replace(done as u32);
        let shard = Shard::play(&variant.rules, &Settings::default(), 0..DEFAULT_GAMES, threads, &stop, tell);
        Ok(shard.and_then(|shard| shard.report()).map_err(invalid)?.html())
    };
    app.pools.playtests.run(test).await
}
