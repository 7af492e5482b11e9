//! Pushing: a piece advances, and shoves the row in front of it.

use smallvec::SmallVec;

use super::spells;
use super::traits::{Mechanism, Traits};
use crate::board::{Bits, Cell, Effect, Move, MoveKind, Side, Square, SquareSet};
use crate::definition::{self, Distance, Edge, Key, Resolver, Whose};
use crate::movegen::{Batch, PositionRef};
use crate::tables::set_table::{SetTable, SetTableBuilder};

pub(crate) struct PushRule {
    rule: definition::Push,
    pub steps: Vec<(i8, i8)>,
    /// The next square in each direction.
    next: SetTable,
}

/// What a push does.
#[derive(Default)]
pub(crate) struct PushEffect {
    /// Where the pusher stops.
    pub landing: Square,
    /// The squares that it crosses, and that one.
    pub path: SmallVec<Square, 8>,
    /// Where each piece that moves comes from and goes to, the pusher first.
    pub moved: SmallVec<(Square, Square), 8>,
    /// The pieces that fall off.
    pub fallen: SmallVec<Square, 8>,
}

impl PushEffect {
    pub fn is_alone(&self) -> bool {
        self.moved.len() == 1 && self.fallen.is_empty()
    }

    pub fn effect(&self, from: Square) -> Effect {
        let mut captures = self.fallen.clone();
        captures.sort_unstable();
        Effect { from, to: self.landing, captures, displaced: None }
    }
}

impl PushRule {
    pub fn new(
        resolver: &mut Resolver,
        key: &Key,
        rule: &definition::Push,
        side: Side,
        words: usize,
    ) -> PushRule {
        let grid = resolver.grid;
        let steps: Vec<_> = resolver
            .leaps(&key.at("directions"), &rule.directions)
            .into_iter()
            .map(|v| side.turn(v))
            .collect();
        match rule.distance {
            Distance::Die if resolver.definition.turn.die.is_none() => {
                resolver.refuse(&key.at("distance"), "there is no die to push by: give `turn.die`");
            }
            Distance::Steps(0) => resolver.refuse(&key.at("distance"), "a push goes at least one step"),
            _ => {}
        }
        let mut next = SetTableBuilder::new(words, grid.area());
        for from in grid.playable().iter() {
            steps
                .iter()
                .filter_map(|&step| grid.step(from, step))
                .filter(|&to| to != from)
                .for_each(|to| next.insert(from.index(), to));
        }
        PushRule { rule: rule.clone(), steps, next: next.finish() }
    }

    /// Whether there is one push in each direction, whatever it meets, and none captures.
    #[inline(always)]
    pub fn is_unconditional(&self) -> bool {
        self.rule.idle && self.rule.alone && !self.rule.up_to && self.rule.edge == Edge::Stop
    }

    /// The pushes of the piece on `from`, if they are unconditional.
    #[inline(always)]
    pub fn all<B: Bits>(&self, from: Square) -> Batch<B> {
        Batch::new(Move::new(MoveKind::Push, from, Square(0)), self.next.get(from.index()))
    }

    pub fn next_squares(&self, from: Square) -> SquareSet {
        self.next.set(from.index())
    }
}

fn push_of(position: PositionRef<'_>, from: Square) -> Option<&PushRule> {
    let cell = position.board.cell(from);
    position.game.piece_rules(cell.side(), cell.kind()).push.as_ref()
}

fn push_distance(position: PositionRef, push: &PushRule) -> usize {
    match push.rule.distance {
        Distance::Die => position.board.state.extras.die.map_or(0, usize::from),
        Distance::Steps(steps) => steps.into(),
    }
}

