//! Each game is one task that owns its state and answers messages. It tells nobody of a change until that is
//! stored.

mod create;
mod hosted;
mod load;
mod seating;
mod task;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{broadcast, mpsc, oneshot};

pub use self::create::{DEFAULT_LEVEL, create};
use crate::App;
use crate::error::Result;
use crate::limits::ROOMS;
use crate::lock;
use crate::protocol::{ErrorCode, Reply, Request};

const INBOX: usize = 32;

type Asker<T> = oneshot::Sender<Result<T>>;

enum Message {
    Ask { request: Request, token: String, asker: Asker<Reply> },
    Watch(Asker<Watch>),
}

/// The game as it stands, and every update after that, as JSON.
pub struct Watch {
    pub state: Reply,
    pub updates: broadcast::Receiver<Utf8Bytes>,
}

/// The games that are in memory.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<String, Room>>);

/// The way to a game's task, which stays in memory while anyone holds it.
#[derive(Clone)]
pub struct Room(mpsc::Sender<Message>);

impl App {
    pub fn room(self: &Arc<App>, id: &str) -> Result<Room> {
        let mut rooms = lock(&self.rooms.0);
        if let Some(room) = rooms.get(id).filter(|room| !room.0.is_closed()) {
            return Ok(room.clone());
        }
        if rooms.len() >= ROOMS {
            return Err(ErrorCode::Busy.because(format!("the server has its limit of {ROOMS} open games")));
        }
        let (sender, inbox) = mpsc::channel(INBOX);
        rooms.insert(id.into(), Room(sender.clone()));
        let (app, id) = (self.clone(), id.to_owned());
        tokio::spawn(async move {
            // A task of its own, so that the room is cleared away even after a panic.
            tokio::spawn(task::run(app.clone(), id.clone(), inbox)).await.ok();
            let mut rooms = lock(&app.rooms.0);
            if rooms.get(&id).is_some_and(|room| room.0.is_closed()) {
                rooms.remove(&id);
            }
        });
        Ok(Room(sender))
    }
}

impl Rooms {
    /// Closes an inbox that only this list can reach. The lock keeps anyone from finding it in between.
    fn close_if_unused(&self, inbox: &mut mpsc::Receiver<Message>) {
        let _rooms = lock(&self.0);
        if inbox.sender_strong_count() == 1 {
            inbox.close();
        }
    }
}

impl Room {
    /// Puts a request in the game's inbox, and gives its reply to wait for.
    pub async fn post(&self, request: Request, token: String) -> impl Future<Output = Result<Reply>> + use<> {
        let (asker, answer) = oneshot::channel();
        self.0.send(Message::Ask { request, token, asker }).await.ok();
        answered(answer)
    }

    /// Likewise asks to watch the game.
    pub async fn watch(&self) -> impl Future<Output = Result<Watch>> + use<> {
        let (asker, answer) = oneshot::channel();
        self.0.send(Message::Watch(asker)).await.ok();
        answered(answer)
    }
}

async fn answered<T>(answer: oneshot::Receiver<Result<T>>) -> Result<T> {
    answer.await.unwrap_or_else(|_| Err(ErrorCode::Busy.because("the game is being reopened: try again")))
}
