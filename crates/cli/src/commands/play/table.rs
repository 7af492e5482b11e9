//! A game between a person and the computer. Each action returns the text to show.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nightrider::definition::Captured;
use nightrider::notation::Spelled;
use nightrider::{Game, Piece, Record, Rules, Side};
use nightrider_draw::{distinct_pieces, piece_letters};
use nightrider_player::{Level, Limits, Player, SearchResult, Stop};
use nightrider_session::{GameEnd, Session};

use super::Seat;
use super::autosave::{Autosave, Sitting};
use super::saving::{self, Opened, OwnFile};
use crate::board;

pub struct Table {
    session: Session,
    /// The rules as the user named them. A stored game may be played by their earlier meaning.
    rules: Rules,
    /// `None` when people play both sides.
    computer: Option<Side>,
    player: Player,
    time: Duration,
    /// The search that Ctrl-C cuts short.
    search: Arc<Mutex<Stop>>,
    flipped: bool,
    /// The files of rules, which `save!` may not replace.
    inputs: Vec<PathBuf>,
    storage: Storage,
}

/// How a game stands to its files.
#[derive(Default)]
struct Storage {
    /// The text that a resumed game came with, until the game changes.
    original: Option<String>,
    /// Likewise its result, where the rules do not give that.
    recorded: Option<GameEnd>,
    own_files: Vec<OwnFile>,
    is_unsaved: bool,
    autosave: Option<Autosave>,
    has_autosave_failed: bool,
    /// How many records of a game in progress the autosave holds, and how that game is played.
    autosaved: Option<(usize, Option<Side>, Level)>,
}

impl Table {
    /// A table at which people play both sides, until [`Table::seat`] says otherwise.
    pub fn new(session: Session, player: Player, time: Duration, inputs: Vec<PathBuf>) -> Result<Table> {
        let search = Arc::<Mutex<Stop>>::default();
        if std::io::stdin().is_terminal() {
            let search = search.clone();
            ctrlc::set_handler(move || search.lock().iter().for_each(|search| search.stop()))?;
        }
        let (rules, storage) = (session.rules().clone(), Storage::default());
        Ok(Table { session, rules, computer: None, player, time, search, flipped: false, inputs, storage })
    }

