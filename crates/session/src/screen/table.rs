//! The state of one game, and what each request does to it. Nothing here waits.

use nightrider::notation::MoveError;
use nightrider::{BySide, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::limits::{GAME_PLIES, TAKEN_BACK};
use super::protocol::ErrorCode::{Declined, Forbidden, Internal, Invalid, Stale, TooLarge};
use super::protocol::{Ending, Occupier, PerSide, Present, RecordEntry, Reply, Request};
use super::transcript::Transcript;
use super::{Refusal, clicks, view};
use crate::{GameEnd, MoveLimit, Offer, Proposal, RecordedResult, Recorder, Session, SessionError, typed};

type Result<T> = std::result::Result<T, Refusal>;

/// A session with its seats, which answers the messages of players and watchers.
pub struct Table {
    session: Session<Transcript>,
    rules_key: String,
    date: String,
    seats: BySide<Occupier>,
    guest: Option<Side>,
    taken_back: u32,
    /// The least length that the record has had since the host last asked.
    unchanged: usize,
}

/// A game as its host keeps it. A new one has no moves, and a default state.
pub struct SavedGame {
    /// What a client asks the host for, to get the game's pictures.
    pub rules_key: String,
    /// The day on which it began, as PGN writes it.
    pub date: String,
    /// The position before the moves.
    pub start: Position,
    /// The moves and rolls.
    pub moves: Vec<String>,
    /// How it was last seen to have ended. That stands, whatever the rules now say.
    pub result: Option<Ending>,
    /// Decides the dice, and so must be kept from the players.
    pub seed: u64,
    /// Who sits on each side.
    pub seats: BySide<Occupier>,
    /// What [`Table::saved_state`] last gave.
    pub state: TableState,
}

/// What the players have asked of each other and agreed. A host stores it beside the moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableState {
    offer: Option<Offer>,
    /// An end by resignation or agreement.
    settled: Option<Ending>,
    /// How many entries have been taken back in all.
    taken_back: u32,
    /// See [`Table::guest`].
    guest: Option<Side>,
}

/// What a request leads to.
pub enum Answer {
    /// The reply is ready.
    Reply(Box<Reply>),
    /// The host must search for a move, and reply with [`Table::hint`].
    Hint,
    /// The computer, which has this side, must weigh a draw. If it takes it, call [`Table::agree_draw`].
    WeighDraw(Side),
}

impl Table {
    /// Replays a game, and rolls the die if that is due.
    pub fn open(saved: SavedGame) -> std::result::Result<Table, MoveError> {
        let SavedGame { rules_key, date, start, moves, result, seed, seats, state } = saved;
        let TableState { offer, settled, taken_back, guest } = state;
        let recorded = settled.clone().or(result).map(RecordedResult::from);
        let mut session = Session::replay(Transcript::new(start), &moves, recorded, seed)?
            .with_limit(MoveLimit { plies: GAME_PLIES, drawn: false });
        if let Some(ending) = settled {
            session.settle(
                ending.winner.map_or(GameEnd::Agreement, |won| GameEnd::Resignation(!Side::from(won))),
            );
        }
        session.offer = offer;
        let guest = guest.or(Side::BOTH.into_iter().find(|&side| seats[side] == Occupier::Open));
        Ok(Table { session, rules_key, date, seats, guest, taken_back, unchanged: moves.len() })
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.session.position()
    }

    /// The moves and rolls so far.
    pub fn record(&self) -> &[RecordEntry] {
        &self.session.recorder().entries
    }

    /// How many entries of the record have stood since the last call, or since the table was opened.
    pub fn take_unchanged(&mut self) -> usize {
        let length = self.record().len();
        std::mem::replace(&mut self.unchanged, length)
    }

    /// What to store besides the record.
    pub fn saved_state(&self) -> TableState {
        let settled = self.session.settled().filter(|end| !matches!(end, GameEnd::Recorded(_)));
        TableState {
            offer: self.session.open_offer(),
            settled: settled.map(|end| view::ending(self.session.rules(), end)),
            taken_back: self.taken_back,
            guest: self.guest,
        }
    }

    /// Taking an entry back shortens the record by one and counts twice, so no version comes again.
    pub fn version(&self) -> u32 {
        self.record().len() as u32 + 2 * self.taken_back
    }

