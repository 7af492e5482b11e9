//! How a game ends.

use crate::Side;
use crate::definition::Verdict;

/// The result of a game, and its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    pub(crate) fn new(side: Side, verdict: Verdict, reason: Reason) -> Outcome {
        let winner = match verdict {
            Verdict::Win => Some(side),
            Verdict::Loss => Some(!side),
            Verdict::Draw => None,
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
    /// Tracing the moves would take more than [`MAX_TRACE_STEPS`](crate::MAX_TRACE_STEPS) steps. The game cannot
    /// go on, and front ends report an error rather than a draw.
    TooComplex,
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
    /// A stable word for scripts. Every end by a rule of the variant's own is `variant`.
    pub fn code(self) -> &'static str {
        use Reason::*;
        match self {
            Checkmate => "checkmate",
            Stalemate => "stalemate",
            Goal { .. } | RoyalLost | TwoPasses | FullBoard | Facing | TurnLimit => "variant",
            TooComplex => "too-complex",
            QuietMoves | Counting | OnlyPromotions => "no-progress",
            Repetition | PerpetualCheck | PerpetualChase | Shuttle => "repetition",
            BareRoyal => "bare-royal",
            InsufficientMaterial => "insufficient-material",
        }
    }
}
