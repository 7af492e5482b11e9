//! The loop of a game's task: messages, storage, updates and the computer's thinking.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use nightrider::Side;
use nightrider_player::{Level, Limits, Net, Player, SearchResult, Settings, Stop};
use nightrider_session::screen::Answer;
use tokio::sync::{broadcast, mpsc};
use tokio::task::{JoinSet, block_in_place};

use super::hosted::HostedGame;
use super::load::{Loaded, load};
use super::{Asker, Message, Watch};
use crate::App;
use crate::chance::chance;
use crate::error::Result;
use crate::heartbeat::json;
use crate::limits::WATCHERS;
use crate::memory::{HASH_MB, Priority, Reservation, game_bytes};
use crate::pool::answer_while_wanted;
use crate::protocol::{ErrorCode, Reply, Request};
use crate::variant::Variant;

const IDLE: Duration = Duration::from_secs(60);
/// How often a game that is loading looks whether anyone still waits for it.
const PATIENCE_WHILE_LOADING: Duration = Duration::from_millis(250);
/// The entries that one request can add: a move, the computer's reply and a roll after each.
const ENTRIES_AHEAD: usize = 4;
/// A watcher that falls this many updates behind is disconnected, and starts afresh.
const BACKLOG: usize = 32;
const THINKING_PER_LEVEL: Duration = Duration::from_millis(150);
/// The computer never replies so soon that its move would run into the one before.
const LEAST_THINKING: Duration = Duration::from_millis(350);
/// The computer takes a draw when it thinks that it stands no better than this, in centipawns.
const DRAW_MARGIN: i32 = -20;

/// What a search is for.
enum Purpose {
    Move,
    Hint(Asker<Reply>),
    /// The computer has this side.
    Draw(Side, Asker<Reply>),
}

/// A finished search, and the version of the game that it was about.
type Thought = (Purpose, u32, Result<SearchResult>);

struct Task {
    app: Arc<App>,
    id: String,
    game: HostedGame,
    variant: Arc<Variant>,
    /// The length of the stored record.
    entries: usize,
    reservation: Reservation,
    updates: broadcast::Sender<Utf8Bytes>,
    /// At most one search at a time, so that no game can crowd the pool.
    thinking: JoinSet<Thought>,
}

pub async fn run(app: Arc<App>, id: String, mut inbox: mpsc::Receiver<Message>) {
    let loaded = tokio::select! {
        loaded = load(&app, &id) => loaded,
        () = abandoned(&app, &mut inbox) => return,
    };
    let failure = match loaded {
        Ok(Loaded { game, variant, entries, reservation }) => {
            let (updates, thinking) = (broadcast::Sender::new(BACKLOG), JoinSet::new());
            Task { app, id, game, variant, entries, reservation, updates, thinking }.serve(&mut inbox).await
        }
        Err(refusal) => Err(refusal),
    };
    // What was not stored is forgotten with this task, and the next message loads the game again.
    inbox.close();
    while let (Err(refusal), Some(message)) = (&failure, inbox.recv().await) {
        match message {
            Message::Ask { asker, .. } => _ = asker.send(Err(refusal.clone())),
            Message::Watch(asker) => _ = asker.send(Err(refusal.clone())),
        }
    }
}

/// Returns once all who asked for a game have left.
async fn abandoned(app: &App, inbox: &mut mpsc::Receiver<Message>) {
    while !inbox.is_closed() {
        tokio::time::sleep(PATIENCE_WHILE_LOADING).await;
        app.rooms.close_if_unused(inbox);
    }
}

