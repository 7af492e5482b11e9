//! What the walker finds for one piece: its effects, the moves that stand for them, and its threats.

use smallvec::SmallVec;

use super::PositionRef;
use super::walker::{Arrival, Observer, Walk};
use crate::board::{Cell, Effect, MAX_ORDINAL, Move, MoveKind, Piece, Route, Square, SquareSet};
use crate::mechanisms::castling::partner_landing;
use crate::mechanisms::{push, royalty};
use crate::tables::budget;

/// The distinct moves that walks have found for one piece.
#[derive(Default)]
pub(crate) struct Found {
    /// Destinations of moves that take nothing, or only the enemy there.
    pub plain: SquareSet,
    /// Destinations that only a term which needs a safe path reaches.
    pub needs_safe_path: SquareSet,
    /// Destinations of en-passant captures, which replace the quiet move there.
    pub en_passant: SquareSet,
    /// Moves that name their other victim, and the piece's pass.
    pub named: SmallVec<Move, 16>,
    /// The effects that a move's own squares cannot name, sorted.
    pub compound: SmallVec<Effect, 4>,
}

struct Collector<'a> {
    position: PositionRef<'a>,
    mover: Square,
    found: &'a mut Found,
}

impl Observer for Collector<'_> {
    #[inline]
    fn arrive(&mut self, arrival: Arrival) {
        let (from, to, found) = (self.mover, arrival.to, &mut *self.found);
        if arrival.mover != from {
            return;
        }
        let board = self.position.board;
        let takes_friend = || board.cell(to).belongs_to(board.cell(from).side());
        let plain = if arrival.needs_safe_path { &mut found.needs_safe_path } else { &mut found.plain };
        let mv = match *arrival.captures {
            _ if arrival.displaced.is_some() => None,
            [] if from == to => Some(Move::plain(from, to)),
            [] => return plain.insert(to),
            [victim] if victim == to && !takes_friend() => return plain.insert(to),
            [victim] if arrival.en_passant => {
                found.en_passant.insert(to);
                Some(Move::new(MoveKind::EnPassant, from, to).with_via(victim))
            }
            [victim] if victim != to => Some(Move::new(MoveKind::Overtake, from, to).with_via(victim)),
            [a, b] if (a == to || b == to) && !takes_friend() => {
                Some(Move::new(MoveKind::Overtake, from, to).with_via(if a == to { b } else { a }))
            }
            _ => None,
        };
        match mv {
            Some(mv) if found.named.last() == Some(&mv) => {}
            Some(mv) => found.named.push(mv),
            None => found.compound.push(arrival.effect()),
        }
    }
}

impl Observer for Vec<Effect> {
    fn arrive(&mut self, arrival: Arrival) {
        self.push(arrival.effect());
    }
}

/// Which of a piece's terms to walk.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// The terms that kernels make are walked as well.
    pub all: bool,
    pub captures: bool,
    pub first_moves: bool,
}

impl Scope {
    pub const UNLOWERED: Scope = Scope { all: false, captures: true, first_moves: true };
    pub const ALL: Scope = Scope { all: true, ..Scope::UNLOWERED };
}

impl Found {
    /// The compound effects, each with the move that stands for it.
    pub fn compound_moves(&self) -> impl Iterator<Item = (Move, &Effect)> {
        self.compound.chunk_by(|a, b| a.to == b.to).flat_map(|alike| {
            let named = |(ordinal, effect): (usize, &Effect)| {
                Move::new(MoveKind::Compound, effect.from, effect.to).with_ordinal(ordinal % MAX_ORDINAL)
            };
            alike.iter().enumerate().map(named).zip(alike)
        })
    }
}

