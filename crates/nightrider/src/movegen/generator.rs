//! The moves of all the pieces, loop by loop.

use super::{Batch, Danger, Fills, Isa, Node, Sink, Wanted, targets, tuned};
use crate::board::Bits;
use crate::compile::Army;
use crate::compile::crowds::Shift;
use crate::compile::kernels::Beyond;
use crate::compile::roster::{LOOKUP_HALF, Part};
use crate::{Move, Side, Square};

/// One position's sets, as the loops want them.
pub(crate) struct Generator<'a, B, I> {
    pub node: Node<'a>,
    pub isa: I,
    pub army: &'a Army,
    pub side: Side,
    pub own: B,
    pub enemy: B,
    pub occupied: B,
    /// The royal whose lines bind the moves.
    pub royal: Option<Square>,
    /// Where a piece may land, unless it is `bound` by standing on one of them.
    pub landings: B,
    pub bound: B,
    pub check: bool,
    /// The moves come out safe for the royals. Otherwise they have to be tested.
    pub exact: bool,
    pub wanted: Wanted,
    /// The empty squares, if quiet moves are wanted.
    pub vacant: B,
    /// The enemies that can be captured, if captures are wanted.
    pub prey: B,
}

impl<'a, B: Bits, I: Isa> Generator<'a, B, I> {
    #[inline(always)]
    pub(super) fn new(node: Node<'a>, isa: I) -> Self {
        let (game, board) = (node.game, node.board);
        let side = board.state.side;
        let (own, enemy) = (board.side::<B>(side), board.side::<B>(!side));
        let occupied = own | enemy | B::of(&board.walls);
        let royalty = &game.mechanisms.royalty;
        let (mut royal, mut exact) = (None, royalty.by_lines);
        let (mut landings, mut bound, mut check) = (B::FULL, B::EMPTY, false);
        let royals = royalty.guarded::<B>(board) & own;
        if exact && royals.any() {
            let square = royals.lowest();
            let found = node.demands(game.threats(!side, square), enemy, occupied, None);
            let cornered = found.check && !game.definition.check.flight;
            exact = !(found.unsure || royals.several() || cornered || board.state.facing > 0);
            if exact {
                (royal, landings, bound, check) = (Some(square), found.landings, found.bound, found.check);
            }
        }
        let (army, wanted, vacant, prey) = (game.army(side), Wanted::empty(), B::EMPTY, B::EMPTY);
        Generator {
            node,
            isa,
            army,
            side,
            own,
            enemy,
            occupied,
            royal,
            landings,
            bound,
            check,
            exact,
            wanted,
            vacant,
            prey,
        }
    }

    /// Field by field, since a copy of the whole would need it in memory.
    #[inline(always)]
    pub fn copy(&self) -> Self {
        Generator { ..*self }
    }

    /// Does work that is not inlined on copies, so that the originals can stay in registers.
    #[inline(always)]
    pub fn apart<S: Sink<B>>(&self, sink: &mut S, work: impl FnOnce(&Self, &mut S)) {
        let copy = self.copy();
        sink.lend(|sink| work(&copy, sink));
    }

    #[inline(always)]
    pub(super) fn generate<S: Sink<B>>(&mut self, wanted: Wanted, sink: &mut S) {
        self.wanted = wanted;
        self.vacant = (!self.occupied).when(wanted.contains(Wanted::QUIET));
        self.prey = self.enemy.when(wanted.contains(Wanted::CAPTURES));
        let mut movers = self.own;
        if S::KEEPS && !self.node.game.mechanisms.spells.is_empty() {
            let (frozen, protected) = self.node.spellbound(self.side);
            movers &= !B::of(&frozen);
            self.prey &= !B::of(&protected);
        }
        if wanted.intersects(Wanted::QUIET | Wanted::CAPTURES) {
            let ordinary = self.special_moves(movers, sink);
            self.ordinary_moves(ordinary, sink);
        }
        if wanted.contains(Wanted::DROPS) && !self.army.drops.is_empty() {
            self.drop(sink);
        }
    }

