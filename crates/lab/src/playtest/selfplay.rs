//! One game of self-play, and what is kept of it.

use std::collections::BTreeMap;

use nightrider::{Event, Move, Position, Rules, Side, SquareSet, TooComplex};
use nightrider_player::{Net, Stop};
use nightrider_session::{GameEnd, MoveLimit, Recorder, Session};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::subject::owned;
use crate::opening::{Adviser, dice_seed, numbered_rng};

/// Material that lasts this many plies is not the middle of an exchange.
const SETTLED_PLIES: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Winner {
    First,
    Second,
    Draw,
    #[default]
    Unfinished,
}

/// What the pieces of one type did in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Activity {
    pub moves: u32,
    /// Drops, and changes into this type.
    pub arrivals: u32,
    pub captures: u32,
    pub promotions: u32,
}

/// By type, what the first player has gained on the second since the start. Types that are level are left out.
pub(super) type Imbalance = Vec<(usize, i16)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct GameLog {
    pub seed: u64,
    pub number: u64,
    pub winner: Winner,
    pub ending: String,
    /// The start position, where it is dealt at random.
    pub fen: Option<String>,
    /// In SAN, with spaces between.
    pub moves: String,
    /// The count of legal moves before each ply.
    pub choices: Vec<u32>,
    /// By type.
    pub activity: Vec<Activity>,
    /// The squares of the pieces that left their start.
    pub departures: Vec<usize>,
    /// How many moves ended on each square.
    pub landings: BTreeMap<usize, u32>,
    /// Each balance of material that settled.
    pub imbalances: Vec<Imbalance>,
}

impl GameLog {
    pub fn key(&self) -> (u64, u64) {
        (self.seed, self.number)
    }
}

/// Plays one numbered game. `None` if it was stopped.
pub(super) fn play(
    rules: &Rules,
    net: Option<&Net>,
    settings: &Settings,
    number: u64,
    stop: &Stop,
) -> Result<Option<GameLog>, TooComplex> {
    let mut rng = numbered_rng(settings.seed, number);
    let mut adviser = Adviser::new(rules, net, settings.nodes, rng.u64(..), stop);
    let notes = NoteTaker::new(rules.shuffled_start(&mut rng), settings.seed, number);
    let limit = MoveLimit { plies: settings.max_plies as usize, drawn: false };
    let mut session = Session::new(notes, dice_seed(settings.seed, number)).with_limit(limit);
    loop {
        if let Some(end) = session.end()? {
            return Ok(Some(session.into_recorder().finish(&end)));
        }
        let mv = if session.plies() < settings.opening_plies as usize {
            adviser.sound_move(session.position(), &mut rng)?
        } else {
            adviser.best_move(session.position())?
        };
        if stop.is_stopped() {
            return Ok(None);
        }
        session.play(mv);
    }
}

/// A game in progress, and the notes taken on it.
struct NoteTaker {
    position: Position,
    first: Side,
    log: GameLog,
    events: Vec<Event>,
    /// The pieces that still stand where they started.
    at_home: SquareSet,
    start_balance: Vec<i16>,
    imbalance: Imbalance,
    imbalance_age: u32,
}

/// By type, how many more pieces `side` has than its opponent.
fn balance(position: &Position, side: Side) -> Vec<i16> {
    let lead = |kind| owned(position, side, kind).wrapping_sub(owned(position, !side, kind)) as i16;
    position.rules().kinds().map(lead).collect()
}

impl NoteTaker {
    fn new(position: Position, seed: u64, number: u64) -> NoteTaker {
        let (rules, first) = (position.rules(), position.side());
        let log = GameLog {
            seed,
            number,
            fen: (rules.facts().shuffles).then(|| position.fen()),
            activity: vec![Activity::default(); rules.kinds().len()],
            ..GameLog::default()
        };
        NoteTaker {
            first,
            log,
            events: Vec::new(),
            at_home: position.occupied(),
            start_balance: balance(&position, first),
            imbalance: Vec::new(),
            imbalance_age: 0,
            position,
        }
    }

    fn note_material(&mut self) {
        let now = balance(&self.position, self.first);
        let gains = now.iter().zip(&self.start_balance).map(|(now, start)| now.wrapping_sub(*start));
        let imbalance: Imbalance = gains.enumerate().filter(|&(_, gain)| gain != 0).collect();
        if imbalance != self.imbalance {
            (self.imbalance, self.imbalance_age) = (imbalance, 0);
        }
        self.imbalance_age += 1;
        if self.imbalance_age == SETTLED_PLIES {
            self.log.imbalances.push(self.imbalance.clone());
        }
    }

    fn finish(mut self, end: &GameEnd) -> GameLog {
        self.log.ending = end.describe(self.position.rules());
        self.log.winner = match (end, end.winner()) {
            (GameEnd::MoveLimit(_), _) => Winner::Unfinished,
            (_, Some(side)) if side == self.first => Winner::First,
            (_, Some(_)) => Winner::Second,
            (_, None) => Winner::Draw,
        };
        self.log
    }
}

impl Recorder for NoteTaker {
    fn position(&self) -> &Position {
        &self.position
    }

    fn play(&mut self, mv: Move) {
        if !self.log.moves.is_empty() {
            self.log.moves.push(' ');
        }
        self.log.moves.push_str(&self.position.san(mv));
        if mv.rolled().is_some() {
            return self.position.play(mv);
        }
        self.log.choices.push(self.position.count_moves() as u32);
        if let Some(to) = mv.to() {
            *self.log.landings.entry(to.index()).or_default() += 1;
        }
        let actor = mv.from().and_then(|from| self.position.piece_at(from)).map(|piece| piece.kind());
        self.position.play_with_events(mv, &mut self.events);
        let activity = &mut self.log.activity;
        if let Some(kind) = actor {
            activity[kind.index()].moves += 1;
        }
        for &event in &self.events {
            match event {
                Event::Moved { from, .. } | Event::Pushed { from, .. } if self.at_home.contains(from) => {
                    self.at_home.remove(from);
                    self.log.departures.push(from.index());
                }
                Event::Captured { at, .. } => {
                    self.at_home.remove(at);
                    if let Some(kind) = actor.or(mv.dropped()) {
                        activity[kind.index()].captures += 1;
                    }
                }
                Event::Transformed { before, after, .. } if before.kind() != after.kind() => {
                    activity[before.kind().index()].promotions += 1;
                    activity[after.kind().index()].arrivals += 1;
                }
                Event::Dropped { piece, .. } => activity[piece.kind().index()].arrivals += 1,
                _ => {}
            }
        }
        self.note_material();
    }
}
