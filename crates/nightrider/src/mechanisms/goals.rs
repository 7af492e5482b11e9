//! Conditions that end the game at once.

use super::castling::wing_of;
use super::patterns::{Pattern, Shape};
use super::royalty::Royalty;
use crate::board::Bits;
use crate::compile::{Army, Key, Resolver};
use crate::definition::{Condition, Pass, Timing, Verdict, Wing};
use crate::movegen::{Focus, Node, Trial, Wanted};
use crate::position::{Board, Played};
use crate::{Kind, KindSet, Move, MoveKind, Outcome, Reason, Side, SquareSet};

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
    verdict: Verdict,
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
                ("win", Verdict::Win, &goal.win),
                ("loss", Verdict::Loss, &goal.loss),
                ("draw", Verdict::Draw, &goal.draw),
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
            goals.extend(test(resolver, &key.at(name), condition).map(|test| Goal {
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

fn test(resolver: &mut Resolver, key: &Key, condition: &Condition) -> Option<Test> {
    let c = condition;
    let kinds = c.piece.as_ref().map_or_else(|| resolver.kinds().collect(), |_| Vec::new());
    let kinds = c.piece.as_ref().map_or(kinds, |pieces| resolver.list(&key.at("piece"), pieces));
    let zones =
        |resolver: &mut Resolver, key: Key, zone| Side::BOTH.map(|side| resolver.zone(&key, zone, side));
    let pattern = |resolver: &Resolver, shape| {
        Test::Pattern(
            Selection::new(resolver, kinds.clone()),
            Pattern::new(shape, c.along.as_ref().map(|along| &along[..])),
        )
    };
    let mut tests = Vec::new();
    if let Some(zone) = &c.reaches {
        let (pieces, zones) =
            (Selection::new(resolver, kinds.clone()), zones(resolver, key.at("reaches"), zone));
        let reach = Reach {
            pieces,
            zones,
            count: c.count.into(),
            or_filled: c.or_filled,
            safe: c.safe,
            timing: c.timing,
        };
        tests.push(Test::Reach(Box::new(reach)));
    }
    if let Some(zone) = &c.leaves {
        tests.push(Test::Leave(
            kinds.iter().copied().collect(),
            Box::new(zones(resolver, key.at("leaves"), zone)),
        ));
    }
    if let Some(pieces) = &c.extinct {
        let kinds = resolver.list(&key.at("extinct"), pieces);
        let groups = match c.each {
            true => kinds.into_iter().map(|kind| Selection::These(vec![kind])).collect(),
            false => vec![Selection::new(resolver, kinds)],
        };
        tests.push(Test::Extinct(Extinct {
            groups,
            at_most: c.at_most.into(),
            opponent_at_least: c.opponent_at_least.into(),
            opponent_at_most: c.opponent_at_most.map_or(u32::MAX, u32::from),
            counts_hands: !c.board_only,
            reply: c.reply,
        }));
    }
    match c.connects.as_deref() {
        Some([from, to]) => {
            let [from, to] =
                [(0, from), (1, to)].map(|(index, zone)| zones(resolver, key.at("connects").at(index), zone));
            tests.push(pattern(resolver, Shape::Chain(Box::new([[from[0], to[0]], [from[1], to[1]]]))));
        }
        Some(_) => resolver.refuse(&key.at("connects"), "give the two zones to connect"),
        None => {}
    }
    let shapes = [c.line.map(Shape::Line), c.aligned.map(Shape::Aligned), c.block.map(Shape::Block)];
    tests.extend(shapes.into_iter().flatten().map(|shape| pattern(resolver, shape)));
    tests.extend(c.checks.map(|_| Test::Checks));
    tests.extend(c.score.map(Test::Score));
    tests.extend(c.castles.as_ref().map(|wings| Test::Castle(wings.to_vec())));
    tests.extend(c.cannot_castle.as_ref().map(|wings| Test::CannotCastle(wings.to_vec())));
    if tests.len() != 1 && (c.connects.is_none() || !tests.is_empty()) {
        let names = "`reaches`, `leaves`, `extinct`, `checks`, `score`, `line`, `aligned`, `block`, `connects`, `castles` and `cannot_castle`";
        resolver.refuse(key, format!("a condition needs exactly one of {names}"));
    }
    let test = tests.pop()?;
    let (reach, extinct) = (matches!(test, Test::Reach(_)), matches!(test, Test::Extinct(_)));
    let shaped = matches!(test, Test::Pattern(..));
    let qualifiers = [
        ("piece", c.piece.is_some(), reach || shaped || c.leaves.is_some()),
        ("count", c.count != 1, reach),
        ("or_filled", c.or_filled, reach),
        ("safe", c.safe, reach),
        ("timing", c.timing != Timing::AtOnce, reach),
        ("at_most", c.at_most != 0, extinct),
        ("each", c.each, extinct),
        ("opponent_at_least", c.opponent_at_least != 0, extinct),
        ("opponent_at_most", c.opponent_at_most.is_some(), extinct),
        ("board_only", c.board_only, extinct),
        ("reply", c.reply, extinct),
        ("along", c.along.is_some(), shaped),
    ];
    for (name, ..) in qualifiers.into_iter().filter(|&(_, given, meaningful)| given && !meaningful) {
        resolver.refuse(&key.at(name), format!("`{name}` has no meaning in this condition"));
    }
    Some(test)
}

impl Node<'_> {
    /// A quick test that nearly every position of an unfinished game fails.
    #[inline(always)]
    pub(crate) fn may_be_over<B: Bits>(self) -> bool {
        let (goals, board, state) = (&self.game.mechanisms.goals, self.board, &self.board.state);
        let mut arrived = B::EMPTY;
        for (kind, [white, black]) in &goals.zones {
            let there =
                (board.side::<B>(Side::White) & B::of(white)) | (board.side::<B>(Side::Black) & B::of(black));
            arrived |= there & kind.map_or(B::FULL, |kind| board.of_kind(kind));
        }
        let counted_out = || {
            state.facing >= 2
                || state.met_goal.is_some()
                || (goals.checks.is_some() && state.checks.contains(&0))
        };
        arrived.any()
            || goals.after_any_move
            || goals.after_other_moves & !state.came_quietly != 0
            || (self.game.stateful && counted_out())
    }

    /// The end by a goal or a standstill, if the game has come to one.
    #[inline(always)]
    pub(crate) fn goal_outcome<B: Bits>(self) -> Option<Outcome> {
        let (goals, royalty, state) =
            (&self.game.mechanisms.goals, &self.game.mechanisms.royalty, &self.board.state);
        let mover = self.last_mover();
        for (index, goal) in goals.goals.iter().enumerate() {
            let has = |side: Side| goal.side.is_none_or(|only| only == side);
            let mut verdict = goal.verdict;
            let mut met = None;
            if let Test::Reach(reach) = &goal.test {
                let arrived = [
                    has(Side::White) && self.has_arrived::<B>(reach, Side::White),
                    has(Side::Black) && self.has_arrived::<B>(reach, Side::Black),
                ];
                if arrived != [false; 2] {
                    met = self.first_to_arrive::<B>(reach, arrived, has(Side::Black), &mut verdict);
                }
            } else {
                for side in [mover, !mover] {
                    let holds = has(side)
                        && match &goal.test {
                            Test::Extinct(extinct) => self.is_extinct::<B>(extinct, side),
                            Test::Checks => state.checks[side.index()] == 0,
                            Test::Score(target) => state.scores[side.index()] >= *target,
                            Test::Pattern(pieces, pattern) => {
                                (side == mover || goals.displaced)
                                    && pattern.is_in(
                                        &self.game.mechanisms.compass,
                                        pieces.on_board::<B>(self.board, side),
                                        side,
                                    )
                            }
                            Test::CannotCastle(wings) => {
                                wings.iter().all(|&wing| self.castling_right(side, wing).is_none())
                            }
                            _ => side == mover && state.met_goal == Some(index as u8),
                        };
                    if holds {
                        met = Some(side);
                        break;
                    }
                }
            }
            if let Some(side) = met {
                return Some(Outcome::new(side, verdict, Reason::Goal { index: index as u8, side }));
            }
        }
        if royalty.needed != [0; 2] {
            let royals =
                royalty.royal_kinds.iter().fold(B::EMPTY, |all, &kind| all | self.board.of_kind(kind));
            for side in [mover, !mover] {
                if (royals & self.board.side(side)).count() < royalty.needed[side.index()] {
                    return Some(Outcome::new(side, Verdict::Loss, Reason::RoyalLost));
                }
            }
        }
        if goals.standstills { self.standstill::<B>() } else { None }
    }

    #[inline(always)]
    fn is_extinct<B: Bits>(self, extinct: &Extinct, side: Side) -> bool {
        for group in &extinct.groups {
            let on_board = group.on_board::<B>(self.board, side).count();
            if on_board <= extinct.at_most {
                let counts_hands = extinct.counts_hands && self.game.mechanisms.goals.has_hands;
                let in_hand = |side| if counts_hands { group.in_hand(self.board, side) } else { 0 };
                let needed =
                    extinct.opponent_at_least + u32::from(extinct.reply && side == self.board.state.side);
                let opponent = group.on_board::<B>(self.board, !side).count() + in_hand(!side);
                if on_board + in_hand(side) <= extinct.at_most
                    && (needed..=extinct.opponent_at_most).contains(&opponent)
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn has_arrived<B: Bits>(self, reach: &Reach, side: Side) -> bool {
        let zone = B::of(&reach.zones[side.index()]);
        let there = reach.pieces.on_board::<B>(self.board, side) & zone;
        if there.is_empty() {
            return false;
        }
        let filled = reach.or_filled
            && (zone & B::of(self.game.grid.playable()) & !self.board.occupied::<B>()).is_empty();
        let exposed = || {
            there.count() == reach.count && there.squares().any(|at| self.is_attacked::<B>(at, !side, None))
        };
        (there.count() >= reach.count || filled) && !(reach.safe && exposed())
    }

    /// The side whose arrival ends the game now. `verdict` becomes a draw if both arrivals count.
    #[inline(never)]
    fn first_to_arrive<B: Bits>(
        self,
        reach: &Reach,
        arrived: [bool; 2],
        black_may: bool,
        verdict: &mut Verdict,
    ) -> Option<Side> {
        let (mover, to_move) = (self.last_mover(), self.board.state.side);
        let counts = Side::BOTH.map(|side| {
            arrived[side.index()]
                && match reach.timing {
                    Timing::AtOnce => side == mover || reach.safe || self.game.mechanisms.goals.displaced,
                    Timing::AfterReply => side == to_move && side != mover,
                    Timing::LevelTurns
                        if side == Side::White && to_move == Side::Black && black_may && !arrived[1] =>
                    {
                        let (mut moves, mut trial) = (Vec::new(), Trial::new(self));
                        (self.game.entry.list)(
                            self,
                            Wanted::ALL | Wanted::REGARDLESS,
                            Focus::NONE,
                            &mut moves,
                        );
                        !moves
                            .into_iter()
                            .any(|mv| trial.after(mv, |after| after.has_arrived::<B>(reach, Side::Black)))
                    }
                    Timing::LevelTurns => true,
                }
        });
        if counts == [true; 2] {
            *verdict = Verdict::Draw;
        }
        Side::BOTH.into_iter().find(|side| counts[side.index()])
    }
}