    /// Puts the moves of the royal and of the pieces that need more than kernels. Returns the other pieces.
    #[inline(always)]
    fn special_moves<S: Sink<B>>(&self, mut movers: B, sink: &mut S) -> B {
        let (board, roster) = (self.node.board, &self.army.roster);
        let mut special = self.bound;
        if board.has_rights() {
            special |= self.army.en_passant.candidates::<B>(board);
        }
        for (kind, squares) in &roster.alerts {
            special |= board.of_kind::<B>(*kind) & B::of(squares);
        }
        for &kind in &roster.elaborate {
            let pieces = board.of_kind::<B>(kind) & movers;
            if pieces.any() {
                special |= self.elaborate_pieces(&self.army.units[kind.index()], pieces, sink) & pieces;
            }
        }
        let (castlers, mut safe) = (movers, B::EMPTY);
        if let Some(royal) = self.royal {
            match &roster.royal_leaps[board.cell(royal).kind().index()] {
                Some(leaps) if !special.has(royal) => {
                    safe = self
                        .safe_squares(self.royal, leaps.get::<B>(royal.index()) & (self.vacant | self.prey));
                    sink.put(Batch::new(Move::plain(royal, Square(0)), safe));
                    movers ^= B::only(royal);
                }
                _ => special |= B::only(royal),
            }
        }
        if self.wanted.contains(Wanted::QUIET) && (B::of(&board.unmoved) & self.own).any() {
            self.castle(castlers, safe, sink);
        }
        special &= movers;
        if special.any() {
            self.apart(sink, |generator, sink| generator.piece_by_piece(special, sink));
        }
        movers ^ special
    }

    /// Those of `squares` where a royal would be safe, having come from `from` or from the hand.
    #[inline(always)]
    pub fn safe_squares(&self, from: Option<Square>, squares: B) -> B {
        let occupied = self.occupied ^ from.map_or(B::EMPTY, B::only);
        let mut safe = squares;
        for to in squares.squares() {
            // No piece attacks its own square, so a captured attacker needs no removing.
            let attacked =
                match self.node.danger(self.node.game.threats(!self.side, to), self.enemy, occupied) {
                    Danger::Unsure => self.node.is_attacked::<B>(to, !self.side, from),
                    danger => danger == Danger::Attacked,
                };
            safe ^= B::only(to).when(attacked);
        }
        safe
    }

    /// The same, out of the way of the hot loops.
    #[inline(never)]
    pub fn safe_squares_apart(&self, from: Option<Square>, squares: B) -> B {
        tuned!(self.isa, self.safe_squares(from, squares))
    }

    /// The pieces that have moves beyond their kernels' here. Pushes that need no thought are put at once.
    #[inline(always)]
    fn elaborate_pieces<S: Sink<B>>(&self, unit: &crate::compile::Unit, pieces: B, sink: &mut S) -> B {
        let mut special = match &unit.openers {
            Some(_) if !self.wanted.contains(Wanted::CAPTURES) => B::EMPTY,
            Some(openers) => {
                let mut jumpers = B::EMPTY;
                for jump in openers {
                    let open = self.enemy.shifted(-jump.victim) & (!self.occupied).shifted(-jump.landing);
                    jumpers |= B::of(&jump.sources) & open;
                }
                jumpers
            }
            None if unit.walks_only_to_capture && !self.wanted.contains(Wanted::CAPTURES) => B::EMPTY,
            None => pieces,
        };
        if unit.promotions.has_standing() {
            special |= self.node.may_promote_standing(unit, pieces);
        }
        if unit.first_kernels.is_some() && (unit.shifts.is_empty() || !unit.spared.is_empty()) {
            special |= B::of(&self.node.board.unmoved);
        }
        match &unit.push {
            Some(push) if self.pushes_freely(unit) && self.wanted.contains(Wanted::QUIET) => {
                for from in pieces.squares() {
                    sink.put(push.all::<B>(from));
                }
            }
            Some(_) => special = pieces,
            None => {}
        }
        special
    }

