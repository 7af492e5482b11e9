//! A position that comes back, and who is to blame for it.

use super::{attacks, chase, due, win};
use crate::board::{BySide, Move, MoveKind, Side};
use crate::definition::Wdl;
use crate::mechanisms::claims::{Claims, RepetitionRule};
use crate::position::{Past, Position};
use crate::state::{Outcome, Reason, Verdict};

/// A drawn repetition needs no claim after this many more occurrences, as five are to three in chess.
const GRACE: usize = 2;

#[inline]
pub(super) fn verdict(position: &Position, claims: &Claims) -> Verdict {
    let rule = &claims.repetition;
    let Some(cycles) = usize::from(rule.count).checked_sub(1) else { return Verdict::Ongoing };
    let mut earlier = position.recurrences();
    match earlier.nth(cycles.max(1) - 1) {
        Some(plies) => due(judge(position, rule, plies), earlier.nth(GRACE - 1).is_some()),
        None => Verdict::Ongoing,
    }
}

impl Position {
    /// If this position has occurred before, the end that going round the same way again and again would bring.
    /// A search can score a cycle with it from the first recurrence on.
    pub fn repetition_outcome(&self) -> Option<Outcome> {
        let rule = &self.rules().game().mechanisms.claims.repetition;
        Some(judge(self, rule, self.recurrences().next().filter(|_| rule.count > 0)?))
    }
}

/// The end for a position that first stood `plies` moves ago.
#[cold]
fn judge(position: &Position, rule: &RepetitionRule, plies: usize) -> Outcome {
    let first = position.history().len() - plies;
    let blame = |BySide(guilty), reason| match guilty {
        [false, false] => None,
        [true, true] => Some(position.drawn(Reason::Repetition)),
        [white, _] => Some(win(if white { Side::Black } else { Side::White }, reason)),
    };
    let checking = || {
        let guilty =
            rule.perpetual_check.then(|| every_move(position, first, |after, _| after.is_check()))?;
        blame(guilty, Reason::PerpetualCheck)
    };
    let attacking = || {
        blame(rule.perpetual_attack.then(|| every_move(position, first, threatens))?, Reason::PerpetualChase)
    };
    let chasing = || blame(chase::chasers(position, rule.chase.as_ref()?, first), Reason::PerpetualChase);
    checking().or_else(attacking).or_else(chasing).unwrap_or_else(|| match rule.result {
        Wdl::Draw => position.drawn(Reason::Repetition),
        verdict => Outcome::new(rule.side.unwrap_or(position.side()), verdict, Reason::Repetition),
    })
}

/// Whether the move that led here gave check, or put its piece where it attacks an enemy.
fn threatens(after: &Position, mv: Move) -> bool {
    let attacked = mv.to().map(|square| attacks(after, square, &after.occupied())).unwrap_or_default();
    after.is_check() || !(attacked & after.pieces(after.side())).is_empty()
}

/// For each side, whether each of its moves from the `first` on passes a test of the position after it.
fn every_move(position: &Position, first: usize, test: impl Fn(&Position, Move) -> bool) -> BySide<bool> {
    let mut always = BySide([true; 2]);
    let mut past = Past::new(position);
    while let Some(mv) = past.last_move_since(first).filter(|_| always.0 != [false; 2]) {
        let passed = mv.kind() == MoveKind::Roll || test(&past, mv);
        past.undo();
        always[past.side()] &= passed;
    }
    always
}
