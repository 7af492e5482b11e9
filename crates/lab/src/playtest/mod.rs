//! Self-play, and a report on what it shows about a game's design.
//!
//! A game of a run depends only on the rules, the net, the [`Settings`] and its number: searches are limited by nodes, not
//! time. So a run can be cut into [`Shard`]s in any way, and they merge into the same [`Report`].

mod charts;
mod findings;
mod html;
mod proof;
mod report;
mod selfplay;
mod subject;
mod text;
mod values;

use std::ops::Range;

use nightrider::{Rules, TooComplex};
use nightrider_player::{Net, NetError, Stop};
use serde::{Deserialize, Serialize};

use crate::pool;
pub use crate::referee::Estimate;
pub use proof::{ForcedWin, Proof};
pub use report::{Band, Branching, Ending, Length, PieceReport, Report, Results, ShortWin};
use selfplay::GameLog;
use subject::Subject;

/// What decides the games of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub seed: u64,
    /// The nodes that are searched for a move.
    pub nodes: u64,
    /// The plies that are chosen at random among sound moves, so that the games differ.
    pub opening_plies: u32,
    /// A game that lasts this long is left unfinished.
    pub max_plies: u32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { seed: 1, nodes: 5_000, opening_plies: 8, max_plies: 1_000 }
    }
}

/// The games of a run, unless the user asks for another number.
pub const DEFAULT_GAMES: u64 = 200;

/// Why shards cannot be played, merged or reported on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the game cannot be played out: {0}")]
    TooComplex(#[from] TooComplex),
    #[error("the game is over in its start position")]
    OverAtStart,
    #[error("no game was finished")]
    NoGames,
    #[error("the shards do not belong together: they differ in {0}")]
    Mismatch(String),
    #[error("the net cannot be used: {0}")]
    Net(#[from] NetError),
}

/// The version of the layout of a shard. Those that have none are of format 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Format(u32);

impl Format {
    const LATEST: Format = Format(2);
}

impl Default for Format {
    fn default() -> Format {
        Format(1)
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Format, String> {
        let Format(latest) = Format::LATEST;
        let refusal =
            || format!("the shard has format {number}, and this release reads formats 1 to {latest}");
        (1..=latest).contains(&number).then_some(Format(number)).ok_or_else(refusal)
    }
}

/// Finished games of one run or several: a value to save, send and merge. It needs no rules to be reported on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shard {
    /// It is written first, so that a later format is refused by its number rather than by a new field.
    #[serde(default)]
    format: Format,

    /// The version that played, since another may choose other moves.
    version: String,
    /// A hash of the net that played, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    net: Option<String>,
    subject: Subject,
    settings: Settings,
    proof: Option<Proof>,
    /// In order of seed and number, each once.
    games: Vec<GameLog>,
}

impl Shard {
    /// Plays the games with these numbers, and calls `progress` on this thread with the count finished so far.
    /// After a stop, the shard has the games that were finished. The shard that has game 0 also looks for a
    /// forced win.
    pub fn play(
        rules: &Rules,
        net: Option<&Net>,
        settings: &Settings,
        numbers: Range<u64>,
        threads: usize,
        stop: &Stop,
        mut progress: impl FnMut(usize),
    ) -> Result<Shard, Error> {
        net.map_or(Ok(()), |net| net.check(rules))?;
        let start = rules.start();
        if start.verdict()?.outcome().is_some() {
            return Err(Error::OverAtStart);
        }
        let mut shard = Shard {
            format: Format::LATEST,
            version: env!("CARGO_PKG_VERSION").into(),
            net: net.filter(|net| net.proven.is_some()).map(|net| {
                subject::fingerprint(Net { proven: net.proven.clone(), ..Net::blank(rules) }.to_bytes())
            }),
            subject: Subject::of(rules),
            settings: *settings,
            proof: numbers.contains(&0).then(|| proof::search(&start, settings.nodes, stop)).flatten(),
            games: Vec::new(),
        };
        let worker = |number| selfplay::play(rules, net, settings, number, stop).transpose();
        let threads = threads.max(1).min(numbers.size_hint().0);
        pool::share(numbers, std::iter::repeat_n(worker, threads), |game| {
            shard.games.push(game?);
            progress(shard.games.len());
            Ok::<_, Error>(())
        })?;
        shard.games.sort_by_key(GameLog::key);
        Ok(shard)
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Whether it was played by exactly these rules.
    pub fn is_of(&self, rules: &Rules) -> bool {
        self.subject == Subject::of(rules)
    }

    /// Adds another shard's games. The seeds may differ, and a game that both have counts once.
    pub fn merge(&mut self, other: Shard) -> Result<(), Error> {
        self.differences(&other).map_or(Ok(()), |difference| Err(Error::Mismatch(difference)))?;
        self.settings.seed = self.settings.seed.min(other.settings.seed);
        // A proof of format 1 may be wrong where the result depends on the path, so a later one replaces it.
        if other.proof.is_some() && (self.proof.is_none() || other.format > self.format) {
            (self.proof, self.format) = (other.proof, other.format);
        }
        self.games.extend(other.games);
        self.games.sort_by_key(GameLog::key);
        self.games.dedup_by_key(|game| game.key());
        Ok(())
    }

    fn differences(&self, other: &Shard) -> Option<String> {
        let facts = |shard: &Shard| {
            [
                ("the game", shard.subject.name.clone()),
                ("the version of nightrider", shard.version.clone()),
                ("the rules", shard.subject.fingerprint.clone()),
                ("the net", shard.net.clone().unwrap_or_else(|| "none".into())),
                ("the nodes a move", shard.settings.nodes.to_string()),
                ("the opening plies", shard.settings.opening_plies.to_string()),
                ("the ply limit", shard.settings.max_plies.to_string()),
            ]
        };
        let mut pairs = facts(self).into_iter().zip(facts(other));
        let ((what, ours), (_, theirs)) = pairs.find(|(ours, theirs)| ours != theirs)?;
        Some(format!("{what} ({ours} and {theirs})"))
    }

    /// What the games show.
    pub fn report(&self) -> Result<Report, Error> {
        Report::of(self).ok_or(Error::NoGames)
    }
}