/// Pushes at most `distance` steps, in one pass. Each step closes the nearest gap ahead, so the pieces before
/// the last gap that is closed end up packed in front of the pusher.
fn shove_along(
    position: PositionRef,
    push: &PushRule,
    from: Square,
    step: (i8, i8),
    distance: usize,
) -> PushEffect {
    let (rule, pusher) = (&push.rule, position.board.cell(from));
    let longest = rule.pieces.map_or(usize::MAX, usize::from);
    let gives_way = |cell: Cell| match rule.whose {
        Whose::Any => cell.is_piece(),
        Whose::Own => cell.belongs_to(pusher.side()),
        Whose::Enemy => cell.belongs_to(!pusher.side()),
    };
    let (mut line, mut row) = (SmallVec::<Square, 32>::new(), SmallVec::<Square, 32>::new());
    let (mut at, mut steps, mut packed) = (from, 0, 0);
    while steps < distance {
        let Some(next) = position.game.grid.step(at, step) else {
            // Beyond the edge, each piece of the row is one more gap.
            let falls = |&&square: &&Square| {
                spells::may_capture(position, pusher, square, position.board.cell(square))
            };
            let falling =
                if rule.edge == Edge::Capture { row.iter().rev().take_while(falls).count() } else { 0 };
            if falling > 0 {
                (steps, packed) = (distance.min(steps + falling), row.len());
            }
            break;
        };
        at = next;
        let cell = position.board.cell(at);
        if cell.is_empty() {
            (steps, packed) = (steps + 1, row.len());
        } else if at != from && gives_way(cell) && row.len() < longest {
            row.push(at);
        } else {
            break;
        }
        line.push(at);
    }
    let mut push_effect = PushEffect { landing: from, path: line[..steps].into(), ..PushEffect::default() };
    if steps > 0 {
        push_effect.landing = line[steps - 1];
        push_effect.moved.push((from, push_effect.landing));
        for (index, &square) in row[..packed].iter().enumerate() {
            match line.get(steps + index) {
                Some(&to) => push_effect.moved.push((square, to)),
                None => push_effect.fallen.push(square),
            }
        }
    }
    push_effect
}

/// What a push that was generated here does.
pub(crate) fn push_effect(position: PositionRef, mv: Move) -> Option<PushEffect> {
    let (from, push) = (mv.raw_from(), push_of(position, mv.raw_from())?);
    if push.rule.up_to {
        return Some(shove_along(
            position,
            push,
            from,
            *push.steps.get(mv.ordinal() >> 8)?,
            mv.ordinal() & 0xff,
        ));
    }
    let step = push.steps.iter().find(|&&step| position.game.grid.step(from, step) == Some(mv.raw_to()))?;
    Some(shove_along(position, push, from, *step, push_distance(position, push)))
}

pub(crate) fn for_each_push(position: PositionRef, from: Square, mut visit: impl FnMut(Move, &PushEffect)) {
    let Some(push) = push_of(position, from) else { return };
    let (rule, farthest) = (&push.rule, push_distance(position, push));
    let mut named = SmallVec::<Square, 32>::new();
    for (index, &step) in push.steps.iter().enumerate() {
        let Some(next) = position.game.grid.step(from, step).filter(|&next| next != from) else { continue };
        for distance in if rule.up_to { 1 } else { farthest }..=farthest {
            let push_effect = shove_along(position, push, from, step, distance);
            if rule.up_to && push_effect.path.len() < distance && distance > 1 {
                break;
            }
            let to = if rule.up_to && !push_effect.path.is_empty() { push_effect.landing } else { next };
            let allowed =
                if push_effect.path.is_empty() { rule.idle } else { rule.alone || !push_effect.is_alone() };
            // Where two directions lead to one square, the square names the first.
            if allowed && !named.contains(&to) {
                let ordinal = if rule.up_to { index << 8 | distance } else { 0 };
                visit(Move::new(MoveKind::Push, from, to).with_ordinal(ordinal), &push_effect);
            }
            if allowed || !rule.up_to {
                named.push(to);
            }
        }
    }
}

impl Mechanism for definition::Push {
    fn traits(&self) -> Traits {
        let Self { directions: _, distance: _, up_to: _, pieces: _, whose: _, edge, alone: _, idle: _ } =
            self;
        // A pawn can be pushed back.
        Traits::DISPLACES_PIECES
            | Traits::UNDOES_PROGRESS
            | (Traits::REMOVES_PIECES | Traits::WINS_WITH_LITTLE).when(*edge == Edge::Capture)
    }
}
