//! What both protocols need: the games, the options, the position, and a search in the background.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use nightrider::{Position, Rules, Setup, TooComplex, catalog};
use nightrider_import::Library;
use nightrider_lab::nets::Choice;
use nightrider_player::{Level, Limits, Player, SearchResult, Settings, Stop};

use super::Message;
use crate::args::RulesArgs;

pub const NAME: &str = concat!("Nightrider ", env!("CARGO_PKG_VERSION"));

/// An option that is a whole number.
pub struct Spin {
    pub name: &'static str,
    pub default: i64,
    pub min: i64,
    pub max: i64,
    set: fn(&mut Engine, i64),
}

pub const SPINS: [Spin; 6] = [
    Spin {
        name: "Threads",
        default: 1,
        min: 1,
        max: Settings::MAX_THREADS as i64,
        set: |engine, value| engine.settings.threads = value as usize,
    },
    Spin {
        name: "Hash",
        default: 16,
        min: 1,
        max: Settings::MAX_HASH_MB as i64,
        set: |engine, value| engine.settings.hash_mb = value as usize,
    },
    Spin {
        name: "MultiPV",
        default: 1,
        min: 1,
        max: 500,
        set: |engine, value| engine.settings.multi_pv = value as usize,
    },
    Spin {
        name: "Skill Level",
        default: 20,
        min: -20,
        max: 20,
        set: |engine, value| {
            engine.settings.level = Level::new(1 + (value.max(0) * 9 / 20) as u8).unwrap_or_default()
        },
    },
    Spin {
        name: "Move Overhead",
        default: 0,
        min: 0,
        max: 5000,
        set: |engine, value| engine.overhead = Duration::from_millis(value as u64),
    },
    Spin {
        name: "Seed",
        default: 0,
        min: 0,
        max: i32::MAX as i64,
        set: |engine, value| engine.settings.seed = value as u64,
    },
];

struct Job {
    id: u64,
    stop: Stop,
    position: Position,
    thread: JoinHandle<(Player, Result<SearchResult, TooComplex>)>,
}

pub struct Engine {
    /// An error stays until the GUI mends it, so that no search runs on a game or position that was not meant.
    pub rules: Result<Rules, String>,
    pub position: Result<Position, String>,
    pub chess960: bool,
    variant: String,
    /// The files from the command line, which `VariantPath` adds to.
    rule_files: Vec<PathBuf>,
    library: Library,
    settings: Settings,
    /// The option `EvalFile`.
    net: Choice,
    /// The game that the player has been given its net for.
    equipped: Option<Rules>,
    overhead: Duration,
    /// `None` while a search has it.
    player: Option<Player>,
    job: Option<Job>,
    searches: u64,
    sender: Sender<Message>,
}

impl Engine {
    pub fn new(rule_files: &[PathBuf], sender: Sender<Message>) -> anyhow::Result<Engine> {
        let mut engine = Engine {
            rules: Err(String::new()),
            position: Err(String::new()),
            chess960: false,
            variant: String::new(),
            rule_files: rule_files.into(),
            library: RulesArgs { rules: rule_files.into() }.library()?,
            settings: Settings::default(),
            net: Choice::Auto,
            equipped: None,
            overhead: Duration::ZERO,
            player: None,
            job: None,
            searches: 0,
            sender,
        };
        engine.select("chess").map_err(anyhow::Error::msg)?;
        Ok(engine)
    }

    /// The user's games, and then the catalogue's.
    pub fn variants(&self) -> Vec<String> {
        let mut names = self.library.names();
        let built_in: Vec<_> = catalog::names().into_iter().filter(|name| !names.contains(name)).collect();
        names.extend(built_in);
        names
    }

    pub fn is_users_game(&self, name: &str) -> bool {
        self.library.names().iter().any(|added| added.eq_ignore_ascii_case(name))
    }

    /// Chooses a game, and sets up its start.
    pub fn select(&mut self, name: &str) -> Result<(), String> {
        if name != self.variant || self.rules.is_err() {
            self.variant = name.into();
            self.rules = self.library.load(name).map_err(|error| error.to_string());
        }
        self.set_position(None)
    }

