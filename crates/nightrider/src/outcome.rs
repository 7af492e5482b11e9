//! How a game ends.

use crate::Side;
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
    Checkmate,
    Stalemate,
    /// `side` met the goal at this index in the definition's `goals`.
    Goal {
        index: u8,
        side: Side,
    },
    /// A side has lost a royal that it had to keep.
    RoyalLost,
    TwoPasses,
    FullBoard,
    /// The royals still face each other after the turn that had to part them.
    Facing,
    TurnLimit,
    QuietMoves,
    Repetition,
    PerpetualCheck,
    /// A perpetual chase or attack.
    PerpetualChase,
    Shuttle,
    Counting,
    BareRoyal,
    OnlyPromotions,
    InsufficientMaterial,
}

impl Reason {
    /// Whether moves stay legal after this end, so that perft and a record can go on past it.
    pub fn leaves_moves(self) -> bool {
        !matches!(self.code(), "checkmate" | "stalemate" | "variant")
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
