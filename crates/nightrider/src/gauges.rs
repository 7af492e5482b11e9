//! The numbers that a position has besides its board, for programs that learn a game.

use crate::{Kind, Position, Rules, Side};

/// A number of a position, as one side sees it. A flag is true for that side's own, and false for its opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gauge {
    /// The moves made so far in a turn of several.
    MovesMade,
    /// The die, or 0 before it is rolled.
    Die,
    /// The pieces of one type in a hand.
    Hand(bool, Kind),
    /// The points scored.
    Score(bool),
    /// The checks still to give.
    ChecksLeft(bool),
}

impl Gauge {
    /// Its value for `viewer`.
    #[inline]
    pub fn read(self, position: &Position, viewer: Side) -> u16 {
        let side = |own| if own { viewer } else { !viewer };
        match self {
            Gauge::MovesMade => position.extras().moves_made.into(),
            Gauge::Die => position.die().unwrap_or(0).into(),
            Gauge::Hand(own, kind) => position.in_hand(side(own), kind),
            Gauge::Score(own) => position.score(side(own)),
            Gauge::ChecksLeft(own) => position.checks_left(side(own)),
        }
    }

    /// The same number, as the opponent sees it.
    pub fn opposite(self) -> Gauge {
        match self {
            Gauge::MovesMade | Gauge::Die => self,
            Gauge::Hand(own, kind) => Gauge::Hand(!own, kind),
            Gauge::Score(own) => Gauge::Score(!own),
            Gauge::ChecksLeft(own) => Gauge::ChecksLeft(!own),
        }
    }

    /// Such as `own hand p`.
    pub fn name(self, rules: &Rules) -> String {
        let whose = |own| if own { "own" } else { "enemy" };
        match self {
            Gauge::MovesMade => "moves made".into(),
            Gauge::Die => "die".into(),
            Gauge::Hand(own, kind) => format!("{} hand {}", whose(own), rules.id(kind)),
            Gauge::Score(own) => format!("{} score", whose(own)),
            Gauge::ChecksLeft(own) => format!("{} checks left", whose(own)),
        }
    }
}

impl Rules {
    /// The gauges that this game has.
    pub fn gauges(&self) -> Vec<Gauge> {
        let (facts, mut gauges) = (self.facts(), Vec::new());
        gauges.extend((facts.moves_per_turn > 1).then_some(Gauge::MovesMade));
        gauges.extend(facts.has_die.then_some(Gauge::Die));
        let can_be_held =
            |&kind: &Kind| self.has_hands() && (facts.keeps_promotion || !self.id(kind).starts_with('+'));
        for own in [true, false] {
            gauges.extend(self.kinds().filter(can_be_held).map(|kind| Gauge::Hand(own, kind)));
        }
        for own in [true, false] {
            gauges.extend(facts.scoring.first().map(|_| Gauge::Score(own)));
            gauges.extend(self.checks_to_give().map(|_| Gauge::ChecksLeft(own)));
        }
        gauges
    }
}
