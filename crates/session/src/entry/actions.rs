//! The fixed index of actions, and each move as a sequence of them.

use nightrider::{Kind, Move, MoveKind, Piece, Position, Rules, Side, Square, SquareSet};

/// An index in an [`ActionSpace`].
pub type Action = u32;

/// Ends a move that could have had further parts.
pub(super) const FINISH: Action = 0;
/// Prefers the next of several moves that nothing else tells apart.
pub(super) const OTHER: Action = 1;
const PASS: Action = 2;
const PUSH: Action = 3;
const WORDS: [&str; 4] = ["finish", "other", "pass", "push"];

/// With more pairs of squares, or more drops, than this, each takes two actions.
const MAX_JOINT: usize = 1 << 15;

/// What an action stands for, with squares as White sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// `finish`, `other`, `pass` or `push`.
    Word(&'static str),
    /// One square of a move.
    Square(Square),
    /// A type to drop, gate in or promote to.
    Kind(Kind),
    /// An origin and a destination.
    Pair(Square, Square),
    /// A type, and where it is dropped.
    Drop(Kind, Square),
}

/// The fixed index of a game's actions.
///
/// A move begins with one action for its two squares or its drop. Further actions are asked for only while
/// several legal moves begin alike. Black's squares are mirrored, so that both sides play up the board.
#[derive(Clone, Debug)]
pub struct ActionSpace {
    meanings: Vec<Meaning>,
    area: usize,
    /// Each square as each side sees it.
    views: [Vec<Square>; 2],
    /// The action that begins a move, by origin and destination.
    pairs: Vec<Action>,
    /// By type: the action that drops it on the first square, if drops are single actions.
    drops: Vec<Option<Action>>,
}

impl ActionSpace {
    /// The same rules always give the same index.
    pub fn new(rules: &Rules) -> ActionSpace {
        let (grid, area) = (rules.grid(), rules.grid().area());
        let views = [grid.squares().collect(), grid.squares().map(|square| grid.mirror(square)).collect()];
        let mut meanings = Vec::from(WORDS.map(Meaning::Word));
        meanings.extend(grid.squares().map(Meaning::Square).chain(rules.kinds().map(Meaning::Kind)));
        let mut actions = ActionSpace { meanings, area, views, pairs: Vec::new(), drops: Vec::new() };
        actions.pairs = grid.squares().flat_map(|from| vec![square_action(from); area]).collect();

        let reach: Vec<_> = grid.squares().map(|from| actions.destinations(rules, from)).collect();
        if reach.iter().map(SquareSet::len).sum::<usize>() <= MAX_JOINT {
            for (from, to) in
                grid.squares().flat_map(|from| reach[from.index()].iter().map(move |to| (from, to)))
            {
                actions.pairs[from.index() * area + to.index()] = actions.size() as Action;
                actions.meanings.push(Meaning::Pair(from, to));
            }
        }

        let (facts, few) = (rules.facts(), rules.kinds().len() * area <= MAX_JOINT);

        for kind in rules.kinds() {
            let held = rules.has_hands() && !facts.gating && !rules.id(kind).starts_with('+');
            let joint = few && (held || facts.unlimited.contains(kind));
            actions.drops.push(joint.then_some(actions.size() as Action));
            actions.meanings.extend(grid.squares().filter(|_| joint).map(|to| Meaning::Drop(kind, to)));
        }
        actions
    }

    /// Where pieces plainly go from a square. A move that this misses is entered as two squares.
    fn destinations(&self, rules: &Rules, from: Square) -> SquareSet {
        let mut squares = SquareSet::EMPTY;
        for side in Side::BOTH {
            let (from, mut reached) = (self.view(side, from), SquareSet::EMPTY);
            for kind in rules.kinds() {
                let (quiet, captures) = rules.reach(Piece::new(side, kind), from, &SquareSet::EMPTY);
                reached |= quiet | captures;
            }
            squares |= reached.iter().map(|to| self.view(side, to)).collect();
        }
        squares
    }

    /// How many actions there are.
    #[inline]
    pub fn size(&self) -> usize {
        self.meanings.len()
    }

    /// What an action of this space stands for.
    #[inline]
    pub fn meaning(&self, action: Action) -> Meaning {
        self.meanings[action as usize]
    }

    /// The name of each action, such as `e2e4`, `Q` or `P@e5`.
    pub fn names(&self, rules: &Rules) -> Vec<String> {
        let (name, id) = (|square| rules.grid().name(square), |kind| rules.id(kind).to_uppercase());
        let spell = |&meaning: &Meaning| match meaning {
            Meaning::Word(word) => word.into(),
            Meaning::Square(square) => name(square),
            Meaning::Kind(kind) => id(kind),
            Meaning::Pair(from, to) => name(from) + &name(to),
            Meaning::Drop(kind, to) => format!("{}@{}", id(kind), name(to)),
        };
        self.meanings.iter().map(spell).collect()
    }

    /// A square as this side sees it.
    #[inline]
    pub fn view(&self, side: Side, square: Square) -> Square {
        self.views[side.index()][square.index()]
    }

    fn kind_action(&self, kind: Kind) -> Action {
        (WORDS.len() + self.area + kind.index()) as Action
    }

    #[inline]
    pub(super) fn first(&self, side: Side, mv: Move) -> Action {
        let seen = |square| self.view(side, square);
        match (mv.from(), mv.to(), mv.dropped()) {
            (Some(from), Some(to), _) => self.pairs[seen(from).index() * self.area + seen(to).index()],
            (_, Some(to), Some(kind)) => match self.drops[kind.index()] {
                Some(first) => first + seen(to).index() as Action,
                None => self.kind_action(kind),
            },
            _ => mv
                .wall()
                .filter(|_| mv.kind() == MoveKind::Wall)
                .map_or(PASS, |wall| square_action(seen(wall))),
        }
    }

    /// Every part of a legal move, ending in [`FINISH`].
    pub(super) fn parts(&self, position: &Position, mv: Move) -> Vec<Action> {
        let side = position.side();
        let square = |square| square_action(self.view(side, square));
        let mut parts = vec![self.first(side, mv)];
        if matches!(self.meaning(parts[0]), Meaning::Square(_) | Meaning::Kind(_)) {
            parts.extend(mv.to().map(square));
        }
        match mv.kind() {
            MoveKind::Push => parts.push(PUSH),
            MoveKind::Compound => {
                for effect in position.effect(mv).iter() {
                    let displaced = effect.displaced.into_iter().flat_map(<[Square; 2]>::from);
                    parts.extend(effect.captures.iter().copied().chain(displaced).map(square));
                }
            }
            _ => parts.extend(mv.via().map(square)),
        }
        parts.extend(mv.change().map(|change| self.kind_action(change.kind())));
        parts.extend(mv.gate().into_iter().flat_map(|(kind, at)| [self.kind_action(kind), square(at)]));
        parts.extend(mv.wall().filter(|_| mv.kind() != MoveKind::Wall).map(square));
        parts.push(FINISH);
        parts
    }
}

fn square_action(square: Square) -> Action {
    (WORDS.len() + square.index()) as Action
}
