//! Every way in which a game ends.

use nightrider::{Outcome, Rules, Side};

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEnd {
    /// By the rules. A draw that a player may claim counts, as it does for a referee.
    Rules(Outcome),
    /// This side has resigned.
    Resignation(Side),
    /// Both sides have agreed to a draw.
    Agreement,
    /// This side has lost off the board.
    Forfeit(Side, Forfeit),
    /// The game has lasted as long as it may.
    MoveLimit(MoveLimit),
    /// The result that a stored game came with, which the rules do not give.
    Recorded(RecordedResult),
}

/// Why a side has lost off the board. Each text follows the side's name in a sentence, as "exited" does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// Its clock has run out.
    Time,
    /// It has left, or stopped answering.
    Abandoned(String),
    /// It has broken a rule, as by an illegal move.
    Infraction(String),
}

/// The longest that a game may last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveLimit {
    /// The moves of both sides. A roll of the die is none.
    pub plies: usize,
    /// Whether a game that reaches the limit is drawn. Otherwise it has no result.
    pub drawn: bool,
}

/// A result as a stored game has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// What [`GameEnd::code`] gives.
    pub code: String,
    /// What [`GameEnd::describe`] gives.
    pub text: String,
}

impl GameEnd {
    /// `None` for a draw, or a game with no result.
    pub fn winner(&self) -> Option<Side> {
        match self {
            GameEnd::Rules(Outcome { winner, .. }) | GameEnd::Recorded(RecordedResult { winner, .. }) => {
                *winner
            }
            GameEnd::Resignation(loser) | GameEnd::Forfeit(loser, _) => Some(!*loser),
            GameEnd::Agreement | GameEnd::MoveLimit(_) => None,
        }
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game with no result.
    pub fn score(&self) -> &'static str {
        match (self, self.winner()) {
            (GameEnd::MoveLimit(MoveLimit { drawn: false, .. }), _) => "*",
            (_, Some(Side::White)) => "1-0",
            (_, Some(Side::Black)) => "0-1",
            (_, None) => "1/2-1/2",
        }
    }

    /// A stable word for scripts, such as `checkmate` or `resignation`.
    pub fn code(&self) -> &str {
        match self {
            GameEnd::Rules(outcome) => outcome.reason.code(),
            GameEnd::Resignation(_) => "resignation",
            GameEnd::Agreement => "agreement",
            GameEnd::Forfeit(_, Forfeit::Time) => "time",
            GameEnd::Forfeit(..) => "forfeit",
            GameEnd::MoveLimit(_) => "too-long",
            GameEnd::Recorded(result) => &result.code,
        }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            GameEnd::Rules(_) | GameEnd::Resignation(_) | GameEnd::Agreement | GameEnd::Recorded(_) => {
                "normal"
            }
            GameEnd::Forfeit(_, Forfeit::Time) => "time forfeit",
            GameEnd::Forfeit(_, Forfeit::Abandoned(_)) => "abandoned",
            GameEnd::Forfeit(_, Forfeit::Infraction(_)) => "rules infraction",
            GameEnd::MoveLimit(MoveLimit { drawn: true, .. }) => "adjudication",
            GameEnd::MoveLimit(_) => "unterminated",
        }
    }

    /// A sentence without its full stop, such as "White wins: Black has resigned".
    pub fn describe(&self, rules: &Rules) -> String {
        let loss = |loser: Side, deed: &str| {
            format!("{} wins: {} {deed}", rules.side_name(!loser), rules.side_name(loser))
        };
        match self {
            GameEnd::Rules(outcome) => outcome.describe(rules),
            GameEnd::Resignation(loser) => loss(*loser, "has resigned"),
            GameEnd::Agreement => "Draw by agreement".into(),
            GameEnd::Forfeit(loser, Forfeit::Time) => loss(*loser, "ran out of time"),
            GameEnd::Forfeit(loser, Forfeit::Abandoned(deed) | Forfeit::Infraction(deed)) => {
                loss(*loser, deed)
            }
            GameEnd::MoveLimit(MoveLimit { drawn: true, .. }) => "Draw at the ply limit".into(),
            GameEnd::MoveLimit(_) => "Unfinished at the ply limit".into(),
            GameEnd::Recorded(result) => result.text.clone(),
        }
    }
}
