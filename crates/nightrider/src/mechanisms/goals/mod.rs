//! Conditions that end the game at once.

mod conditions;
mod judge;

use super::castling::wing_of;
use super::patterns::Pattern;
use super::royalty::Royalty;
use crate::board::Bits;
use crate::compile::{Army, Key, Resolver};
use crate::definition::{Pass, Timing, Wdl, Wing};
use crate::position::{Board, Played};
use crate::{Kind, KindSet, Move, MoveKind, Side, SquareSet};

/// Some piece types.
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

struct Reach {
    pieces: Selection,
    zones: [SquareSet; 2],
    count: u32,
    or_filled: bool,
    safe: bool,
    timing: Timing,
}

struct Extinct {
    /// Each is counted by itself.
    groups: Vec<Selection>,
    /// The same, where each is one type, for a quicker first look.
    singles: Option<Vec<Kind>>,
    at_most: u32,
    opponent_at_least: u32,
    opponent_at_most: u32,
    counts_hands: bool,
    reply: bool,
}

enum Test {
    Reach(Box<Reach>),
    Leave(KindSet, Box<[SquareSet; 2]>),
    Extinct(Extinct),
    Checks,
    Score(u16),
    Pattern(Selection, Pattern),
    Castle(Vec<Wing>),
    CannotCastle(Vec<Wing>),
}

struct Goal {
    test: Test,
    verdict: Wdl,
    side: Option<Side>,
}

pub(crate) struct Goals {
    goals: Vec<Goal>,
    /// The game can end while moves are left.
    pub any: bool,
    /// Some goal depends on what moves do, not only on where they lead.
    pub watch_moves: bool,
    /// The checks that a side starts with to give.
    pub checks: Option<u16>,
    /// A side's pieces can be moved by the other.
    displaced: bool,
    has_hands: bool,
    standstills: bool,
    /// Some end can follow a quiet move, without a piece standing in a goal's zone or a count running out.
    after_any_move: bool,
    /// The zones of the goals to reach, each with a type that counts there, if not all do.
    zones: Vec<(Option<Kind>, [SquareSet; 2])>,
    /// Some end can follow unless these of the latest moves were quiet, as bits.
    after_other_moves: u8,
}

impl Goals {
    pub(super) fn new(resolver: &mut Resolver, armies: &[Army; 2], royalty: &Royalty) -> Goals {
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
            goals.extend(conditions::resolve(resolver, &key.at(name), condition).map(|test| Goal {
                test,
                verdict,
                side: goal.side,
            }));
        }
        let units = || armies.iter().flat_map(|army| &army.units);
        let ending = &definition.ending;
        let passes = Side::BOTH.iter().any(|&side| *definition.turn.pass.of(side) != Pass::Never);
        let standstills = (passes && ending.two_passes)
            || ending.full_board
            || ending.turns.is_some()
            || definition.check.facing_truce;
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
        let after_other_moves = standstills
            || royalty.needed != [0; 2]
            || goals.iter().any(|goal| !matches!(goal.test, Test::Reach(_)));
        let alternates = definition.turn.moves == 1 && definition.turn.first_moves.is_none();
        Goals {
            zones,
            after_any_move: goals.iter().any(|goal| matches!(goal.test, Test::Pattern(..)))
                || (awaits_reply && !alternates)
                || ending.turns.is_some(),
            after_other_moves: u8::from(after_other_moves) | u8::from(awaits_reply) << 1,
            any: !goals.is_empty() || standstills || royalty.needed != [0; 2],
            watch_moves: goals.iter().any(|goal| matches!(goal.test, Test::Leave(..) | Test::Castle(_))),
            displaced: definition.conversion.is_some()
                || units().any(|unit| {
                    unit.push.is_some()
                        || unit.terms.iter().flat_map(|term| term.legs()).any(|leg| leg.unload)
                }),
            has_hands: crate::compile::has_hands(definition, armies),
            standstills,
            goals,
            checks,
        }
    }

    pub fn len(&self) -> usize {
        self.goals.len()
    }

    /// The first goal that a move meets by what it does.
    pub fn met_by(&self, side: Side, mv: Move, played: &Played) -> Option<u8> {
        let meets = |goal: &Goal| match &goal.test {
            Test::Leave(kinds, zones) => mv.from().is_some_and(|from| {
                let zone = &zones[side.index()];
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
