//! The goals as a player of any game needs to know them.

use super::{Goals, Selection, Test};
use crate::board::{KindSet, Side, SquareSet};
use crate::definition::{Timing, Wdl};

/// A goal, as one side has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalFacts {
    /// The side that has the goal.
    pub side: Side,
    /// What meeting it brings that side.
    pub result: Wdl,
    /// The types that count for it.
    pub kinds: KindSet,
    /// What has to be done.
    pub aim: Aim,
}

/// What a goal asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Getting pieces to a zone.
    Zone {
        /// The zone.
        squares: SquareSet,
        /// How many pieces must be there.
        count: u32,
        /// They have to survive the reply there, since they count only on their next turn or as they leave.
        waits: bool,
    },
    /// Having few pieces left.
    Extinct {
        /// How many may be left.
        at_most: u32,
        /// Any one of the types is enough.
        each: bool,
    },
    /// Giving checks.
    Checks,
    /// Scoring points.
    Score,
    /// Having this many pieces in an unbroken line, along one of these steps.
    Line(u8, Vec<(i8, i8)>),
    /// Having this many pieces on one line, whatever is between, along one of these steps.
    Aligned(u8, Vec<(i8, i8)>),
    /// Filling a square of this size.
    Block(u8),
    /// Joining two zones by a chain of pieces.
    Connect,
    /// Castling, or losing the right to.
    Castling,
}

impl Goals {
    /// Each goal, once for each side that has it. `all` holds every type.
    pub fn facts(&self, all: KindSet) -> Vec<GoalFacts> {
        let kinds_of = |selection: &Selection| match selection {
            Selection::All => all,
            Selection::These(kinds) => kinds.iter().copied().collect(),
        };
        let aim = |test: &Test, side: Side| match test {
            Test::Reach(goal) => (
                kinds_of(&goal.pieces),
                Aim::Zone {
                    squares: goal.zones[side],
                    count: goal.count,
                    waits: goal.timing == Timing::AfterReply,
                },
            ),
            Test::Leave(kinds, zones) => (*kinds, Aim::Zone { squares: zones[side], count: 1, waits: true }),
            Test::Extinct(goal) => (
                goal.groups.iter().flat_map(|group| kinds_of(group).iter()).collect(),
                Aim::Extinct { at_most: goal.at_most, each: goal.groups.len() > 1 },
            ),
            Test::Checks => (all, Aim::Checks),
            Test::Score(_) => (all, Aim::Score),
            Test::Pattern(pieces, pattern) => (kinds_of(pieces), pattern.aim()),
            Test::Castle(_) | Test::CannotCastle(_) => (all, Aim::Castling),
        };
        let sided = self.goals.iter().flat_map(|goal| Side::BOTH.map(|side| (goal, side)));
        let facts =
            sided.filter(|(goal, side)| goal.side.is_none_or(|only| only == *side)).map(|(goal, side)| {
                let (kinds, aim) = aim(&goal.test, side);
                GoalFacts { side, result: goal.verdict, kinds, aim }
            });
        facts.collect()
    }
}