impl<'a> PositionRef<'a> {
    /// Walks the terms of the piece on `from`, and those that its friends lend it.
    fn walk<O: Observer>(self, from: Square, scope: Scope, observer: O) -> O {
        let cell = self.board.cell(from);
        let (side_rules, piece_rules) =
            (self.game.side_rules(cell.side()), self.game.piece_rules(cell.side(), cell.kind()));
        let mut walk = Walk::new(self, from, cell, observer);
        walk.no_first_moves = !scope.first_moves;
        if scope.all {
            piece_rules.terms.iter().for_each(|term| walk.term(term));
        } else {
            let en_passant =
                if self.board.passed().is_empty() { &[][..] } else { &piece_rules.walked_en_passant };
            for term in piece_rules.walked.iter().chain(en_passant).map(|&index| &piece_rules.terms[index]) {
                if scope.captures || !term.only_captures {
                    walk.term(term);
                }
            }
        }
        let mut observer = walk.observer;
        for piece_rules in side_rules
            .move_loops
            .slow_types
            .iter()
            .filter(|_| side_rules.induces)
            .map(|kind| &side_rules.types[kind.index()])
        {
            let Some(lends_to) = &piece_rules.lends_to else { continue };
            let friends = self.board.squares_of(cell.side(), piece_rules.kind);
            for friend in friends.filter(|&friend| friend != from && lends_to.has(friend.index(), from)) {
                let mut walk = Walk::new(self, friend, self.board.cell(friend), observer);
                piece_rules.terms.iter().filter(|term| term.induces()).for_each(|term| walk.term(term));
                observer = walk.observer;
            }
        }
        observer
    }

    /// Fills `found`, which must be empty, with the moves of the piece on `from`.
    pub(crate) fn find_moves(self, from: Square, scope: Scope, found: &mut Found) {
        self.walk(from, scope, Collector { position: self, mover: from, found });
        if found.named.len() > 1 {
            found.named.sort_unstable();
            found.named.dedup();
            // A jump that happens to take the piece that passed is the same move as taking it en passant.
            let doubles = |mv: Move, all: &[Move]| {
                let twin = Move::new(MoveKind::EnPassant, from, mv.raw_to()).with_via(mv.raw_via());
                mv.kind() == MoveKind::Overtake && all.contains(&twin)
            };
            if !self.board.passed().is_empty() {
                let all = found.named.clone();
                found.named.retain(|mv| !doubles(*mv, &all));
            }
        }
        if found.compound.len() > 1 {
            found.compound.sort_unstable();
            found.compound.dedup();
            if found.compound.chunk_by(|a, b| a.to == b.to).any(|alike| alike.len() > MAX_ORDINAL) {
                budget::spend(u32::MAX);
            }
        }
    }

    /// The effects of the piece's own terms, those that it lends included, in no order and with repeats.
    pub(crate) fn all_effects(self, from: Square) -> Vec<Effect> {
        let cell = self.board.cell(from);
        let mut walk = Walk::new(self, from, cell, Vec::new());
        self.game.piece_rules(cell.side(), cell.kind()).terms.iter().for_each(|term| walk.term(term));
        walk.observer
    }

    /// What a move of a piece does by itself.
    pub(crate) fn effect(self, mv: Move) -> Option<Effect> {
        let (from, to) = mv.from().zip(mv.to())?;
        let mut effect = Effect { from, to, captures: SmallVec::new(), displaced: None };
        match mv.kind() {
            MoveKind::Castle => effect.displaced = Some((mv.raw_via(), partner_landing(mv))),
            MoveKind::Push => return Some(push::push_effect(self, mv)?.effect(from)),
            MoveKind::Compound => {
                let royal =
                    self.game.piece_rules(self.board.cell(from).side(), self.board.cell(from).kind()).royal;
                let first_moves =
                    !(royal && self.board.cell(from).is_unmoved() && royalty::royal_in_check(self));
                let mut found = Found::default();
                self.find_moves(from, Scope { first_moves, ..Scope::UNLOWERED }, &mut found);
                return found.compound.into_iter().filter(|effect| effect.to == to).nth(mv.ordinal());
            }
            _ => {
                effect.captures.extend(mv.via());
                effect.captures.extend((from != to && self.board.cell(to).is_piece()).then_some(to));
                effect.captures.sort_unstable();
            }
        }
        Some(effect)
    }

    /// The ways in which the piece's legs have an effect.
    pub(crate) fn routes(self, effect: &Effect) -> Vec<Route> {
        struct RouteCollector<'e>(&'e Effect, Vec<Route>);

        impl Observer for RouteCollector<'_> {
            const TRACES: bool = true;