    /// How the game has ended. A position that is too complex to judge has no result.
    pub fn result(&self) -> Option<Ending> {
        Some(view::ending(self.session.rules(), &self.session.end().ok()??))
    }

    /// The side that was invited, until it first moves, offers, accepts or resigns. Until then its seat may be
    /// given to somebody else.
    pub fn guest(&self) -> Option<Side> {
        self.guest
    }

    /// Says who now sits on a side.
    pub fn seat(&mut self, side: Side, occupier: Occupier) {
        self.seats[side] = occupier;
    }

    /// The whole game.
    pub fn state(&self) -> Reply {
        let (rules, start) = (self.rules_key.clone(), view::snapshot(self.session.game().start()));
        Reply::State { rules, start, record: self.record().to_vec(), now: self.present() }
    }

    /// The news for a client that has the first `keep` entries of the record.
    pub fn update(&self, keep: usize) -> Reply {
        Reply::Update { keep: keep as u32, added: self.record()[keep..].to_vec(), now: self.present() }
    }

    fn present(&self) -> Present {
        let end = self.session.end();
        let legal = match (&end, self.seats[self.position().side()]) {
            (Err(_), _) => None,
            (Ok(Some(_)), _) | (_, Occupier::Computer { .. }) => Some(Vec::new()),
            (Ok(None), _) => clicks::legal_moves(self.position()),
        };
        // A move that ends the game leaves its maker's offer of a draw with nothing to offer.
        let offer = self
            .session
            .open_offer()
            .filter(|offer| offer.of != Proposal::Draw || !matches!(end, Ok(Some(_))));
        Present {
            version: self.version(),
            legal,
            fault: end.as_ref().err().map(view::fault),
            result: end.ok().flatten().map(|end| view::ending(self.session.rules(), &end)),
            seats: PerSide::new(|side| self.seats[side]),
            offer,
            guest: self.guest.map(Into::into),
        }
    }

