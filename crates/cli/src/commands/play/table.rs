//! A game between a person and the computer. Each action returns the text to show.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use nightrider::definition::Captured;
use nightrider::notation::Spelled;
use nightrider::{Game, Move, Piece, Record, Rng, Side};
use nightrider_draw::{distinct_pieces, piece_letters};
use nightrider_player::{Level, Limits, Player, SearchResult, Stop};
use nightrider_session::typed;

use super::saving;
use crate::board;

pub struct Table {
    game: Game,
    /// `None` when people play both sides.
    computer: Option<Side>,
    player: Player,
    time: Duration,
    /// The search that Ctrl-C cuts short.
    search: Arc<Mutex<Stop>>,
    flipped: bool,
    resigned: Option<Side>,
    /// The file that holds this game, which `save` may replace.
    own_file: Option<PathBuf>,
    is_saved: bool,
}

impl Table {
    pub fn new(
        game: Game,
        own_file: Option<PathBuf>,
        computer: Option<Side>,
        player: Player,
        time: Duration,
    ) -> Result<Table> {
        let search = Arc::<Mutex<Stop>>::default();
        if std::io::stdin().is_terminal() {
            let search = search.clone();
            ctrlc::set_handler(move || search.lock().iter().for_each(|search| search.stop()))?;
        }
        let flipped = computer == Some(Side::White);
        Ok(Table { game, computer, player, time, search, flipped, resigned: None, own_file, is_saved: true })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn side_name(&self, side: Side) -> &str {
        self.game.rules().definition().look.sides.of(side)
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.result().is_some()
    }

    fn ensure_running(&self) -> Result<()> {
        ensure!(!self.is_over(), "The game is over: `undo`, `save FILE` or `quit`.");
        Ok(())
    }

    pub fn prompt(&self) -> String {
        let position = self.game.position();
        if self.is_over() {
            "> ".into()
        } else {
            format!("{} {}> ", self.side_name(position.side()), position.number())
        }
    }

    pub fn legal_moves(&self) -> Vec<Spelled> {
        if self.is_over() { Vec::new() } else { self.game.position().spelled_moves() }
    }

    pub fn list_moves(&self) -> String {
        let mut moves: Vec<_> = self.legal_moves().into_iter().map(|mv| mv.san).collect();
        moves.sort();
        moves.join(" ") + "\n"
    }

    pub fn list_pieces(&self) -> String {
        let rules = self.game.rules();
        let line = |piece: Piece| {
            let royal = if rules.piece(piece.kind()).royal { ", royal" } else { "" };
            format!("  {:3} {}{royal}\n", piece_letters(rules, piece), rules.piece_name(piece.kind()))
        };
        distinct_pieces(rules, Side::White).map(line).collect()
    }

    /// The board, with what each side has captured where no hand shows that.
    pub fn view(&self) -> String {
        let mut text = format!("\n{}", board::draw(self.game.position(), self.flipped));
        let is_kept = self.game.rules().definition().hands.captured == Captured::Captor;
        for side in Side::BOTH.into_iter().filter(|_| !is_kept) {
            let mut pieces = self.game.captured_by(side);
            pieces.sort_by_key(|piece| piece.kind());
            let groups = pieces.chunk_by(|left, right| left.kind() == right.kind());
            let groups: Vec<_> = groups
                .map(|group| format!("{} {}", group.len(), self.game.rules().piece_name(group[0].kind())))
                .collect();
            if !groups.is_empty() {
                text += &format!("{} has captured: {}\n", self.side_name(side), groups.join(", "));
            }
        }
        text + &self
            .resigned
            .map_or(String::new(), |side| format!("{} has resigned.\n", self.side_name(side)))
    }

    pub fn flip(&mut self) -> String {
        self.flipped = !self.flipped;
        self.view()
    }

    fn think(&mut self) -> Result<SearchResult, nightrider::TooComplex> {
        self.player.prepare(self.game.rules());
        let stop = Stop::new();
        self.search.lock().iter_mut().for_each(|search| **search = stop.clone());
        self.player.search_with(self.game.position(), &Limits::time(self.time), &stop, |_| {})
    }

    fn play(&mut self, mv: Move) -> String {
        self.is_saved = false;
        let Record { side, san, .. } = self.game.play(mv).clone();
        match mv.rolled() {
            Some(face) => format!("{} rolls {face}.\n", self.side_name(side)),
            None => format!("{} plays {san}\n", self.side_name(side)),
        }
    }

    /// Rolls the die and lets the computer move until it is a person's turn.
    pub fn advance(&mut self) -> String {
        let mut text = String::new();
        while !self.is_over() {
            let position = self.game.position();
            let mv = if position.awaits_roll() {
                // The roll follows from its place in the game, so that `undo` gives no second try.
                let mut dice = Rng::with_seed(self.player.settings.seed);
                (0..self.game.records().len()).for_each(|_| _ = dice.u64(..));
                position.random_move(&mut dice.fork())
            } else if self.computer == Some(position.side()) {
                self.think().ok().and_then(|found| found.best)
            } else {
                None
            };
            let Some(mv) = mv else { break };
            text += &self.play(mv);
        }
        text + &self.view()
    }

    pub fn play_text(&mut self, text: &str) -> Result<String> {
        self.ensure_running()?;
        let mv = typed::parse_move(self.game.position(), text)?;
        Ok(self.play(mv) + &self.advance())
    }

    pub fn hint(&mut self) -> Result<String> {
        self.ensure_running()?;
        let level = std::mem::replace(&mut self.player.settings.level, Level::FULL);
        let found = self.think();
        // A weak level must not profit by what the hint has learned.
        self.player.new_game();
        self.player.settings.level = level;
        let SearchResult { best, score, .. } = found?;
        Ok(best.map_or(String::new(), |mv| format!("Try {} ({score}).\n", self.game.position().san(mv))))
    }

    /// Takes back a resignation, or else a person's last move and all that followed it.
    pub fn undo(&mut self) -> Result<String> {
        if self.resigned.take().is_none() {
            let is_own = |record: &Record| record.mv.rolled().is_none() && Some(record.side) != self.computer;
            let Some(last) = self.game.records().iter().rposition(is_own) else {
                bail!("You have no move to take back.")
            };
            (last..self.game.records().len()).for_each(|_| _ = self.game.undo());
        }
        self.is_saved = false;
        Ok(self.view())
    }

    pub fn hand_over(&mut self) -> Result<String> {
        self.ensure_running()?;
        self.computer = Some(self.game.position().side());
        Ok(self.advance())
    }

    pub fn set_level(&mut self, level: Level) -> String {
        self.player.settings.level = level;
        format!("The computer plays at level {level}.\n")
    }

    pub fn resign(&mut self) -> Result<String> {
        self.ensure_running()?;
        let side = self.game.position().side();
        (self.resigned, self.is_saved) = (Some(side), false);
        Ok(format!("{} resigns.\n", self.side_name(side)))
    }

    pub fn pgn(&self) -> String {
        let computer = format!("nightrider:{}", self.player.settings.level);
        let name = |side| if self.computer == Some(side) { computer.as_str() } else { "?" };
        let mut tags = vec![("White", name(Side::White)), ("Black", name(Side::Black))];
        tags.extend(self.resigned.map(|side| ("Result", ["0-1", "1-0"][side.index()])));
        self.game.to_pgn(&tags)
    }

    pub fn save(&mut self, path: &Path, replace: bool) -> Result<String> {
        saving::write(path, &self.pgn(), replace || self.own_file.as_deref() == Some(path))?;
        (self.own_file, self.is_saved) = (Some(path.into()), true);
        Ok(format!("Saved to {}.\n", path.display()))
    }

    /// The person takes the side to move.
    pub fn load(&mut self, path: &Path) -> Result<String> {
        let left = self.unsaved();
        (self.game, self.own_file) = saving::read(path, self.game.rules())?;
        self.computer = self.computer.map(|_| !self.game.position().side());
        (self.flipped, self.resigned, self.is_saved) = (self.computer == Some(Side::White), None, true);
        self.player.new_game();
        Ok(left + &self.advance())
    }

    /// The game as PGN if it is in no file, so that leaving it loses nothing.
    pub fn unsaved(&self) -> String {
        if self.is_saved || self.game.records().is_empty() {
            String::new()
        } else {
            format!("\nThis game was not saved:\n\n{}", self.pgn())
        }
    }
}
