//! The moves of all the pieces, type by type.

use super::{Batch, Danger, Demands, Fills, Isa, Node, Sink, Wanted, targets, tuned};
use crate::board::Bits;
use crate::compile::{Army, Shape, Unit};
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
    pub demands: Demands<B>,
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
        let (own, enemy, occupied) = (board.side::<B>(side), board.side::<B>(!side), board.occupied::<B>());
        let royalty = &game.mechanisms.royalty;
        let (mut royal, mut demands, mut exact) = (None, Demands::NONE, royalty.by_lines);
        let royals = royalty.guarded::<B>(board) & own;
        if exact && royals.any() {
            let square = royals.lowest();
            let found = node.demands(game.threats(!side, square), enemy, occupied);
            let cornered = found.check && !game.definition.check.flight;
            exact = !(found.unsure || royals.several() || cornered || board.state.facing > 0);
            if exact {
                (royal, demands) = (Some(square), found);
            }
        }
        let (army, wanted, vacant, prey) = (game.army(side), Wanted::empty(), B::EMPTY, B::EMPTY);
        Generator { node, isa, army, side, own, enemy, occupied, royal, demands, exact, wanted, vacant, prey }
    }

    #[inline(always)]
    pub(super) fn generate<S: Sink<B>>(&mut self, wanted: Wanted, sink: &mut S) {
        let (game, board) = (self.node.game, self.node.board);
        self.wanted = wanted;
        self.vacant = (!self.occupied).when(wanted.contains(Wanted::QUIET));
        self.prey = self.enemy.when(wanted.contains(Wanted::CAPTURES));
        let mut movers = self.own;
        if !game.mechanisms.spells.is_empty() {
            let (frozen, protected) = self.node.spellbound(self.side);
            movers &= !B::of(&frozen);
            self.prey &= !B::of(&protected);
        }
        if wanted.intersects(Wanted::QUIET | Wanted::CAPTURES) {
            let mut special = self.demands.bound;
            if !board.passed().is_empty() {
                special |= self.army.en_passant.candidates::<B>(board);
            }
            if wanted.contains(Wanted::QUIET) && (B::of(&board.unmoved) & self.own).any() {
                self.castle(movers, sink);
            }
            if let Some(royal) = self.royal {
                movers ^= B::only(royal);
                self.royal_moves(royal, special, sink);
            }
            for unit in &self.army.units {
                let pieces = board.of_kind::<B>(unit.kind) & movers;
                if pieces.any() {
                    self.unit_moves(unit, pieces, special, sink);
                }
            }
        }
        if wanted.contains(Wanted::DROPS) && !self.army.drops.is_empty() {
            self.drop(sink);
        }
    }

    #[inline(always)]
    fn royal_moves<S: Sink<B>>(&self, royal: Square, special: B, sink: &mut S) {
        let unit = &self.army.units[self.node.board.cell(royal).kind().index()];
        if unit.shape == Shape::Leaper && !unit.elaborate && !(special | B::of(&unit.alert)).has(royal) {
            let steps = unit.kernels.quiet_leaps.get::<B>(royal.index()) & (self.vacant | self.prey);
            sink.put(Batch::new(Move::plain(royal, Square(0)), self.safe_squares(Some(royal), steps)));
        } else {
            self.piece_by_piece(unit, B::only(royal), self.prey, sink);
        }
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

    #[inline(always)]
    fn unit_moves<S: Sink<B>>(&self, unit: &Unit, pieces: B, special: B, sink: &mut S) {
        let (mut special, mut prey) = (special | B::of(&unit.alert), self.prey);
        if unit.elaborate {
            if !unit.spared.is_empty() {
                prey &= !self.node.board.of_kinds::<B>(&unit.spared);
            }
            special |= self.elaborate_pieces(unit, pieces, sink);
        }
        special &= pieces;
        if special.any() {
            self.piece_by_piece(unit, special, prey, sink);
        }
        let pieces = pieces ^ special;
        let (vacant, prey) = (self.vacant & self.demands.landings, prey & self.demands.landings);
        match unit.shape {
            Shape::Idle => {}
            Shape::Crowd => self.crowd(unit, pieces, vacant, prey, sink),
            Shape::Leaper => self.uniform::<0, S>(unit, pieces, vacant | prey, sink),
            Shape::OneLine => self.uniform::<1, S>(unit, pieces, vacant | prey, sink),
            Shape::TwoLines => self.uniform::<2, S>(unit, pieces, vacant | prey, sink),
            Shape::FourLines => self.uniform::<4, S>(unit, pieces, vacant | prey, sink),
            Shape::Mixed => {
                let no_screens = self.node.board.of_kinds(&unit.no_screens);
                for from in pieces.squares() {
                    let reach = targets::reach(&unit.kernels, from, self.occupied, no_screens);
                    sink.put(Batch::new(
                        Move::plain(from, Square(0)),
                        (reach.quiet & vacant) | (reach.captures & prey),
                    ));
                }
            }
        }
    }

    /// The pieces that have moves beyond their kernels' here. Pushes that need no thought are put at once.
    #[inline(always)]
    fn elaborate_pieces<S: Sink<B>>(&self, unit: &Unit, pieces: B, sink: &mut S) -> B {
        let mut special = match &unit.openers {
            Some(_) if !self.wanted.contains(Wanted::CAPTURES) => B::EMPTY,
            Some(openers) => openers.iter().fold(B::EMPTY, |jumpers, jump| {
                let open = self.enemy.shifted(-jump.victim) & (!self.occupied).shifted(-jump.landing);
                jumpers | (B::of(&jump.sources) & open)
            }),
            None => pieces,
        };
        if unit.promotions.has_standing() {
            special |= self.may_promote_standing(unit, pieces);
        }
        if unit.first_kernels.is_some() && unit.shape != Shape::Crowd {
            special |= B::of(&self.node.board.unmoved);
        }
        match &unit.push {
            Some(push) if self.pushes_freely(unit) && self.wanted.contains(Wanted::QUIET) => {
                pieces.squares().for_each(|from| sink.put(push.all::<B>(from)));
            }
            Some(_) => special = pieces,
            None => {}
        }
        special
    }

    #[inline(always)]
    fn uniform<const LINES: usize, S: Sink<B>>(&self, unit: &Unit, pieces: B, allowed: B, sink: &mut S) {
        let leaps = unit.kernels.quiet_leaps.words();
        let Some(slides) = unit.kernels.slides.first_chunk::<LINES>() else { return };
        for from in pieces.squares() {
            let mut targets = B::load(leaps, from.index());
            for rays in slides {
                targets |= targets::slide(rays.table.words(), from, self.occupied);
            }
            sink.put(Batch::new(Move::plain(from, Square(0)), targets & allowed));
        }
    }

    #[inline(always)]
    fn crowd<S: Sink<B>>(&self, unit: &Unit, pieces: B, vacant: B, prey: B, sink: &mut S) {
        for shift in &unit.shifts {
            let mut movers = pieces & B::of(&shift.sources);
            if shift.unmoved_only {
                movers &= B::of(&self.node.board.unmoved);
            }
            let allowed = vacant.when(shift.good_for.quiet) | prey.when(shift.good_for.capture);
            let mut squares = movers.shifted(shift.delta) & allowed;
            for &gate in &shift.gates {
                squares &= !self.occupied.shifted(-gate);
            }
            sink.put(Batch {
                fills: Fills::Both(shift.delta),
                ..Batch::new(Move::plain(Square(0), Square(0)), squares)
            });
        }
    }

    #[inline(always)]
    pub(super) fn pass<S: Sink<B>>(&self, sink: &mut S) {
        if !self.demands.check && (self.own.any() || self.node.game.definition.notation.pass_word) {
            sink.put(Batch::single(Move::PASS));
        }
    }
}