    /// Seats the person. With `None` they take the side to move.
    pub fn seat(&mut self, seat: Option<Seat>) {
        self.computer = match seat {
            None => Some(!self.session.position().side()),
            Some(Seat::White) => Some(Side::Black),
            Some(Seat::Black) => Some(Side::White),
            Some(Seat::Both) => None,
        };
        self.flipped = self.computer == Some(Side::White);
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    fn side_name(&self, side: Side) -> &str {
        self.rules.side_name(side)
    }

    /// Whether a move can be made.
    pub fn is_running(&self) -> bool {
        self.session.end() == Ok(None)
    }

    fn ensure_running(&self) -> Result<()> {
        let end = self.session.end().context("The position cannot be judged")?;
        ensure!(end.is_none(), "The game is over: `undo`, `save FILE` or `quit`.");
        Ok(())
    }

    pub fn prompt(&self) -> String {
        let position = self.session.position();
        if self.is_running() {
            format!("{} {}> ", self.side_name(position.side()), position.number())
        } else {
            "> ".into()
        }
    }

    pub fn legal_moves(&self) -> Vec<Spelled> {
        if self.is_running() { self.session.position().spelled_moves() } else { Vec::new() }
    }

    pub fn list_moves(&self) -> String {
        let mut moves: Vec<_> = self.legal_moves().into_iter().map(|mv| mv.san).collect();
        moves.sort();
        moves.join(" ") + "\n"
    }

    pub fn list_pieces(&self) -> String {
        let rules = self.session.rules();
        let line = |piece: Piece| {
            let royal = if rules.facts().royals.contains(piece.kind()) { ", royal" } else { "" };
            format!("  {:3} {}{royal}\n", piece_letters(rules, piece), rules.piece_name(piece.kind()))
        };
        distinct_pieces(rules, Side::White).map(line).collect()
    }

    /// The board, with what each side has captured where no hand shows that.
    pub fn view(&self) -> String {
        let mut text = format!("\n{}", board::draw(self.session.position(), self.flipped));
        let is_kept = self.session.rules().facts().captured == Captured::Captor;
        for side in Side::BOTH.into_iter().filter(|_| !is_kept) {
            let mut pieces = self.game().captured_by(side);
            pieces.sort_by_key(|piece| piece.kind());
            let groups = pieces.chunk_by(|left, right| left.kind() == right.kind());
            let groups: Vec<_> = groups
                .map(|group| format!("{} {}", group.len(), self.session.rules().piece_name(group[0].kind())))
                .collect();
            if !groups.is_empty() {
                text += &format!("{} has captured: {}\n", self.side_name(side), groups.join(", "));
            }
        }
        if let Some(end) = self.session.settled() {
            text += &format!("{}.\n", end.describe(&self.rules));
        }
        if let Some(end) = &self.storage.recorded {
            text += &format!("{}. Playing on withdraws that result.\n", end.describe(&self.rules));
        }
        text
    }

    pub fn flip(&mut self) -> String {
        self.flipped = !self.flipped;
        self.view()
    }

    fn think(&mut self) -> Result<SearchResult> {
        self.player.prepare(self.session.rules());
        let stop = Stop::new();
        self.search.lock().iter_mut().for_each(|search| **search = stop.clone());
        Ok(self.player.search_with(self.session.position(), &Limits::time(self.time), &stop, |_| {})?)
    }

    /// Says what has been played and rolled, from this record on.
    fn narrate(&self, first: usize) -> String {
        let sentence = |Record { mv, side, san, .. }: &Record| match mv.rolled() {
            Some(face) => format!("{} rolls {face}.\n", self.side_name(*side)),
            None => format!("{} plays {san}\n", self.side_name(*side)),
        };
        self.game().records()[first..].iter().map(sentence).collect()
    }

    /// Lets the computer move until it is a person's turn, and tells of the game from the record `first` on.
    fn advance(&mut self, first: usize) -> Result<String> {
        while self.computer == Some(self.session.position().side())
            && self.storage.recorded.is_none()
            && self.is_running()
            && let Some(mv) = self.think()?.best
        {
            self.session.play(mv);
            self.note_change();
        }
        Ok(self.narrate(first) + &self.view())
    }

    /// Starts a game that has just been set up or loaded.
    pub fn begin(&mut self) -> Result<String> {
        let last_move = self.game().records().iter().rposition(|record| record.mv.rolled().is_none());
        self.advance(last_move.map_or(0, |index| index + 1))
    }

    pub fn play_text(&mut self, text: &str) -> Result<String> {
        self.ensure_running()?;
        let first = self.game().records().len();
        self.session.play_text(text)?;
        self.note_change();
        self.advance(first)
    }

    pub fn hint(&mut self) -> Result<String> {
        self.ensure_running()?;
        let level = std::mem::replace(&mut self.player.settings.level, Level::FULL);
        let found = self.think();
        // A weak level must not profit by what the hint has learned.
        self.player.new_game();
        self.player.settings.level = level;
        let SearchResult { best, score, .. } = found?;
        Ok(best.map_or(String::new(), |mv| format!("Try {} ({score}).\n", self.session.position().san(mv))))
    }

    /// Takes back a resignation, or else a person's last move and all that followed it.
    pub fn undo(&mut self) -> Result<String> {
        if self.session.reopen().is_none() {
            let person = self.computer.map(|side| !side);
            self.session.take_back(person).ok().context("You have no move to take back.")?;
        }
        self.note_change();
        Ok(self.view())
    }

    pub fn hand_over(&mut self) -> Result<String> {
        self.ensure_running()?;
        (self.computer, self.storage.recorded) = (Some(self.session.position().side()), None);
        self.advance(self.game().records().len())
    }

    pub fn set_level(&mut self, level: Level) -> String {
        self.player.settings.level = level;
        format!("The computer plays at level {level}.\n")
    }

    pub fn resign(&mut self) -> Result<String> {
        let side = self.session.position().side();
        self.session.resign(side)?;
        self.note_change();
        Ok(format!("{} resigns.\n", self.side_name(side)))
    }

    pub fn pgn(&self) -> Result<String> {
        if let Some(text) = &self.storage.original {
            return Ok(text.clone());
        }
        let computer = format!("nightrider:{}", self.player.settings.level);
        let name = |side| if self.computer == Some(side) { computer.as_str() } else { "?" };
        Ok(self.session.pgn(&[("White", name(Side::White)), ("Black", name(Side::Black))])?)
    }

    /// Puts the game on disk before anything is shown of the change. Play goes on even if that fails.
    fn note_change(&mut self) {
        (self.storage.original, self.storage.recorded, self.storage.is_unsaved) = (None, None, true);
        let written = self.write_autosave();
        if let (Err(error), false) = (&written, self.storage.has_autosave_failed) {
            _ = writeln!(std::io::stderr(), "An interruption would lose this game, so `save` it: {error:#}");
        }
        self.storage.has_autosave_failed = written.is_err();
    }

    fn write_autosave(&mut self) -> Result<()> {
        let (earlier, count) = (self.storage.autosaved.take(), self.game().records().len());
        let now = self.is_running().then_some((count, self.computer, self.player.settings.level));
        match (&self.storage.autosave, earlier) {
            (Some(autosave), Some((kept, computer, level)))
                if kept < count && now == Some((count, computer, level)) =>
            {
                autosave.add(&self.game().records()[kept..])?
            }
            _ => self.write_whole_autosave()?,
        }
        self.storage.autosaved = now;
        Ok(())
    }

    fn write_whole_autosave(&mut self) -> Result<()> {
        let sitting = Sitting {
            game: self.rules.name().into(),
            side: self.computer.map_or(Seat::Both, |side| [Seat::Black, Seat::White][side.index()]),
            level: self.player.settings.level.to_string(),
            seed: self.player.settings.seed,
            own_files: self.storage.own_files.clone(),
        };
        let pgn = self.pgn()?;
        let autosave = self.storage.autosave.take().map_or_else(Autosave::create, Ok)?;
        self.storage.autosave.insert(autosave).write(&sitting, &pgn)
    }

    /// The file from which the game can be resumed if it is left now.
    pub fn autosave_path(&self) -> Option<&Path> {
        self.storage.autosave.as_ref().filter(|_| !self.storage.has_autosave_failed).map(Autosave::path)
    }

    pub fn discard_autosave(&mut self) {
        self.storage.autosaved = None;
        self.storage.autosave.take().into_iter().for_each(Autosave::discard);
    }

    pub fn save(&mut self, path: &Path, force: bool) -> Result<String> {
        // The autosave is removed below, so the game must not be saved there.
        let protected = self.inputs.iter().cloned().chain(self.autosave_path().map(Into::into));
        let protected: Vec<_> = protected.collect();
        saving::save(path, &self.pgn()?, &mut self.storage.own_files, &protected, force)?;
        self.storage.is_unsaved = false;
        self.discard_autosave();
        Ok(format!("Saved to {}.\n", path.display()))
    }

    /// Puts the last game of a file on the table.
    pub fn resume(&mut self, path: &Path) -> Result<()> {
        let Opened { mut session, text, own_file } =
            saving::open(path, &self.rules, self.player.settings.seed)?;
        let (recorded, own_files) = (session.reopen(), own_file.into_iter().collect());
        self.discard_autosave();
        // A text that lacks the `*` that ends an unfinished game, as an autosave does, is written anew.
        let original = Some(text).filter(|text| recorded.is_some() || text.trim_end().ends_with('*'));
        self.storage = Storage { original, recorded, own_files, ..Storage::default() };
        self.session = session;
        self.player.new_game();
        Ok(())
    }

    /// Marks the game that was just resumed as an interrupted one, which is in no file of the user's yet.
    pub fn adopt(&mut self, autosave: Autosave, own_files: Vec<OwnFile>) {
        (self.storage.autosave, self.storage.own_files) = (Some(autosave), own_files);
        self.storage.is_unsaved = true;
    }

    /// The person takes the side to move.
    pub fn load(&mut self, path: &Path) -> Result<String> {
        let left = self.unsaved()?;
        self.resume(path)?;
        self.seat(self.computer.is_none().then_some(Seat::Both));
        Ok(left + &self.begin()?)
    }

    /// The game as PGN if it is in no file, so that leaving it loses nothing.
    pub fn unsaved(&self) -> Result<String> {
        let is_worth_keeping = self.storage.is_unsaved && !self.game().records().is_empty();
        Ok(if is_worth_keeping {
            format!("\nThis game was not saved:\n\n{}", self.pgn()?)
        } else {
            String::new()
        })
    }
}
