//! Pushing: a piece advances, and shoves the row in front of it.

use smallvec::SmallVec;

use crate::board::{Bits, Cell};
use crate::compile::table::{Table, TableBuilder};
use crate::compile::{Key, Resolver};
use crate::definition::{self, Distance, Edge, Whose};
use crate::movegen::{Batch, Node};
use crate::{Effect, Move, MoveKind, Side, Square};

pub(crate) struct Push {
    rule: definition::Push,
    pub steps: Vec<(i8, i8)>,
    /// The next square in each direction.
    next: Table,
}

/// What a push does.
#[derive(Default)]
pub(crate) struct Shove {
    /// Where the pusher stops.
    pub landing: Square,
    /// The squares that it crosses, and that one.
    pub path: SmallVec<[Square; 8]>,
    /// Where each piece that moves comes from and goes to, the pusher first.
    pub moved: SmallVec<[(Square, Square); 8]>,
    /// The pieces that fall off.
    pub fallen: SmallVec<[Square; 8]>,
}

impl Shove {
    pub fn is_alone(&self) -> bool {
        self.moved.len() == 1 && self.fallen.is_empty()
    }

    pub fn effect(&self, from: Square) -> Effect {
        let mut captures = self.fallen.clone();
        captures.sort_unstable();
        Effect { from, to: self.landing, captures, displaced: None }
    }
}

impl Push {
    pub fn new(
        resolver: &mut Resolver,
        key: &Key,
        rule: &definition::Push,
        side: Side,
        words: usize,
    ) -> Push {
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
        let mut next = TableBuilder::new(words, grid.area());
        for from in grid.playable().iter() {
            steps
                .iter()
                .filter_map(|&step| grid.step(from, step))
                .filter(|&to| to != from)
                .for_each(|to| next.insert(from.index(), to));
        }
        Push { rule: rule.clone(), steps, next: next.finish() }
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

    pub fn next_squares(&self, from: Square) -> crate::SquareSet {
        self.next.set(from.index())
    }
}

impl Node<'_> {
    fn push_of(&self, from: Square) -> Option<&Push> {
        let cell = self.board.cell(from);
        self.game.unit(cell.side(), cell.kind()).push.as_ref()
    }

    fn push_distance(self, push: &Push) -> usize {
        match push.rule.distance {
            Distance::Die => self.board.state.die.into(),
            Distance::Steps(steps) => steps.into(),
        }
    }

    /// Pushes at most `distance` steps, in one pass. Each step closes the nearest gap ahead, so the pieces before
    /// the last gap that is closed end up packed in front of the pusher.
    fn shove_along(self, push: &Push, from: Square, step: (i8, i8), distance: usize) -> Shove {
        let (rule, pusher) = (&push.rule, self.board.cell(from));
        let longest = rule.pieces.map_or(usize::MAX, usize::from);
        let gives_way = |cell: Cell| match rule.whose {
            Whose::Any => cell.is_piece(),
            Whose::Own => cell.belongs_to(pusher.side()),
            Whose::Enemy => cell.belongs_to(!pusher.side()),
        };
        let (mut line, mut row) = (SmallVec::<[Square; 32]>::new(), SmallVec::<[Square; 32]>::new());
        let (mut at, mut steps, mut packed) = (from, 0, 0);
        while steps < distance {
            let Some(next) = self.game.grid.step(at, step) else {
                // Beyond the edge, each piece of the row is one more gap.
                let falls = |&&square: &&Square| self.may_capture(pusher, square, self.board.cell(square));
                let falling =
                    if rule.edge == Edge::Capture { row.iter().rev().take_while(falls).count() } else { 0 };
                if falling > 0 {
                    (steps, packed) = (distance.min(steps + falling), row.len());
                }
                break;
            };
            at = next;
            let cell = self.board.cell(at);
            if cell.is_empty() {
                (steps, packed) = (steps + 1, row.len());
            } else if at != from && gives_way(cell) && row.len() < longest {
                row.push(at);
            } else {
                break;
            }
            line.push(at);
        }
        let mut shove = Shove { landing: from, path: line[..steps].into(), ..Shove::default() };
        if steps > 0 {
            shove.landing = line[steps - 1];
            shove.moved.push((from, shove.landing));
            for (index, &square) in row[..packed].iter().enumerate() {
                match line.get(steps + index) {
                    Some(&to) => shove.moved.push((square, to)),
                    None => shove.fallen.push(square),
                }
            }
        }
        shove
    }

    /// What a push that was generated here does.
    pub(crate) fn shove(self, mv: Move) -> Option<Shove> {
        let (from, push) = (mv.raw_from(), self.push_of(mv.raw_from())?);
        if push.rule.up_to {
            return Some(self.shove_along(
                push,
                from,
                *push.steps.get(mv.ordinal() >> 8)?,
                mv.ordinal() & 0xff,
            ));
        }
        let step = push.steps.iter().find(|&&step| self.game.grid.step(from, step) == Some(mv.raw_to()))?;
        Some(self.shove_along(push, from, *step, self.push_distance(push)))
    }

    pub(crate) fn for_each_push(self, from: Square, mut visit: impl FnMut(Move, &Shove)) {
        let Some(push) = self.push_of(from) else { return };
        let (rule, farthest) = (&push.rule, self.push_distance(push));
        let mut named = SmallVec::<[Square; 32]>::new();
        for (index, &step) in push.steps.iter().enumerate() {
            let Some(next) = self.game.grid.step(from, step).filter(|&next| next != from) else { continue };
            for distance in if rule.up_to { 1 } else { farthest }..=farthest {
                let shove = self.shove_along(push, from, step, distance);
                if rule.up_to && shove.path.len() < distance && distance > 1 {
                    break;
                }
                let to = if rule.up_to && !shove.path.is_empty() { shove.landing } else { next };
                let allowed = if shove.path.is_empty() { rule.idle } else { rule.alone || !shove.is_alone() };
                // Where two directions lead to one square, the square names the first.
                if allowed && !named.contains(&to) {
                    let ordinal = if rule.up_to { index << 8 | distance } else { 0 };
                    visit(Move::new(MoveKind::Push, from, to).with_ordinal(ordinal), &shove);
                }
                if allowed || !rule.up_to {
                    named.push(to);
                }
            }
        }
    }
}