            fn arrive(&mut self, arrival: Arrival) {
                if arrival.to != self.0.to || arrival.effect() != *self.0 || self.1.len() >= 64 {
                    return;
                }
                // Under induction the trail begins with the lender's way to the mover.
                let lent = arrival.trail.iter().position(|&step| step == (arrival.mover, true));
                let trail =
                    &arrival.trail[lent.filter(|_| arrival.to != arrival.mover).map_or(0, |at| at + 1)..];
                let mut route = Route {
                    stops: trail.iter().filter(|step| step.1).map(|step| step.0).collect(),
                    path: trail.iter().map(|step| step.0).collect(),
                };
                for squares in [&mut route.stops, &mut route.path] {
                    if squares.last() != Some(&arrival.to) {
                        squares.push(arrival.to);
                    }
                }
                if !self.1.contains(&route) {
                    self.1.push(route);
                }
            }
        }

        let mut routes = self.walk(effect.from, Scope::ALL, RouteCollector(effect, Vec::new())).1;
        routes.sort_by_key(|route| (route.stops.len(), route.path.len()));
        routes
    }

    /// Whether the unlowered terms of the piece on `from` could capture `target`. The squares that the answer
    /// depends on are added to `read`.
    pub(crate) fn walker_captures(self, from: Square, target: &Target, read: &mut SquareSet) -> bool {
        struct Hunter<'h> {
            target: &'h Target,
            read: &'h mut SquareSet,
            caught: bool,
        }

        impl Observer for Hunter<'_> {
            #[inline(always)]
            fn see(&mut self, square: Square, cell: Cell) -> Cell {
                self.read.insert(square);
                match square {
                    _ if square == self.target.square => self.target.cell,
                    _ if Some(square) == self.target.lifted => Cell::EMPTY,
                    _ => cell,
                }
            }

            #[inline(always)]
            fn seeks(&self) -> Option<Square> {
                Some(self.target.square)
            }

            fn pretends_royal(&self, square: Square) -> bool {
                square == self.target.square && self.target.royal
            }

            fn arrive(&mut self, arrival: Arrival) {
                self.caught |= !arrival.en_passant && arrival.captures.contains(&self.target.square);
            }
        }

        let cell = self.board.cell(from);
        let piece_rules = self.game.piece_rules(cell.side(), cell.kind());
        let mut walk = Walk::new(self, from, cell, Hunter { target, read, caught: false });
        piece_rules.walked.iter().for_each(|&index| walk.term(&piece_rules.terms[index]));
        walk.observer.caught
    }

    /// Where the unlowered terms of a piece would go and what they would threaten, among enemies on `occupied`.
    pub(crate) fn walked_reach(
        self,
        piece: Piece,
        from: Square,
        occupied: &SquareSet,
    ) -> (SquareSet, SquareSet) {
        struct Surveyor<'s>(&'s SquareSet, Cell, (SquareSet, SquareSet));

        impl Observer for Surveyor<'_> {
            const SURVEYS: bool = true;

            fn see(&mut self, square: Square, _: Cell) -> Cell {
                if self.0.contains(square) { self.1 } else { Cell::EMPTY }
            }

            // The supposed enemies have the piece's own type, which must not make them immune.
            fn waives_privileges(&self) -> bool {
                true
            }

            fn threatens(&mut self, square: Square) {
                self.2.1.insert(square);
            }

            fn arrive(&mut self, arrival: Arrival) {
                if arrival.captures.is_empty() && arrival.to != arrival.mover {
                    self.2.0.insert(arrival.to);
                }
                arrival.captures.iter().for_each(|&victim| self.2.1.insert(victim));
            }
        }

        let piece_rules = self.game.piece_rules(piece.side(), piece.kind());
        let mut walk = Walk::new(
            self,
            from,
            piece.cell(),
            Surveyor(occupied, piece.cell().converted(), Default::default()),
        );
        let own_moves =
            piece_rules.walked.iter().map(|&index| &piece_rules.terms[index]).filter(|term| !term.imitates());
        own_moves.for_each(|term| walk.term(term));
        let (quiet, mut threats) = walk.observer.2;
        threats.remove(from);
        (quiet, threats & piece_rules.zone)
    }
}

/// A piece, real or supposed, whose safety is in question.
pub(crate) struct Target {
    pub square: Square,
    pub cell: Cell,
    pub royal: bool,
    /// The square that it has left for this one.
    pub lifted: Option<Square>,
}
