//! How a run of learning stands, in figures and in words.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use nightrider_player::Net;
use serde_json::{Value, json};

use crate::referee::estimate::rounded;
use crate::referee::{Estimate, Tally};

/// A match of the weights of some moment against the net that the run began with.
#[derive(Clone, Debug)]
pub struct Trial {
    pub ended: Duration,
    pub tally: Tally,
}

#[derive(Clone, Debug)]
pub struct Progress {
    pub elapsed: Duration,
    /// Of self-play.
    pub games: u64,
    /// The net that the run would hand back now.
    pub net: Net,
    pub trials: Vec<Trial>,
    /// Which of the trials the weights that now play have won.
    pub won: Option<usize>,
    /// The game whose net it began from, if that was another.
    pub from: Option<String>,
    /// The files that have the net.
    pub files: Vec<PathBuf>,
    /// Whether the game plays with it from now on.
    pub is_kept: bool,
}

fn minutes(time: Duration) -> f64 {
    rounded(time.as_secs_f64() / 60.0)
}

impl Trial {
    /// Where one side took every point, the figure is that for one more game, which it draws.
    pub fn elo(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.tally.elo()?;
        let most = (400.0 * (2.0 * self.tally.games() as f64 + 1.0).log10()).round();
        Some(Estimate { value: if value.is_finite() { value } else { most.copysign(value) }, low, high })
    }

    fn json(&self) -> Value {
        let Tally { wins, draws, losses, .. } = self.tally;
        json!({ "minutes": minutes(self.ended), "wins": wins, "draws": draws, "losses": losses, "elo": self.elo() })
    }
}

fn gain(Estimate { value, low, high }: Estimate) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{value:+} Elo ({low:+} to {high:+})"),
        (true, false) => format!("at least {low:+} Elo"),
        (false, _) => format!("at most {high:+} Elo"),
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Tally { wins, draws, losses, .. }, seconds) = (&self.tally, self.ended.as_secs());
        write!(f, "Trial at {}:{:02}: ", seconds / 60, seconds % 60)?;
        match self.elo() {
            Some(elo) => write!(f, "won {wins}, drew {draws}, lost {losses}: {}", gain(elo)),
            None => write!(f, "too short for one game"),
        }
    }
}

impl Progress {
    /// In Elo, over the net that the run began with. `None` if that still plays.
    pub fn gain(&self) -> Option<Estimate> {
        self.trials[self.won?].elo()
    }

    pub fn json(&self) -> Value {
        json!({
            "game": self.net.game,
            "minutes": minutes(self.elapsed),
            "games": self.games,
            "from": self.from,
            "gain": self.gain(),
            "trials": self.trials.iter().map(Trial::json).collect::<Value>(),
            "has_draft": self.net.draft.is_some(),
            "files": self.files.iter().map(|path| path.to_string_lossy()).collect::<Value>(),
            "kept": self.is_kept,
        })
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = &self.net.game;
        write!(f, "Learned {game} for {:.1} minutes, in {} games", minutes(self.elapsed), self.games)?;
        self.from.iter().try_for_each(|from| write!(f, ", from the net of {from}"))?;
        match self.gain() {
            Some(elo) => writeln!(f, ".\nThe gain is {}, at 95% confidence.", gain(elo))?,
            None => writeln!(f, ".\nNo trial has shown a gain, so the net plays as it did before.")?,
        }
        if self.net.draft.is_some() {
            writeln!(f, "The latest weights are unproven, and the same command goes on from them.")?;
        }
        self.files.iter().try_for_each(|path| writeln!(f, "Saved {}", path.display()))?;
        if self.is_kept {
            Ok(())
        } else {
            writeln!(
                f,
                "It is used only where it is named, since it has not had to beat the net that {game} has."
            )
        }
    }
}
