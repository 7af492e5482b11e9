//! A table with what the server adds to it: tokens for its seats, and what has to be stored.

use std::fmt::Display;

use nightrider::{BySide, Side};
use nightrider_player::Level;
use nightrider_session::screen::{Answer, SavedGame, Table, TableState};
use serde::{Deserialize, Serialize};
use tokio::task::block_in_place;

use super::seating::{Seat, Seating};
use crate::chance::seed;
use crate::error::{Refusal, Result};
use crate::protocol::ErrorCode::{Forbidden, Internal};
use crate::protocol::{Reply, Request};
use crate::store::{Change, StoredGame};
use crate::variant::Variant;

/// What is stored of a game besides its moves and its end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredState {
    seats: Seating,
    /// Decides the dice. A game from before there were seeds gets one, which is stored with its first take-back.
    #[serde(default = "seed")]
    seed: u64,
    #[serde(flatten)]
    table: TableState,
}

impl StoredState {
    pub fn new(seats: Seating) -> StoredState {
        StoredState { seats, seed: seed(), table: TableState::default() }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a game's state is plain data")
    }
}

pub struct HostedGame {
    pub table: Table,
    seating: Seating,
    stored: StoredState,
    stored_entries: usize,
}

fn damaged(error: impl Display) -> Refusal {
    Internal.because(format!("the game cannot be read: {error}"))
}

impl HostedGame {
    pub fn open(variant: &Variant, game: StoredGame) -> Result<HostedGame> {
        let StoredState { seats, seed, table: state } = serde_json::from_str(&game.state).map_err(damaged)?;
        let stored_entries = game.moves.len();
        let saved = SavedGame {
            rules_key: variant.key.clone(),
            date: game.created,
            start: variant.rules.parse_fen(&game.start, game.chess960).map_err(damaged)?,
            moves: game.moves,
            result: game.ending.as_deref().map(serde_json::from_str).transpose().map_err(damaged)?,
            seed,
            seats: BySide::new(|side| seats.occupier(side)),
            state,
        };
        let table = Table::open(saved).map_err(damaged)?;
        let stored = StoredState { seats: seats.clone(), seed, table: table.saved_state() };
        Ok(HostedGame { table, seating: seats, stored, stored_entries })
    }

    /// The level of the computer, if it has to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.seating.seat(self.table.position().side()) {
            Seat::Computer(level) if block_in_place(|| self.table.expect_unfinished()).is_ok() => {
                Some(*level)
            }
            _ => None,
        }
    }

    /// What has to be stored since the last call.
    pub fn take_change(&mut self) -> Option<Change> {
        let keep = self.table.take_unchanged();
        let state = StoredState {
            seats: self.seating.clone(),
            seed: self.stored.seed,
            table: self.table.saved_state(),
        };
        let change = Change {
            keep,
            takes_back: keep < self.stored_entries,
            added: self.table.record()[keep..].iter().map(|entry| entry.r#move.clone()).collect(),
            state: (state != self.stored).then(|| state.to_json()),
        };
        (self.stored, self.stored_entries) = (state, self.table.record().len());
        (change.takes_back || !change.added.is_empty() || change.state.is_some()).then_some(change)
    }

    /// A game that has only met a limit has no result to keep.
    pub fn ending_to_store(&self) -> Option<String> {
        let ending = self.table.result().filter(|ending| ending.score != "*")?;
        Some(serde_json::to_string(&ending).expect("an ending is plain data"))
    }

    pub fn answer(&mut self, request: Request, token: &str) -> Result<Answer> {
        let sides = self.seating.sides_of(token);
        let reply = match request {
            Request::Join { invitation, secret } if sides.is_empty() => {
                let token = self.seating.join(&invitation, secret.as_deref())?;
                self.seat_reply(token)
            }
            // One who has a seat keeps it, and leaves the invitation open.
            Request::Seat | Request::Join { .. } => self.seat_reply(token.into()),
            Request::Invite => Reply::Invitation { invitation: self.seating.invite(self.guest_of(&sides)?) },
            request => return self.table.answer(request, &sides),
        };
        Side::BOTH.into_iter().for_each(|side| self.table.seat(side, self.seating.occupier(side)));
        Ok(Answer::Reply(Box::new(reply)))
    }

    fn seat_reply(&self, token: String) -> Reply {
        Reply::Seat { sides: self.seating.sides_of(&token).into_iter().map(Into::into).collect(), token }
    }

    /// The seat that the holder of these sides may offer anew.
    fn guest_of(&self, sides: &[Side]) -> Result<Side> {
        let guest = self.table.guest().filter(|&guest| sides == [!guest]);
        guest.ok_or_else(|| {
            Forbidden.because("only the inviter can invite anew, and only until the guest has begun to play")
        })
    }
}
