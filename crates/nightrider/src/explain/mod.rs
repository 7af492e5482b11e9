//! What a legal move does, and why any other is refused.
//!
//! ```
//! use nightrider::Rules;
//! use nightrider::explain::Cause;
//!
//! let position = Rules::named("chess")?.start();
//! let explanation = position.why("Bc4");
//! assert!(matches!(explanation.cause(), Some(Cause::Blocked(_))));
//! assert_eq!(explanation.to_string(), "`Bc4` is not legal: blocked by the pawn on e2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The move generator alone decides what is legal. The code here runs only once it has refused a move, and
//! asks its questions in the order in which a player would: is there such a piece, can it get there, does a
//! rule of the game forbid it, and is the rest of the text right?

mod account;
mod castling;
mod cause;
mod drops;
mod obstacles;
mod pieces;
mod promotion;
mod pushes;
mod remains;
mod vetoes;
mod words;

use std::fmt;

pub use account::Account;
pub use cause::{Cause, Placed, Within};

use crate::definition::{Definition, Pass};
use crate::notation::{Action, MoveError, MoveText, quote};
use crate::{Change, Move, MoveKind, Position, Rules, Side, Square};
use words::Words;

/// The answer to [`Position::why`]. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    finding: Result<Account, Cause>,
    sentence: String,
}

impl Explanation {
    /// Whether the text is a legal move.
    pub fn legal(&self) -> bool {
        self.finding.is_ok()
    }

    /// What the move does, if it is legal.
    pub fn account(&self) -> Option<&Account> {
        self.finding.as_ref().ok()
    }

    /// Why it is refused, if it is.
    pub fn cause(&self) -> Option<&Cause> {
        self.finding.as_ref().err()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Position {
    /// Says what a move in coordinates or SAN does, or gives the nearest reason why it is not legal.
    pub fn why(&self, text: &str) -> Explanation {
        let found = MoveText::parse(self.rules(), text).and_then(|written| {
            let moves = self.resolve(&written);
            Ok(if moves.is_empty() {
                Err(self.refusal(text, &written))
            } else {
                Ok(self.only_move(text, &moves)?)
            })
        });
        match found {
            Ok(Ok(mv)) => {
                let account = Account::of(self, mv);
                Explanation {
                    sentence: format!("{} is legal: {}", quote(text), account.sentence(self)),
                    finding: Ok(account),
                }
            }
            Ok(Err(refusal)) => refusal,
            Err(error) => Explanation { sentence: error.to_string(), finding: Err(Cause::Text(error)) },
        }
    }

    /// The error for a text that fits no legal move.
    #[cold]
    pub(crate) fn illegal(&self, text: &str, written: &MoveText) -> MoveError {
        MoveError::Illegal(self.refusal(text, written).sentence)
    }

    fn refusal(&self, text: &str, written: &MoveText) -> Explanation {
        let (rules, legal) = (self.rules(), self.legal_moves());
        let inquiry = Inquiry {
            position: self,
            rules,
            definition: rules.definition(),
            side: self.side(),
            written,
            legal: &legal,
        };
        let cause = inquiry.cause();
        Explanation {
            sentence: format!("{} is not legal: {}", quote(text), Words(self).cause(&cause)),
            finding: Err(cause),
        }
    }
}

/// A text that fits no legal move, and the position that refuses it.
struct Inquiry<'a> {
    position: &'a Position,
    rules: &'a Rules,
    definition: &'a Definition,
    side: Side,
    written: &'a MoveText,
    legal: &'a [Move],
}

impl Inquiry<'_> {
    fn cause(&self) -> Cause {
        if let Some(outcome) = self.position.outcome() {
            return Cause::GameOver(outcome);
        }
        let cause = match self.written.action {
            Action::Roll(face) => self.roll(face),
            _ if self.position.awaits_roll() => Some(Cause::RollFirst),
            Action::Piece(ref written) => self.piece_move(written),
            Action::Castle(wing) => self.castling(None, wing),
            Action::Drop { kind, flipped, to } => self.drop(kind, flipped, to),
            Action::Pass => self.pass(),
            Action::Wall => self.lone_wall(),
        };
        cause.unwrap_or(Cause::Unexplained)
    }

    fn placed(&self, at: Square) -> Placed {
        placed(self.position, at)
    }

    fn legal_where(&self, test: impl Fn(Move) -> bool) -> Vec<Move> {
        self.legal.iter().copied().filter(|&mv| test(mv)).collect()
    }

    fn roll(&self, face: u8) -> Option<Cause> {
        match self.definition.turn.die.filter(|_| self.position.awaits_roll()) {
            Some(faces) if !(1..=faces).contains(&face) => Some(Cause::NoSuchFace { faces }),
            Some(_) => Some(Cause::Differs(self.legal_where(|mv| mv.rolled() == Some(face)))),
            None => Some(Cause::NoRoll(self.position.die())),
        }
    }

    fn pass(&self) -> Option<Cause> {
        let passes = self.legal_where(|mv| mv.kind() == MoveKind::Pass);
        if !passes.is_empty() {
            return self.leavings(&passes, None).or(Some(Cause::Differs(passes)));
        }
        let stays = self
            .legal_where(|mv| mv.from().is_some() && mv.from() == mv.to() && !self.position.is_capture(mv));
        Some(match self.definition.turn.pass.of(self.side) {
            Pass::Never if !stays.is_empty() => Cause::Differs(stays),
            Pass::Never => Cause::NoPassing,
            _ if self.position.is_check() => Cause::PassInCheck,
            Pass::WhenStuck => Cause::NotStuck(*self.legal.first()?),
            Pass::Always => self.veto(Move::PASS).unwrap_or(Cause::NoPassing),
        })
    }
}

impl Move {
    /// Without its promotion, wall or gated piece.
    fn bare(self) -> Move {
        Move::new(self.kind(), self.raw_from(), self.raw_to()).with_ordinal(self.ordinal())
    }

    fn changing(self, change: Option<Change>) -> Move {
        change.map_or(self, |change| self.with_change(change))
    }
}

fn placed(position: &Position, at: Square) -> Placed {
    Placed { at, what: position.occupant(at) }
}
