//! Conditions that end the game at once.

mod conditions;
mod facts;
mod judge;

pub use facts::{Aim, GoalFacts};
pub(crate) use judge::{may_be_over, outcome};

use super::castling::wing_of;
use super::patterns::Pattern;
use super::royalty::Royalty;
use super::standstill::Standstill;
use crate::board::{Bits, BySide, Kind, KindSet, Move, MoveKind, Side, SquareSet};
use crate::definition::{Key, Resolver, Timing, Wdl, Wing};
use crate::movegen::play::Played;
use crate::state::Board;

/// The piece types that a goal counts.
enum Selection {
    All,
    These(Vec<Kind>),
}

impl Selection {
    fn new(resolver: &Resolver, kinds: Vec<Kind>) -> Selection {
        if kinds.len() == resolver.definition.pieces.len() { Selection::All } else { Selection::These(kinds) }
    }

    #[inline(always)]
    fn on_board<B: Bits>(&self, board: &Board, side: Side) -> B {
        match self {
            Selection::All => board.side(side),
            Selection::These(kinds) => {
                kinds.iter().fold(B::EMPTY, |all, &kind| all | board.of_kind(kind)) & board.side(side)
            }
        }
    }

    fn in_hand(&self, board: &Board, side: Side) -> u32 {
        match self {
            Selection::All => board.hand(side).iter().map(|&count| u32::from(count)).sum(),
            Selection::These(kinds) => {
                kinds.iter().map(|kind| u32::from(board.hand(side)[kind.index()])).sum()
            }
        }
    }
}

struct ZoneGoal {
    pieces: Selection,
    zones: BySide<SquareSet>,
    count: u32,
    or_filled: bool,
    safe: bool,
    timing: Timing,
}

struct Extinct {
    /// The groups of types. Each is counted by itself, and any one that runs out meets the goal.
    groups: Vec<Selection>,
    /// The types, where each group is one type. That allows a quicker first look.
    singles: Option<Vec<Kind>>,
    at_most: u32,
    opponent_at_least: u32,
    opponent_at_most: u32,
    counts_hands: bool,
    reply: bool,
}

enum Test {
    Reach(Box<ZoneGoal>),
    Leave(KindSet, Box<BySide<SquareSet>>),
    Extinct(Extinct),
    Checks,
    Score(u16),
    Pattern(Selection, Pattern),
    Castle(Vec<Wing>),
    CannotCastle(Vec<Wing>),
}

struct GoalRule {
    test: Test,
    verdict: Wdl,
    side: Option<Side>,
}

pub(crate) struct Goals {
    goals: Vec<GoalRule>,
    /// The game can end while moves are left.
    pub any: bool,
    /// Some goal depends on what moves do, not only on where they lead.
    pub watch_moves: bool,
    /// The checks that a side starts with to give.
    pub checks: Option<u16>,

    /// Some end can follow a quiet move, without a piece standing in a goal's zone or a count running out.
    after_any_move: bool,
    /// The zones of the goals to reach, each with a type that counts there, if not all do.
    zones: Vec<(Option<Kind>, BySide<SquareSet>)>,
    /// A mask over `State::came_quietly`. If any of those latest moves was not quiet, the game may have ended.
    after_other_moves: u8,
}

impl Goals {
    pub(super) fn new(resolver: &mut Resolver, royalty: &Royalty, standstill: &Standstill) -> Goals {
        let definition = resolver.definition;
        let (mut goals, mut checks) = (Vec::new(), None);
        if definition.goals.len() > 255 {
            resolver.refuse(&Key::new("goals"), "there are more goals than the limit of 255");
        }
        for (index, goal) in definition.goals.iter().enumerate() {
            let key = Key::new("goals").at(index);
            let verdicts = [
                ("win", Wdl::Win, &goal.win),
                ("loss", Wdl::Loss, &goal.loss),
                ("draw", Wdl::Draw, &goal.draw),
            ];
            let given: Vec<_> = verdicts
                .iter()
                .filter_map(|(name, verdict, to)| Some((name, *verdict, to.as_ref()?)))
                .collect();
            let [(name, verdict, condition)] = given[..] else {
                resolver.refuse(&key, "a goal needs exactly one of `win`, `loss` and `draw`");
                continue;
            };
            if condition.checks.is_some_and(|count| *checks.get_or_insert(count) != count) {
                resolver.refuse(&key.at(name).at("checks"), "all goals must count to the same number of checks; the start FEN can give each side its own");
            }
            goals.extend(conditions::resolve(resolver, &key.at(name), condition).map(|test| GoalRule {
                test,
                verdict,
                side: goal.side,
            }));
        }
        let mut zones = Vec::new();
        for goal in &goals {
            match &goal.test {
                Test::Reach(reach) => match &reach.pieces {
                    Selection::All => zones.push((None, reach.zones)),
                    Selection::These(kinds) => {
                        zones.extend(kinds.iter().map(|&kind| (Some(kind), reach.zones)))
                    }
                },
                _ => continue,
            }
        }
        let awaits_reply =
            goals.iter().any(|goal| matches!(goal.test, Test::Extinct(Extinct { reply: true, .. })));
        let other_ends = standstill.is_possible || royalty.can_be_lost();
        let after_other_moves = other_ends || goals.iter().any(|goal| !matches!(goal.test, Test::Reach(_)));
        let alternates = definition.turn.alternates();
        Goals {
            zones,
            after_any_move: goals.iter().any(|goal| matches!(goal.test, Test::Pattern(..)))
                || (awaits_reply && !alternates)
                || standstill.turns.is_some(),
            after_other_moves: u8::from(after_other_moves) | u8::from(awaits_reply) << 1,
            any: !goals.is_empty() || other_ends,
            watch_moves: goals.iter().any(|goal| matches!(goal.test, Test::Leave(..) | Test::Castle(_))),
            goals,
            checks,
        }
    }

    pub fn len(&self) -> usize {
        self.goals.len()
    }

    /// The first goal that a move meets by what it does.
    pub fn met_by(&self, side: Side, mv: Move, played: &Played) -> Option<u8> {
        let meets = |goal: &GoalRule| match &goal.test {
            Test::Leave(kinds, zones) => mv.from().is_some_and(|from| {
                let zone = &zones[side];
                zone.contains(from) && !zone.contains(played.landing) && kinds.contains(played.mover.kind())
            }),
            Test::Castle(wings) => mv.kind() == MoveKind::Castle && wings.contains(&wing_of(mv)),
            _ => false,
        };
        self.goals
            .iter()
            .position(|goal| goal.side.is_none_or(|only| only == side) && meets(goal))
            .map(|index| index as u8)
    }
}
