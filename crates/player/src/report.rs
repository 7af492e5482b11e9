//! What a search finds.

use std::fmt;
use std::time::Duration;

use nightrider::{Move, Position};

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn, or of whatever comes nearest to one in the game.
    Centipawns(i32),
    /// A forced win in this many plies.
    Win(u32),
    /// A forced loss in this many plies.
    Loss(u32),
}

impl Score {
    /// What a win on the spot counts as in [`Score::centipawns`].
    pub const WIN: i32 = 100_000;

    /// One number that orders all scores.
    pub fn centipawns(self) -> i32 {
        match self {
            Score::Centipawns(value) => value,
            Score::Win(plies) => Score::WIN - plies as i32,
            Score::Loss(plies) => plies as i32 - Score::WIN,
        }
    }

    /// The moves until a forced end, negative for a loss.
    pub fn mate(self) -> Option<i32> {
        match self {
            Score::Centipawns(_) => None,
            Score::Win(plies) => Some(plies.div_ceil(2) as i32),
            Score::Loss(plies) => Some(-(plies.div_ceil(2) as i32)),
        }
    }
}

impl Default for Score {
    fn default() -> Score {
        Score::Centipawns(0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.mate()) {
            (Score::Win(_), Some(moves)) => write!(f, "win in {moves}"),
            (_, Some(moves)) => write!(f, "loss in {}", -moves),
            _ => write!(f, "{:+.2}", f64::from(self.centipawns()) / 100.0),
        }
    }
}

/// A move, the play that is expected to follow it, and its score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    pub pv: Vec<Move>,
}

/// The state of a search, when it ends or on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchResult {
    /// The move to play, or a fair roll where the die is to be rolled. `None` only if no move is legal.
    pub best: Option<Move>,
    pub score: Score,
    /// The expected play, which begins with `best`.
    pub pv: Vec<Move>,
    /// The best lines in order, as many as `multi_pv` asks for.
    pub lines: Vec<Line>,
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub selective_depth: u32,
    /// The moves that were played in thought.
    pub nodes: u64,
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_full: u32,
}

impl SearchResult {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// Writes the moves of a line, each in its own position, with a writer such as [`Position::san`].
pub fn spell_line(
    position: &Position,
    line: &[Move],
    write: impl Fn(&Position, Move) -> String,
) -> Vec<String> {
    let mut position = position.clone();
    let spell = |&mv| {
        let text = write(&position, mv);
        position.play(mv);
        text
    };
    line.iter().map(spell).collect()
}