    /// Carries out a request from someone who holds these sides. Requests about seats are the host's to answer.
    pub fn answer(&mut self, request: Request, sides: &[Side]) -> Result<Answer> {
        // One who holds both seats speaks for the side to move.
        let speaker = sides.iter().copied().max_by_key(|&side| side == self.position().side());
        let speaker = speaker.ok_or_else(|| Forbidden.because("only a player can do that"));
        let reply = match request {
            Request::State => self.state(),
            Request::Test { r#move } => self.test(&r#move),
            Request::History { square } => self.history(&square)?,
            Request::Pgn => self.pgn()?,
            Request::Seat | Request::Join { .. } | Request::Invite => {
                return Err(Invalid.because("this game has no seats to give"));
            }
            Request::Hint => return self.expect_turn(speaker?).map(|()| Answer::Hint),
            Request::Move { version, r#move, wall } => {
                let side = speaker?;
                self.expect_version(version)?;
                self.expect_turn(side)?;
                self.play(clicks::resolve(self.position(), &r#move, wall.as_deref())?);
                self.done_by(side)
            }
            Request::Resign => {
                let side = speaker?;
                self.session.resign(side)?;
                self.done_by(side)
            }
            Request::Offer { of, version } => return self.offer(speaker?, sides.len() == 2, of, version),
            Request::Accept { of, version } => {
                let side = speaker?;
                self.expect_version(version)?;
                self.agree(|session| session.accept(side, of))?;
                self.done_by(side)
            }
            Request::Decline { of, version } => speaker.and_then(|_| self.decline(of, version))?,
        };
        Ok(Answer::Reply(Box::new(reply)))
    }

    /// The reply to a request that was carried out.
    pub fn done(&self) -> Reply {
        Reply::Done { version: self.version() }
    }

    /// The same, for a request by which `side` has taken part in the game.
    fn done_by(&mut self, side: Side) -> Reply {
        self.guest.take_if(|guest| *guest == side);
        self.done()
    }

    /// Plays a legal move, such as the computer's.
    pub fn play(&mut self, mv: Move) {
        self.session.play(mv);
    }

    /// The reply that suggests a legal move.
    pub fn hint(&self, mv: Move) -> Reply {
        let mut trial = Transcript::new(self.position().clone());
        trial.play(mv);
        let RecordEntry { r#move, san, events, .. } = trial.entries.remove(0);
        Reply::Hint { version: self.version(), r#move, san, events }
    }

    /// Ends the game in the draw that the computer was offered.
    pub fn agree_draw(&mut self) {
        self.session.settle(GameEnd::Agreement);
    }

    /// Refuses unless the game still has this version.
    pub fn expect_version(&self, version: u32) -> Result<()> {
        match self.version() {
            now if now == version => Ok(()),
            now => Err(Stale.because(format!("the game has moved on: its version is {now}, not {version}"))),
        }
    }

    /// Refuses if the game is over, or cannot be judged.
    pub fn expect_unfinished(&self) -> Result<()> {
        Ok(self.session.expect_unfinished()?)
    }

    fn expect_turn(&self, side: Side) -> Result<()> {
        self.expect_unfinished()?;
        match side == self.position().side() {
            true => Ok(()),
            false => {
                Err(Forbidden.because(format!("it is {}'s turn", self.session.rules().side_name(!side))))
            }
        }
    }

    fn test(&self, text: &str) -> Reply {
        if let Some(result) = self.result() {
            return Reply::Tested { legal: false, message: format!("The game is over. {}", result.text) };
        }
        let explanation = typed::why(self.position(), text);
        Reply::Tested { legal: explanation.legal(), message: explanation.to_string() }
    }

    fn history(&self, name: &str) -> Result<Reply> {
        let square = self.session.rules().grid().parse(name);
        let square = square.ok_or_else(|| Invalid.because(format!("`{name}` is not a square")))?;
        let steps = self.session.game().piece_history(square);
        Ok(Reply::History { entries: steps.iter().map(|step| step.record as u32).collect() })
    }

    fn pgn(&self) -> Result<Reply> {
        let [white, black] = Side::BOTH.map(|side| match self.seats[side] {
            Occupier::Computer { level } => format!("nightrider level {level}"),
            _ => "?".into(),
        });
        let pgn = self.session.pgn(&[("Date", &self.date), ("White", &white), ("Black", &black)]);
        Ok(Reply::Pgn { pgn: pgn.map_err(|error| Internal.because(error))? })
    }

    fn offer(&mut self, side: Side, holds_both: bool, of: Proposal, version: Option<u32>) -> Result<Answer> {
        version.map_or(Ok(()), |version| self.expect_version(version))?;
        let faces_computer = matches!(self.seats[!side], Occupier::Computer { .. });
        if faces_computer && of == Proposal::Draw {
            return self.expect_unfinished().map(|()| Answer::WeighDraw(!side));
        } else if faces_computer || holds_both {
            self.agree(|session| session.grant(of, faces_computer.then_some(side)))?;
        } else if self.session.open_offer() != Some(Offer { of, by: !side }) {
            self.session.offer(side, of)?;
        } else if of == Proposal::Draw || version.is_none() && self.result().is_none() {
            self.agree(|session| session.accept(side, of))?;
        } else {
            // The two requests are for different moves, and this side may not have seen the other.
            let asker = self.session.rules().side_name(!side);
            let message = format!("{asker} has asked to take a move back: accept or decline that first");
            return Err(Declined.because(message));
        }
        Ok(Answer::Reply(Box::new(self.done_by(side))))
    }

    /// Carries a proposal out, and counts the entries that it takes back.
    fn agree(
        &mut self,
        carry_out: impl FnOnce(&mut Session<Transcript>) -> std::result::Result<(), SessionError>,
    ) -> Result<()> {
        if self.taken_back > TAKEN_BACK {
            return Err(TooLarge.because("too many moves have been taken back"));
        }
        let before = self.record().len();
        carry_out(&mut self.session)?;
        let after = self.record().len();
        self.taken_back += (before - after) as u32;
        self.unchanged = self.unchanged.min(after);
        Ok(())
    }

    fn decline(&mut self, of: Option<Proposal>, version: Option<u32>) -> Result<Reply> {
        version.map_or(Ok(()), |version| self.expect_version(version))?;
        if self.session.open_offer().zip(of).is_some_and(|(open, of)| open.of != of) {
            return Err(Stale.because("another offer has taken its place"));
        }
        self.session.decline();
        Ok(self.done())
    }
}

impl From<Ending> for RecordedResult {
    fn from(Ending { winner, reason, text, .. }: Ending) -> RecordedResult {
        RecordedResult { winner: winner.map(Side::from), code: reason, text }
    }
}