impl Task {
    async fn serve(mut self, inbox: &mut mpsc::Receiver<Message>) -> Result<()> {
        self.publish(None).await?;
        loop {
            if let (true, Some(level)) = (self.thinking.is_empty(), self.game.computer_to_move()) {
                self.think(Purpose::Move, level);
            }
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(message) => self.receive(message).await?,
                    None => return Ok(()),
                },
                Some(Ok(thought)) = self.thinking.join_next() => self.conclude(thought).await?,
                () = tokio::time::sleep(IDLE) => self.app.rooms.close_if_unused(inbox),
            }
        }
    }

    /// The rules run in a pool, since a game with a million moves must not hold up other tasks.
    async fn receive(&mut self, message: Message) -> Result<()> {
        let app = self.app.clone();
        let pool = &app.pools.of(&self.variant).rooms;
        let (request, token, asker) = match message {
            Message::Ask {
                request: request @ (Request::State | Request::Test { .. } | Request::Pgn),
                token,
                asker,
            } => {
                let reply = || match self.game.answer(request, &token)? {
                    Answer::Reply(reply) => Ok(*reply),
                    Answer::Hint | Answer::WeighDraw(_) => unreachable!("these requests need no search"),
                };
                pool.run_in_place(|| answer_while_wanted(asker, reply)).await;
                return Ok(());
            }
            Message::Watch(asker) => {
                pool.run_in_place(|| answer_while_wanted(asker, || self.watch())).await;
                return Ok(());
            }
            // A change is made even if its asker has left.
            Message::Ask { request, token, asker } => (request, token, asker),
        };
        let has_room = if matches!(request, Request::Move { .. }) { self.make_room() } else { Ok(()) };
        let reply =
            match pool.run_in_place(|| has_room.and_then(|()| self.game.answer(request, &token))).await {
                Ok(Answer::Reply(reply)) => Ok(*reply),
                Ok(_) if !self.thinking.is_empty() => {
                    Err(ErrorCode::Busy.because("the computer is still thinking"))
                }
                Ok(Answer::Hint) => {
                    self.think(Purpose::Hint(asker), Level::FULL);
                    return Ok(());
                }
                Ok(Answer::WeighDraw(side)) => {
                    self.think(Purpose::Draw(side, asker), Level::FULL);
                    return Ok(());
                }
                Err(refusal) => Err(refusal),
            };
        self.publish(Some((asker, reply))).await
    }

    fn make_room(&mut self) -> Result<()> {
        let bytes = game_bytes(&self.variant.rules, self.entries + ENTRIES_AHEAD);
        self.app.resize(&mut self.reservation, bytes, Priority::Move)
    }

    fn watch(&self) -> Result<Watch> {
        if self.updates.receiver_count() >= WATCHERS {
            return Err(ErrorCode::Busy.because(format!("the game has its limit of {WATCHERS} connections")));
        }
        Ok(Watch { state: self.game.table.state(), updates: self.updates.subscribe() })
    }

    /// Stores what has changed, and only then answers and tells the watchers.
    async fn publish(&mut self, answer: Option<(Asker<Reply>, Result<Reply>)>) -> Result<()> {
        let change = self.game.take_change();
        let keep = change.as_ref().map(|change| change.keep);
        let stored = match change {
            Some(change) => {
                self.entries = change.keep + change.added.len();
                let ending = block_in_place(|| self.game.ending_to_store());
                self.app.store.change_game(self.id.clone(), change, ending).await.map_err(Into::into)
            }
            None => Ok(()),
        };
        if let Some((asker, reply)) = answer {
            asker.send(stored.clone().and(reply)).ok();
        }
        stored?;
        if let (Some(keep), 1..) = (keep, self.updates.receiver_count()) {
            let (pool, game) = (&self.app.pools.of(&self.variant).rooms, &mut self.game);
            self.updates.send(pool.run_in_place(move || json(&game.table.update(keep))).await).ok();
        }
        Ok(())
    }

    fn think(&mut self, mut purpose: Purpose, level: Level) {
        let (app, position, version) =
            (self.app.clone(), self.game.table.position().clone(), self.game.table.version());
        let time =
            THINKING_PER_LEVEL * if matches!(purpose, Purpose::Move) { level.number().into() } else { 4 };
        let (budget, variant) = (app.clone(), self.variant.clone());
        let search = move |stop: &Stop| {
            let settings =
                Settings { level, seed: chance().u64(..), hash_mb: HASH_MB, ..Settings::default() };
            let net = level.uses_nets().then(|| budget.net(&variant.rules)).flatten();
            let bytes = Player::memory(&variant.rules, &settings) + net.as_ref().map_or(0, Net::bytes);
            let _reservation = budget.reserve(bytes, Priority::Move)?;
            let mut player = Player::new(settings, Instant::now);
            player
                .set_net(&variant.rules, net.as_ref())
                .map_err(|error| ErrorCode::Internal.because(error))?;
            player.prepare(&variant.rules);
            let found = player.search_with(&position, &Limits::time(time), stop, |_| {});
            found.map_err(|error| ErrorCode::Internal.because(error))
        };
        self.thinking.spawn(async move {
            let (searches, stop) = (&app.pools.searches, Stop::new());
            let found = match &mut purpose {
                Purpose::Move => {
                    tokio::join!(searches.run_in_turn(stop, search), tokio::time::sleep(LEAST_THINKING)).0
                }
                Purpose::Hint(asker) | Purpose::Draw(_, asker) => tokio::select! {
                    found = searches.run_stoppable(stop, search) => found,
                    () = asker.closed() => Err(ErrorCode::Stale.because("the one who asked has left")),
                },
            };
            (purpose, version, found)
        });
    }

    async fn conclude(&mut self, (purpose, version, found): Thought) -> Result<()> {
        let table = &mut self.game.table;
        let is_current = table.expect_version(version).and(table.expect_unfinished());
        let best =
            |found: SearchResult| found.best.ok_or_else(|| ErrorCode::Internal.because("no move was found"));
        let answer = match purpose {
            // Another search may hold the memory that this one needs, so the computer thinks again.
            Purpose::Move if found.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::Busy) => None,
            Purpose::Move if is_current.is_ok() => {
                let mv = found.and_then(best)?;
                block_in_place(|| table.play(mv));
                None
            }
            Purpose::Move => None,
            Purpose::Hint(asker) => Some((
                asker,
                is_current.and(found).and_then(best).map(|mv| block_in_place(|| table.hint(mv))),
            )),
            Purpose::Draw(side, asker) => {
                let verdict = is_current.and(found).and_then(|found| {
                    let sign = if table.position().side() == side { 1 } else { -1 };
                    if sign * found.score.centipawns() > DRAW_MARGIN {
                        return Err(ErrorCode::Declined.because("the computer plays on"));
                    }
                    table.agree_draw();
                    Ok(table.done())
                });
                Some((asker, verdict))
            }
        };
        self.publish(answer).await
    }
}
