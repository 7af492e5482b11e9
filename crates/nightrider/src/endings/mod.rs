//! The ends that leave moves legal: claims, and positions that nobody can win.
//!
//! Referees and searches ask after every move, so each rule starts with a test of a counter. Only when that
//! passes does it look at the board, or step back through the game.

mod bare_royal;
mod chase;
mod counting;
mod material;
mod only_promotions;
mod quiet_moves;
mod repetition;
mod shuttle;

use std::sync::OnceLock;

use crate::board::{Move, Side, Square, SquareSet};
use crate::position::Position;
use crate::state::{Outcome, Reason, Verdict};
use crate::tables::budget::TooComplex;

/// What the endings work out about a game, when first asked.
#[derive(Default)]
pub(crate) struct EndingTables {
    material: OnceLock<material::Material>,
    dead_ends: OnceLock<bare_royal::DeadEnds>,
}

impl Position {
    /// Whether the game is over, and why. This is the one call that every interface asks.
    ///
    /// ```
    /// use nightrider::{Game, Rules, Verdict};
    ///
    /// let mut game = Game::new(Rules::named("chess")?.start());
    /// let mut verdicts = Vec::new();
    /// for _ in 0..4 {
    ///     for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///         game.play_text(text)?;
    ///     }
    ///     verdicts.push(game.position().verdict()?);
    /// }
    /// assert!(matches!(verdicts[..], [Verdict::Ongoing, Verdict::Claimable(_), Verdict::Claimable(_), Verdict::Over(_)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(&self) -> Result<Verdict, TooComplex> {
        self.judge(self.is_stuck()?)
    }

    /// The [verdict](Position::verdict), for a caller that wants the legal moves too. They replace the contents of `moves`.
    pub fn verdict_with_moves(&self, moves: &mut Vec<Move>) -> Result<Verdict, TooComplex> {
        self.try_legal_moves_into(moves)?;
        self.judge(moves.is_empty())
    }

    fn judge(&self, is_stuck: bool) -> Result<Verdict, TooComplex> {
        if is_stuck {
            return self.outcome_without_moves().map(Verdict::Over);
        }
        let dead = || over(self.is_dead().then_some(draw(Reason::InsufficientMaterial)));
        Ok(self.verdict_with_moves_left().or_else(dead))
    }

    #[inline]
    fn verdict_with_moves_left(&self) -> Verdict {
        let claims = &self.rules().game().mechanisms.claims;
        over(bare_royal::claim(self, claims))
            .or_else(|| quiet_moves::verdict(self, claims))
            .or_else(|| over(shuttle::claim(self, claims)))
            .or_else(|| repetition::verdict(self, claims))
            .or_else(|| counting::verdict(self))
            .or_else(|| only_promotions::claim(self, claims).map_or(Verdict::Ongoing, Verdict::Claimable))
    }

    /// The outcome of the [verdict](Position::verdict) with every claim made. `None` for a position too complex to judge.
    pub fn result(&self) -> Option<Outcome> {
        self.verdict().ok()?.outcome()
    }

    /// The first part of the verdict: an end that leaves no legal move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_stuck().ok()?.then(|| self.outcome_without_moves().ok())?
    }

    /// The second part of the verdict: an end by repetition, a count of moves or a bare royal, claimed or not.
    /// It is quick enough for every node of a search.
    pub fn claim(&self) -> Option<Outcome> {
        self.verdict_with_moves_left().outcome()
    }
}

fn over(outcome: Option<Outcome>) -> Verdict {
    outcome.map_or(Verdict::Ongoing, Verdict::Over)
}

/// A win needs no claim, and nor does a draw that is `overdue`.
fn due(outcome: Outcome, overdue: bool) -> Verdict {
    if overdue || outcome.winner.is_some() { Verdict::Over(outcome) } else { Verdict::Claimable(outcome) }
}

/// The count at which a draw that could be claimed at `limit` needs no claim, as 75 moves are to 50 in chess.
fn overdue_at(limit: u32) -> u32 {
    limit + limit.div_ceil(2)
}

/// A draw that no tiebreak replaces.
fn draw(reason: Reason) -> Outcome {
    Outcome { winner: None, reason }
}

fn win(side: Side, reason: Reason) -> Outcome {
    Outcome { winner: Some(side), reason }
}

/// A mate on the last move that a limit allows still counts.
fn is_mated(position: &Position) -> bool {
    position.is_check() && position.count_moves() == 0
}

/// Where the piece on `from` could capture, if the occupied squares were these.
fn attacks(position: &Position, from: Square, occupied: &SquareSet) -> SquareSet {
    position.piece_at(from).map(|piece| position.rules().reach(piece, from, occupied).1).unwrap_or_default()
}
