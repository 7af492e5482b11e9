//! The state of one game, and what each request does to it. Nothing here waits.

use std::sync::Arc;

use nightrider::{Game, Move, Outcome, Position, Reason, Side};
use nightrider_player::Level;

use super::party::{Lock, Party, Seat};
use crate::chance::{roll, token};
use crate::error::{Result, invalid};
use crate::limits::RECORD_ENTRIES;
use crate::protocol::ErrorCode::{Declined, Forbidden, Internal, Stale, TooLarge};
use crate::protocol::*;
use crate::store::{Change, StoredGame};
use crate::variant::Variant;
use crate::{clicks, view};

pub struct Table {
    variant: Arc<Variant>,
    created: String,
    game: Game,
    record: Vec<Played>,
    party: Party,
    /// The party, and the length of the record, as they are stored.
    stored: (Party, usize),
    /// The least length that the record has had since.
    kept: usize,
}

/// What a request leads to.
pub enum Answer {
    Reply(Box<Reply>),
    /// The computer must think first.
    Hint,
    WeighDraw(Side),
}

impl Table {
    pub fn load(variant: Arc<Variant>, stored: StoredGame) -> Result<Table> {
        let damaged =
            |error: &dyn std::fmt::Display| Internal.because(format!("the game cannot be read: {error}"));
        let party: Party = serde_json::from_str(&stored.party).map_err(|error| damaged(&error))?;
        let start =
            variant.rules.parse_fen(&stored.start, stored.chess960).map_err(|error| damaged(&error))?;
        let mut game = Game::new(start);
        let mut record = Vec::new();
        for text in &stored.moves {
            let mv = game.position().parse_recorded_move(text).map_err(|error| damaged(&error))?;
            record.push(view::play(&mut game, mv));
        }
        let kept = record.len();
        let mut table = Table {
            variant,
            created: stored.created,
            game,
            record,
            stored: (party.clone(), kept),
            party,
            kept,
        };
        table.roll();
        Ok(table)
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Taking an entry back shortens the record by one and counts twice, so no version comes again.
    pub fn version(&self) -> u32 {
        self.record.len() as u32 + 2 * self.party.taken_back
    }

    pub fn result(&self) -> Option<Ending> {
        self.party.settled.clone().or_else(|| {
            let is_full = self.record.len() >= RECORD_ENTRIES;
            let full = is_full.then(|| Ending {
                score: "*".into(),
                winner: None,
                reason: "too-long".into(),
                text: format!("The game has reached the server's limit of {RECORD_ENTRIES} moves"),
            });
            self.game.result().map(|outcome| view::ending(self.game.rules(), outcome)).or(full)
        })
    }

    /// The level of the computer, if it has to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.party.seat(self.position().side()) {
            Seat::Computer(level) if self.result().is_none() => Some(*level),
            _ => None,
        }
    }

    pub fn state(&self) -> Reply {
        let (rules, start) = (self.variant.key.clone(), view::snapshot(self.game.start()));
        Reply::State { rules, start, record: self.record.clone(), now: self.present() }
    }

    pub fn update(&self, keep: usize) -> Reply {
        Reply::Update { keep: keep as u32, added: self.record[keep..].to_vec(), now: self.present() }
    }

    fn present(&self) -> Present {
        let result = self.result();
        let is_needed = result.is_none() && self.computer_to_move().is_none();
        Present {
            version: self.version(),
            legal: if is_needed { clicks::legal_moves(self.position()) } else { Some(Vec::new()) },
            result,
            seats: BySide::new(|side| self.party.seat(side).occupier()),
            offer: self.party.offer,
        }
    }

    /// What has to be stored since the last call.
    pub fn take_change(&mut self) -> Option<Change> {
        let (party, length) = &self.stored;
        let change = Change {
            keep: self.kept,
            takes_back: self.kept < *length,
            added: self.record[self.kept..].iter().map(|played| played.r#move.clone()).collect(),
            party: (*party != self.party).then(|| self.party.to_json()),
        };
        self.kept = self.record.len();
        self.stored = (self.party.clone(), self.kept);
        (change.takes_back || !change.added.is_empty() || change.party.is_some()).then_some(change)
    }

    pub fn answer(&mut self, request: Request, token: &str) -> Result<Answer> {
        let sides = self.party.sides_of(token);
        let turn = self.position().side();
        // One who holds both seats speaks for the side to move.
        let speaker = sides.iter().copied().max_by_key(|&side| side == turn);
        let speaker = speaker.ok_or_else(|| Forbidden.because("only a player can do that"));
        let reply = match request {
            Request::State => self.state(),
            Request::Seat => {
                Reply::Seat { token: token.into(), sides: sides.into_iter().map(Into::into).collect() }
            }
            Request::Join { invitation } => self.join(&invitation)?,
            Request::Test { r#move } => {
                let explanation = self.position().why(&r#move);
                match self.result() {
                    Some(result) => {
                        Reply::Tested { legal: false, message: format!("The game is over. {}", result.text) }
                    }
                    None => Reply::Tested { legal: explanation.legal(), message: explanation.to_string() },
                }
            }
            Request::History { square } => {
                let grid = self.game.rules().grid();
                let square =
                    grid.parse(&square).ok_or_else(|| invalid(format!("`{square}` is not a square")))?;
                let steps = self.game.piece_history(square);
                Reply::History { entries: steps.iter().map(|step| step.record as u32).collect() }
            }
            Request::Pgn => Reply::Pgn { pgn: self.pgn() },
            Request::Move { version, r#move, wall } => {
                let side = speaker?;
                self.expect_version(version)?;
                self.expect_turn(side)?;
                self.play(clicks::resolve(self.position(), &r#move, wall.as_deref())?);
                self.done()
            }
            Request::Hint => return self.expect_turn(speaker?).map(|()| Answer::Hint),
            Request::Resign => {
                let side = speaker?;
                self.expect_unfinished()?;
                let text = format!("{} wins: {} has resigned", self.name(!side), self.name(side));
                self.settle(Some(!side), "resignation", text);
                self.done()
            }
            Request::Offer { of } => return self.offer(of, speaker?, sides.len() == 2),
            Request::Decline => {
                speaker?;
                self.party.offer = None;
                self.done()
            }
        };
        Ok(Answer::Reply(Box::new(reply)))
    }

    pub fn done(&self) -> Reply {
        Reply::Done { version: self.version() }
    }

    pub fn play(&mut self, mv: Move) {
        // A move turns the opponent's offer down, and outdates any request to take one back.
        let mover = Colour::from(self.position().side());
        self.party.offer.take_if(|offer| offer.by != mover || offer.of == Proposal::TakeBack);
        self.record.push(view::play(&mut self.game, mv));
        self.roll();
    }

    pub fn hint(&self, mv: Move) -> Reply {
        let Played { r#move, san, events, .. } = view::play(&mut Game::new(self.position().clone()), mv);
        Reply::Hint { version: self.version(), r#move, san, events }
    }

    pub fn agree_draw(&mut self) {
        self.settle(None, "agreement", "Draw by agreement".into());
    }

    pub fn expect_version(&self, version: u32) -> Result<()> {
        match self.version() {
            now if now == version => Ok(()),
            now => Err(Stale.because(format!("the game has moved on: its version is {now}, not {version}"))),
        }
    }

    pub fn expect_unfinished(&self) -> Result<()> {
        self.result()
            .map_or(Ok(()), |result| Err(Stale.because(format!("the game is over. {}", result.text))))
    }

    fn expect_turn(&self, side: Side) -> Result<()> {
        self.expect_unfinished()?;
        match side == self.position().side() {
            true => Ok(()),
            false => Err(Forbidden.because(format!("it is {}'s turn", self.name(!side)))),
        }
    }

    fn roll(&mut self) {
        if let Some(face) = roll(self.position()).filter(|_| self.result().is_none()) {
            self.record.push(view::play(&mut self.game, face));
        }
    }

    fn name(&self, side: Side) -> &str {
        self.game.rules().definition().look.sides.of(side)
    }

    /// Gives the game the end that was stored for it.
    pub fn impose(&mut self, ending: Ending) {
        self.party.settled = Some(ending);
    }

    fn settle(&mut self, winner: Option<Side>, reason: &str, text: String) {
        let score = Outcome { winner, reason: Reason::Checkmate }.score().into();
        self.party.settled =
            Some(Ending { score, winner: winner.map(Into::into), reason: reason.into(), text });
        self.party.offer = None;
    }

    /// The inviter knows the invitation, so the seat gets a token of its own.
    fn join(&mut self, invitation: &str) -> Result<Reply> {
        let invited = Seat::Invited(Lock::new(invitation));
        let side = Side::BOTH.into_iter().find(|&side| *self.party.seat(side) == invited);
        let side =
            side.ok_or_else(|| Forbidden.because("that invitation is not open, so you can only watch"))?;
        let token = token();
        self.party.seats[side.index()] = Seat::Person(Lock::new(&token));
        Ok(Reply::Seat { token, sides: vec![side.into()] })
    }

    fn offer(&mut self, of: Proposal, side: Side, holds_both: bool) -> Result<Answer> {
        let is_computer = matches!(self.party.seat(!side), Seat::Computer(_));
        let accepts = self.party.offer == Some(Offer { of, by: (!side).into() });
        let is_agreed = accepts || holds_both || is_computer;
        match of {
            Proposal::Draw => {
                self.expect_unfinished()?;
                if is_computer {
                    return Ok(Answer::WeighDraw(!side));
                } else if is_agreed {
                    self.agree_draw();
                }
            }
            Proposal::TakeBack => {
                let asker = (!holds_both).then_some(if accepts { !side } else { side });
                let keep = self.last_move_of(asker)?;
                if is_agreed {
                    self.take_back(keep);
                }
            }
        }
        if !is_agreed {
            self.party.offer = Some(Offer { of, by: side.into() });
        }
        Ok(Answer::Reply(Box::new(self.done())))
    }

    fn last_move_of(&self, side: Option<Side>) -> Result<usize> {
        if self.party.settled.is_some() {
            self.expect_unfinished()?;
        }
        if self.party.taken_back as usize > 100 * RECORD_ENTRIES {
            return Err(TooLarge.because("too many moves have been taken back"));
        }
        let is_theirs = |record: &nightrider::Record| {
            record.mv.rolled().is_none() && side.is_none_or(|side| side == record.side)
        };
        self.game
            .records()
            .iter()
            .rposition(is_theirs)
            .ok_or_else(|| Declined.because("there is no move to take back"))
    }

    fn take_back(&mut self, keep: usize) {
        while self.record.len() > keep {
            self.game.undo();
            self.record.pop();
            self.party.taken_back += 1;
        }
        self.kept = self.kept.min(keep);
        self.party.offer = None;
    }

    fn pgn(&self) -> String {
        let [white, black] = Side::BOTH.map(|side| match self.party.seat(side) {
            Seat::Computer(level) => format!("nightrider level {}", level.number()),
            _ => "?".into(),
        });
        let result = self.result().map_or("*".into(), |result| result.score);
        self.game.to_pgn(&[
            ("Date", &self.created),
            ("White", &white),
            ("Black", &black),
            ("Result", &result),
        ])
    }
}
