//! A position that comes back, and who is to blame for it.

use super::{attacks, chase, win};
use crate::definition::{Ending, Repetition, Verdict, Wing};
use crate::{Move, MoveKind, Outcome, Position, Reason, Setup, Side, Square};

#[inline]
pub(super) fn claim(position: &Position, ending: &Ending) -> Option<Outcome> {
    let rule = &ending.repetition;
    let cycles = usize::from(rule.count.checked_sub(1)?).max(1);
    let gating = position.rules().definition().hands.gating;
    let plies = position
        .recurrences()
        .nth(cycles - 1)
        .or_else(|| gating.then(|| apart_from_gates(position, cycles))?)?;
    Some(judge(position, rule, plies))
}

/// How many moves ago the position stood for the `cycles`-th last time, if lost rights to gate make no difference.
/// The hash covers those rights, so this compares whole setups.
fn apart_from_gates(position: &Position, cycles: usize) -> Option<usize> {
    let quiet = || position.history().rev().take(position.clock().into());
    let bit = |square: Option<Square>| square.map_or(0, |square| 1_u128 << (square.index() % 128));
    let mut changed = 0;
    let same_squares = quiet().filter(|mv| {
        changed ^= bit(mv.from()) ^ bit(mv.to());
        changed == 0
    });
    if same_squares.count() < cycles {
        return None;
    }
    let essence = |position: &Position| {
        let Setup { board, hands, side, passed, checks, scores, .. } = position.setup();
        let rights = Side::BOTH
            .map(|side| [Wing::Kingside, Wing::Queenside].map(|wing| position.castling_right(side, wing)));
        (board, hands, side, passed, checks, scores, rights)
    };
    let (now, mut past) = (essence(position), position.clone());
    let played = quiet().take_while(|&mv| mv != Move::SKIP).count();
    (1..=played).filter(|_| past.undo().is_some() && essence(&past) == now).nth(cycles - 1)
}

impl Position {
    /// If this position has occurred before, the end that going round the same way again and again would bring.
    /// A search can score a cycle with it from the first recurrence on.
    pub fn repetition_outcome(&self) -> Option<Outcome> {
        let rule = &self.rules().definition().ending.repetition;
        Some(judge(self, rule, self.recurrences().next().filter(|_| rule.count > 0)?))
    }
}

/// The end for a position that first stood `plies` moves ago.
#[cold]
fn judge(position: &Position, rule: &Repetition, plies: usize) -> Outcome {
    let first = position.history().len() - plies;
    let blame = |guilty: [bool; 2], reason| match guilty {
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
        Verdict::Draw => position.drawn(Reason::Repetition),
        verdict => Outcome::new(rule.side.unwrap_or(position.side()), verdict, Reason::Repetition),
    })
}

/// Whether the move that led here gave check, or put its piece where it attacks an enemy.
fn threatens(after: &Position, mv: Move) -> bool {
    let attacked = mv.to().map(|square| attacks(after, square, &after.occupied())).unwrap_or_default();
    after.is_check() || !(attacked & after.pieces(after.side())).is_empty()
}

/// For each side, whether each of its moves from the `first` on passes a test of the position after it.
fn every_move(position: &Position, first: usize, test: impl Fn(&Position, Move) -> bool) -> [bool; 2] {
    let mut always = [true; 2];
    let mut past = position.clone();
    while let Some(mv) = last_move_since(&past, first).filter(|_| always != [false; 2]) {
        let passed = mv.kind() == MoveKind::Roll || test(&past, mv);
        past.undo();
        always[past.side().index()] &= passed;
    }
    always
}

/// The last move, unless it comes before the `first`, counted from 0.
pub(super) fn last_move_since(position: &Position, first: usize) -> Option<Move> {
    position.history().next_back().filter(|_| position.history().len() > first)
}
