//! How a game ends.

use crate::board::Side;
use crate::definition::Wdl;

/// Whether a game is over, and why: the answer of [`Position::verdict`](crate::Position::verdict).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The game goes on.
    Ongoing,
    /// The game goes on unless a player claims this draw, as after a threefold repetition.
    Claimable(Outcome),
    /// The game has ended by itself.
    Over(Outcome),
}

impl Verdict {
    /// The outcome under a referee who makes every claim for the players.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Verdict::Ongoing => None,
            Verdict::Claimable(outcome) | Verdict::Over(outcome) => Some(outcome),
        }
    }

    /// Whether the game has ended with no need of a claim.
    pub fn is_over(self) -> bool {
        matches!(self, Verdict::Over(_))
    }

    /// The stronger of two verdicts, or the first of two that are equally strong.
    #[inline]
    pub(crate) fn or_else(self, other: impl FnOnce() -> Verdict) -> Verdict {
        match self {
            Verdict::Ongoing => other(),
            Verdict::Claimable(_) => Some(other()).filter(|other| other.is_over()).unwrap_or(self),
            Verdict::Over(_) => self,
        }
    }
}

/// The result of a game, and its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game has ended.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) fn new(side: Side, verdict: Wdl, reason: Reason) -> Outcome {
        let winner = match verdict {
            Wdl::Win => Some(side),
            Wdl::Loss => Some(!side),
            Wdl::Draw => None,
        };
        Outcome { winner, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// Why a game is over, or can be claimed to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The side to move is in check and has no legal move.
    Checkmate,
    /// The side to move has no legal move and is not in check.
    Stalemate,
    /// `side` met the goal at this index in the definition's `goals`.
    Goal {
        /// The goal's place among the goals, from 0.
        index: u8,
        /// The side that met it.
        side: Side,
    },
    /// A side has lost a royal that it had to keep.
    RoyalLost,
    /// Both sides have passed in a row.
    TwoPasses,
    /// No square is empty.
    FullBoard,
    /// The royals still face each other after the turn that had to part them.
    Facing,
    /// The game has had all its turns.
    TurnLimit,
    /// Too many moves have made no progress.
    QuietMoves,
    /// A position has come back too often.
    Repetition,
    /// A side has checked with every move of a repetition.
    PerpetualCheck,
    /// A perpetual chase or attack.
    PerpetualChase,
    /// A side has taken one piece to and fro.
    Shuttle,
    /// An endgame count has run out.
    Counting,
    /// A side has nothing left but a royal.
    BareRoyal,
    /// A side could only give up its last pawn by promoting it.
    OnlyPromotions,
    /// Neither side can win.
    InsufficientMaterial,
}

impl Reason {
    /// Whether moves stay legal after this end, so that perft and a record can go on past it.
    pub fn leaves_moves(self) -> bool {
        !matches!(self.code(), "checkmate" | "stalemate" | "variant")
    }

    /// What follows "White wins" or "Draw" in a sentence.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Reason::Goal { .. } => " by a goal",
            Reason::Checkmate => " by checkmate",
            Reason::Stalemate => " by stalemate",
            Reason::RoyalLost => " by the loss of a royal piece",
            Reason::TwoPasses => " after two passes",
            Reason::FullBoard => " on a full board",
            Reason::Facing => " with the royal pieces facing each other",
            Reason::TurnLimit => " at the limit of turns",
            Reason::QuietMoves => " for want of progress",
            Reason::Repetition => " by repetition",
            Reason::PerpetualCheck => ": perpetual check is forbidden",
            Reason::PerpetualChase => ": a perpetual chase is forbidden",
            Reason::Shuttle => ": moving one piece to and fro is forbidden",
            Reason::Counting => " by the endgame count",
            Reason::BareRoyal => " by the bare king rule",
            Reason::OnlyPromotions => ": only promotions are left",
            Reason::InsufficientMaterial => " by insufficient material",
        }
    }

    /// A stable word for scripts. Every end by a rule of the variant's own is `variant`.
    pub fn code(self) -> &'static str {
        use Reason::*;
        match self {
            Checkmate => "checkmate",
            Stalemate => "stalemate",
            Goal { .. } | RoyalLost | TwoPasses | FullBoard | Facing | TurnLimit => "variant",
            QuietMoves | Counting | OnlyPromotions => "no-progress",
            Repetition | PerpetualCheck | PerpetualChase | Shuttle => "repetition",
            BareRoyal => "bare-royal",
            InsufficientMaterial => "insufficient-material",
        }
    }
}
