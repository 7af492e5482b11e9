//! The score of a match.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use nightrider_session::GameEnd;
use serde_json::{Value, json};

use super::estimate::rounded;
use super::{Estimate, Evidence, Fault, MatchGame};

/// The time and work of one contender.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub name: String,
    pub moves: u64,
    pub time: Duration,
    /// The moves that overran the clock, but not its grace.
    pub late_moves: u64,
    /// The legal moves that it refused, after which it was given the position.
    pub disputes: u64,
    pub nodes: u64,
    /// The time in which those nodes were searched.
    pub searched: Duration,
}

impl Effort {
    pub(super) fn add_move(&mut self, time: Duration, is_late: bool, work: Option<(u64, Duration)>) {
        let (nodes, searched) = work.unwrap_or_default();
        self.add(&Effort {
            moves: 1,
            time,
            late_moves: is_late.into(),
            nodes,
            searched,
            ..Effort::default()
        });
    }

    fn add(&mut self, other: &Effort) {
        self.moves += other.moves;
        self.time += other.time;
        self.late_moves += other.late_moves;
        self.disputes += other.disputes;
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.searched += other.searched;
    }

    pub fn mean_ms(&self) -> f64 {
        rounded(self.time.as_secs_f64() * 1000.0 / self.moves.max(1) as f64)
    }

    /// `None` for a player that reports no nodes.
    pub fn nodes_per_second(&self) -> Option<u64> {
        (self.nodes > 0).then(|| (self.nodes as f64 / self.searched.as_secs_f64()) as u64)
    }

    fn json(&self) -> Value {
        json!({
            "name": self.name,
            "moves": self.moves,
            "mean_ms": self.mean_ms(),
            "nodes_per_second": self.nodes_per_second(),
            "late_moves": self.late_moves,
            "disputes": self.disputes,
        })
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {:.1} ms a move", self.name, self.mean_ms())?;
        if let Some(rate) = self.nodes_per_second() {
            write!(f, ", {:.0}k nodes a second", rate as f64 / 1000.0)?;
        }
        let counts = [("moves made in the grace", self.late_moves), ("legal moves disputed", self.disputes)];
        counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .try_for_each(|(what, count)| write!(f, "; {what}: {count}"))
    }
}

/// The games so far, from the first contender's side. Forfeits are counted apart from wins and losses, but
/// weigh as those do in the score.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The game's number, the contender at fault (0 or 1) and the cause.
    pub forfeits: Vec<(u64, usize, Fault)>,
    /// The draws that came from the ply limit.
    pub unfinished: usize,
    pub efforts: [Effort; 2],
    /// The openings in whose two games the first contender took 0 to 4 half points.
    pub pairs: [u64; 5],
    /// By opening, its half points in a game whose twin has not ended.
    unpaired: BTreeMap<u64, usize>,
    /// How the match's sequential test stands.
    pub evidence: Option<Evidence>,
}

impl Tally {
    pub(super) fn add(&mut self, played: &MatchGame) {
        match (&played.forfeit, played.end.winner()) {
            (Some((side, cause)), _) => {
                self.forfeits.push((played.number, played.contender(*side), cause.clone()));
            }
            (_, Some(winner)) if winner == played.first => self.wins += 1,
            (_, Some(_)) => self.losses += 1,
            (_, None) => self.draws += 1,
        }
        let halves = played.end.winner().map_or(1, |winner| 2 * usize::from(winner == played.first));
        let opening = played.number.div_ceil(2);
        match self.unpaired.remove(&opening) {
            Some(twin) => self.pairs[twin + halves] += 1,
            None => _ = self.unpaired.insert(opening, halves),
        }
        self.unfinished += usize::from(matches!(played.end, GameEnd::MoveLimit(_)));
        for (total, effort) in self.efforts.iter_mut().zip(&played.efforts) {
            total.name.clone_from(&effort.name);
            total.add(effort);
        }
    }

    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses + self.forfeits.len()
    }

    /// Whether the sequential test has passed, once that is known.
    pub fn verdict(&self) -> Option<bool> {
        self.evidence?.verdict()
    }

    /// The points a game, where a forfeit loses. `None` before the first game.
    pub fn score(&self) -> Option<Estimate> {
        let forfeits_by =
            |contender| self.forfeits.iter().filter(|&&(_, at_fault, _)| at_fault == contender).count();
        Estimate::score(self.wins + forfeits_by(1), self.draws, self.losses + forfeits_by(0))
    }

    /// The difference in rating that the score shows. It is infinite where one side took every point.
    pub fn elo(&self) -> Option<Estimate> {
        let elo = |score: f64| (400.0 * (score / (1.0 - score)).log10()).round() + 0.0;
        self.score().map(|score| Estimate {
            value: elo(score.value),
            low: elo(score.low),
            high: elo(score.high),
        })
    }

    pub fn json(&self) -> Value {
        let cause = |(game, contender, cause): &(u64, usize, Fault)| {
            let player = ["first", "second"][*contender];
            json!({ "game": game, "player": player, "cause": cause.to_string() })
        };
        json!({
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "forfeits": self.forfeits.len(),
            "games": self.games(),
            "unfinished": self.unfinished,
            "score": self.score(),
            "elo": self.elo(),
            "sequential": self.evidence.map(Evidence::json),
            "first": self.efforts[0].json(),
            "second": self.efforts[1].json(),
            "forfeit_causes": self.forfeits.iter().map(cause).collect::<Value>(),
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Tally { wins, draws, losses, forfeits, unfinished, efforts: [first, second], .. } = self;
        write!(f, "{} against {}: won {wins}, drew {draws}", first.name, second.name)?;
        if *unfinished > 0 {
            write!(f, " ({unfinished} at the ply limit)")?;
        }
        writeln!(f, ", lost {losses}; forfeits: {}", forfeits.len())?;
        if let Some((score, Estimate { value, low, high })) = self.score().zip(self.elo()) {
            write!(f, "Score {}", score.percent())?;
            if value.is_finite() {
                write!(f, ", Elo {value:+} ({low:+} to {high:+})")?;
            }
            writeln!(f, ", at 95% confidence")?;
        }
        self.evidence.iter().try_for_each(|evidence| writeln!(f, "{evidence}"))?;
        writeln!(f, "{first}\n{second}")?;
        forfeits.iter().try_for_each(|(game, contender, cause)| {
            writeln!(f, "Game {game} is forfeit: {} {cause}", self.efforts[*contender].name)
        })
    }
}