    /// Sets up a FEN, or else the start.
    pub fn set_position(&mut self, fen: Option<&str>) -> Result<(), String> {
        self.position = self.rules.clone().and_then(|rules| match fen {
            Some(fen) => rules.parse_fen(fen, self.chess960).map_err(|error| format!("bad FEN: {error}")),
            None if self.chess960 => rules
                .position(&Setup { chess960: true, ..rules.start().setup() })
                .map_err(|error| error.to_string()),
            None => Ok(rules.start()),
        });
        self.position.as_ref().map(|_| ()).map_err(String::clone)
    }

    /// Sets an option that both protocols have.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case("VariantPath") {
            let paths =
                std::env::split_paths(value).filter(|path| !matches!(path.to_str(), Some("" | "<empty>")));
            let rules = self.rule_files.iter().cloned().chain(paths).collect();
            self.library = RulesArgs { rules }.library().map_err(|error| format!("{error:#}"))?;
            let variant = std::mem::take(&mut self.variant);
            return self.select(&variant);
        }
        if name.eq_ignore_ascii_case("EvalFile") {
            let text = if matches!(value, "" | "<empty>") { "auto" } else { value };
            (self.net, self.equipped) = (OsStr::new(text).into(), None);
            return Ok(());
        }
        let spin = SPINS.iter().find(|spin| spin.name.eq_ignore_ascii_case(name));
        let Spin { name, min, max, set, .. } = spin.ok_or_else(|| format!("there is no option `{name}`"))?;
        let number = value.parse().ok().filter(|number| (*min..=*max).contains(number));
        set(
            self,
            number.ok_or_else(|| format!("{name} must be a number from {min} to {max}, not `{value}`"))?,
        );
        Ok(())
    }

    /// The net is read only now, since a GUI may name it before its game.
    fn take_player(&mut self, rules: &Rules) -> Result<Player, String> {
        let player = self.player.get_or_insert_with(|| Player::new(self.settings, Instant::now));
        player.settings = self.settings;
        if !self.equipped.as_ref().is_some_and(|equipped| equipped.is_same(rules)) {
            let net = self.net.load(rules).map_err(|error| error.to_string())?;
            player.set_net(rules, net.as_ref()).map_err(|error| error.to_string())?;
            self.equipped = Some(rules.clone());
        }
        Ok(self.player.take().expect("it has just been made"))
    }

    /// Does the slow part of starting a search ahead of time, unless one is running. A search reports what fails.
    pub fn prepare(&mut self) {
        if let (None, Ok(rules)) = (&self.job, self.rules.clone())
            && let Ok(mut player) = self.take_player(&rules)
        {
            player.prepare(&rules);
            self.player = Some(player);
        }
    }

    pub fn new_game(&mut self) {
        self.player.iter_mut().for_each(Player::new_game);
    }

    /// Starts a search of the position. Any earlier one must have been ended.
    pub fn start(&mut self, mut limits: Limits, stop: Stop) -> Result<(), String> {
        let position = self.position.clone()?;
        if let Some(clock) = &mut limits.clock {
            clock.remaining = clock.remaining.saturating_sub(self.overhead);
            clock.increment = clock.increment.saturating_sub(self.overhead);
        }
        self.searches += 1;
        let (id, sender, mut player) =
            (self.searches, self.sender.clone(), self.take_player(position.rules())?);
        let (root, signal) = (position.clone(), stop.clone());
        let thread = std::thread::spawn(move || {
            let result = player.search_with(&root, &limits, &signal, |result| {
                sender.send(Message::Progress(id, result.clone())).ok();
            });
            sender.send(Message::Finished(id)).ok();
            (player, result)
        });
        self.job = Some(Job { id, stop, position, thread });
        Ok(())
    }

    pub fn is_running(&self, id: u64) -> bool {
        self.job.as_ref().is_some_and(|job| job.id == id)
    }

    /// The position being searched.
    pub fn root(&self) -> Option<&Position> {
        self.job.as_ref().map(|job| &job.position)
    }

    pub fn interrupt(&self) {
        self.job.iter().for_each(|job| job.stop.stop());
    }

    pub fn ponder_hit(&self) {
        self.job.iter().for_each(|job| job.stop.ponder_hit());
    }

    /// Ends the search, if there is one, and returns its position and result.
    pub fn end_search(&mut self) -> Option<(Position, Result<SearchResult, TooComplex>)> {
        self.interrupt();
        self.await_search()
    }

    /// Likewise, but lets it end by itself.
    pub fn await_search(&mut self) -> Option<(Position, Result<SearchResult, TooComplex>)> {
        let job = self.job.take()?;
        let (player, result) = job.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.player = Some(player);
        Some((job.position, result))
    }
}