    #[inline(always)]
    fn ordinary_moves<S: Sink<B>>(&self, movers: B, sink: &mut S) {
        let (board, roster, occupied) = (self.node.board, &self.army.roster, self.occupied);
        let (vacant, prey) = (self.vacant & self.landings, self.prey & self.landings);
        macro_rules! each_piece {
            ($parts:expr, |$table:ident, $from:ident| $targets:expr) => {
                for Part { kind, table } in $parts {
                    let $table = table.words();
                    for $from in (board.of_kind::<B>(*kind) & movers).squares() {
                        sink.put(Batch::new(Move::plain($from, Square(0)), $targets & (vacant | prey)));
                    }
                }
            };
        }
        for (kind, shifts) in &roster.crowds {
            self.crowd(
                shifts,
                board.of_kind::<B>(*kind) & movers,
                [B::EMPTY, vacant, prey, vacant | prey],
                sink,
            );
        }
        each_piece!(&roster.leaps, |table, from| B::load(table, from.index()));
        if const { B::WORDS == 1 && I::GATHERS } {
            let blockers = occupied.widened().words()[0];
            each_piece!(&roster.lookups, |table, from| {
                let row = &table.as_chunks::<{ 2 * LOOKUP_HALF }>().0[from.index()];
                let isa = self.isa;
                let rides = |half: usize| {
                    row[half + 1 + isa.gather(blockers, row[half]) as usize % (LOOKUP_HALF - 1)]
                };
                B::load(&[rides(0) | rides(LOOKUP_HALF)], 0)
            });
        }
        each_piece!(&roster.crosses, |table, from| targets::cross(table, from, occupied));
        each_piece!(&roster.lines, |table, from| targets::slide(table, from, occupied));
        for (kind, gated) in &roster.lame {
            for from in (board.of_kind::<B>(*kind) & movers).squares() {
                let targets = targets::beyond_gates(gated, Beyond::Leaps, from, occupied);
                sink.put(Batch::new(Move::plain(from, Square(0)), targets & (vacant | prey)));
            }
        }
        for &kind in &roster.mixed {
            let pieces = board.of_kind::<B>(kind) & movers;
            if pieces.is_empty() {
                continue;
            }
            let unit = &self.army.units[kind.index()];
            let (mut prey, mut no_screens) = (prey, B::EMPTY);
            if unit.choosy {
                (prey, no_screens) =
                    (prey & !board.of_kinds::<B>(&unit.spared), board.of_kinds(&unit.no_screens));
            }
            for from in pieces.squares() {
                let reach = targets::reach(&unit.kernels, from, occupied, no_screens);
                sink.put(Batch::new(
                    Move::plain(from, Square(0)),
                    (reach.quiet & vacant) | (reach.captures & prey),
                ));
            }
        }
    }

    /// `allowed` holds the landings for each way of using a square.
    #[inline(always)]
    fn crowd<S: Sink<B>>(&self, shifts: &[Shift], pieces: B, allowed: [B; 4], sink: &mut S) {
        for shift in shifts {
            let mut movers = pieces & B::of(&shift.sources);
            if shift.conditional {
                if shift.unmoved_only {
                    movers &= B::of(&self.node.board.unmoved);
                }
                if let Some(gate) = shift.gate {
                    movers &= !self.occupied.shifted(-gate);
                }
            }
            let squares = movers.shifted(shift.delta) & allowed[usize::from(shift.use_index) % 4];
            sink.put(Batch {
                fills: Fills::Both(shift.delta),
                ..Batch::new(Move::plain(Square(0), Square(0)), squares)
            });
        }
    }

    #[inline(always)]
    pub(super) fn pass<S: Sink<B>>(&self, sink: &mut S) {
        if !self.check && (self.own.any() || self.node.game.definition.notation.pass_word) {
            sink.put(Batch::single(Move::PASS));
        }
    }
}
