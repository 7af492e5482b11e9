//! The moves of all the pieces, loop by loop.

use std::hint::cold_path;

use super::sweep::Sweep;
use super::{Batch, Danger, Demands, Fills, Isa, Node, Sink, Wanted, targets, tuned};
use crate::board::Bits;
use crate::compile::crowds::Shift;
use crate::compile::kernels::Beyond;
use crate::compile::lanes::{LANE_WORDS, Lanes};
use crate::compile::roster::{LOOKUP_HALF, Loops, Part};
use crate::compile::{Army, Unit};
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
    /// What the enemy attacks with the royal off the board, if a sweep has told.
    pub attacked: Option<B>,
    /// The moves come out safe for the royals. Otherwise they have to be tested.
    pub exact: bool,
    pub wanted: Wanted,
    /// The empty squares, if quiet moves are wanted.
    pub vacant: B,
    /// The enemies that can be captured, if captures are wanted.
    pub prey: B,
}

/// Legal moves that have not been given to a sink.
pub(super) struct Pending<'a, B, I> {
    pub sweep: Sweep<'a, B, I>,
    pub vacant: B,
    pub prey: B,
}

impl<B: Bits, I: Isa> Pending<'_, B, I> {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.sweep.count(self.vacant, self.prey)
    }
}

impl<'a, B: Bits, I: Isa> Generator<'a, B, I> {
    #[inline(always)]
    pub(super) fn new(node: Node<'a>, isa: I) -> Self {
        let (game, board) = (node.game, node.board);
        let side = board.state.side;
        let (own, enemy) = (board.side::<B>(side), board.side::<B>(!side));
        let occupied = own | enemy | B::of(&board.walls);
        let royalty = &game.mechanisms.royalty;
        let (mut royal, mut exact, mut attacked) = (None, royalty.by_lines, None);
        let (mut landings, mut bound, mut check) = (B::FULL, B::EMPTY, false);
        let royals = royalty.guarded::<B>(board) & own;
        if exact && royals.any() {
            let square = royals.lowest();
            let mut in_line = true;
            if const { I::SWEEPS && B::WORDS <= LANE_WORDS }
                && let Some(lanes) = &game.army(!side).roster.threats
            {
                let sweep = Sweep { isa, lanes, board, movers: enemy, occupied: occupied ^ B::only(square) };
                let (squares, aimed) = sweep.attacks(square, own);
                (attacked, in_line) = (Some(squares), aimed || squares.has(square));
            }
            let found = match () {
                _ if !in_line => Demands::NONE,
                _ if I::SWEEPS => {
                    cold_path();
                    node.demands_apart(isa, square, enemy, occupied)
                }
                _ => node.demands(game.threats(!side, square), enemy, occupied, None),
            };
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
            attacked,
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
        cold_path();
        let copy = self.copy();
        sink.lend(|sink| work(&copy, sink));
    }

    /// Gives the sink the wanted moves of the pieces on `origins`. If `sweeps`, it leaves out those that suit
    /// a sweep, and returns that.
    #[inline(always)]
    pub(super) fn generate<S: Sink<B>>(
        &mut self,
        wanted: Wanted,
        origins: B,
        sweeps: bool,
        sink: &mut S,
    ) -> Option<Pending<'a, B, I>> {
        self.wanted = wanted;
        self.vacant = (!self.occupied).when(wanted.contains(Wanted::QUIET));
        self.prey = self.enemy.when(wanted.contains(Wanted::CAPTURES));
        let (roster, mut movers, mut pending) = (&self.army.roster, self.own & origins, None);
        if sink.batches().is_some() && !self.node.game.mechanisms.spells.is_empty() {
            let (frozen, protected) = self.node.spellbound(self.side);
            movers &= !B::of(&frozen);
            self.prey &= !B::of(&protected);
        }
        if wanted.intersects(Wanted::QUIET | Wanted::CAPTURES) {
            let movers = self.special_moves(movers, sink);
            let mut loops = movers.any().then_some(&roster.loops);
            if const { B::WORDS <= LANE_WORDS }
                && sweeps
                && movers.any()
                && let Some((lanes, others)) = &roster.swept
            {
                (pending, loops) = (Some(self.pending(lanes, movers)), others.as_ref());
            }
            if let Some(loops) = loops {
                self.ordinary_moves(loops, movers, sink);
            }
        }
        if wanted.contains(Wanted::DROPS) && !self.army.drops.is_empty() {
            self.drop(sink);
        }
        pending
    }

    #[inline(always)]
    pub(super) fn pending(&self, lanes: &'a Lanes, movers: B) -> Pending<'a, B, I> {
        let sweep = Sweep { isa: self.isa, lanes, board: self.node.board, movers, occupied: self.occupied };
        Pending { sweep, vacant: self.vacant & self.landings, prey: self.prey & self.landings }
    }

    /// Puts the moves of the royal and of the pieces that need more than kernels. Returns the other pieces.
    #[inline(always)]
    fn special_moves<S: Sink<B>>(&self, mut movers: B, sink: &mut S) -> B {
        let (board, roster) = (self.node.board, &self.army.roster);
        let mut special = self.bound | self.node.alert_pieces::<B>(self.army);
        for &kind in &roster.elaborate {
            cold_path();
            if let Some(lends_to) = &self.army.units[kind.index()].lends_to {
                special = board
                    .of::<B>(self.side, kind)
                    .squares()
                    .fold(special, |all, from| all | lends_to.get(from.index()));
            }
            let pieces = board.of_kind::<B>(kind) & movers;
            if pieces.any() {
                special |= self.elaborate_pieces(&self.army.units[kind.index()], pieces, sink) & pieces;
            }
        }
        let (castlers, mut safe) = (movers, B::EMPTY);
        if let Some(royal) = self.royal.filter(|&royal| movers.has(royal)) {
            match self.royal_leaps(royal).filter(|_| !special.has(royal)) {
                Some(targets) => {
                    safe = self.safe_squares(self.royal, targets);
                    sink.put(Batch::new(Move::plain(royal, Square(0)), safe));
                    movers ^= B::only(royal);
                }
                None => special |= B::only(royal),
            }
        }
        for &kind in &roster.first_movers {
            cold_path();
            special |= board.of_kind::<B>(kind) & B::of(&board.unmoved);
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

    /// Where the royal could go, attacks aside, if it only leaps.
    #[inline(always)]
    pub(super) fn royal_leaps(&self, royal: Square) -> Option<B> {
        let cell = self.node.board.cell(royal);
        let leaps = self.army.roster.royal_leaps[cell.kind().index()].as_ref()?;
        let mut targets = leaps.always.get::<B>(royal.index()) & (self.vacant | self.prey);
        if let Some(first) = leaps.first.as_ref().filter(|_| cell.is_unmoved() && !self.check) {
            targets |= first.get::<B>(royal.index()) & self.vacant;
        }
        Some(targets)
    }

    /// Those of `squares` where a royal would be safe, having come from `from` or from the hand.
    #[inline(always)]
    pub fn safe_squares(&self, from: Option<Square>, squares: B) -> B {
        match self.attacked {
            Some(attacked) if I::SWEEPS && from.is_some() => squares & !attacked,
            _ if I::SWEEPS => {
                cold_path();
                self.copy().safe_squares_apart(from, squares)
            }
            _ => self.safe_by_lines(from, squares),
        }
    }

    #[inline(always)]
    fn safe_by_lines(&self, from: Option<Square>, squares: B) -> B {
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
        tuned!(
            self.isa,
            match self.attacked {
                Some(attacked) if I::SWEEPS && from.is_some() => squares & !attacked,
                _ => self.safe_by_lines(from, squares),
            }
        )
    }

    /// The pieces that have moves beyond their kernels' here. Pushes that need no thought are put at once.
    #[inline(always)]
    fn elaborate_pieces<S: Sink<B>>(&self, unit: &Unit, pieces: B, sink: &mut S) -> B {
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
    fn ordinary_moves<S: Sink<B>>(&self, loops: &Loops, movers: B, sink: &mut S) {
        let (board, occupied) = (self.node.board, self.occupied);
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
        for (kind, shifts) in &loops.crowds {
            self.crowd(
                shifts,
                board.of_kind::<B>(*kind) & movers,
                [B::EMPTY, vacant, prey, vacant | prey],
                sink,
            );
        }
        each_piece!(&loops.leaps, |table, from| B::load(table, from.index()));
        if const { B::WORDS == 1 } {
            let blockers = occupied.widened().words()[0];
            each_piece!(&loops.lookups, |table, from| {
                let row = &table.as_chunks::<{ 2 * LOOKUP_HALF }>().0[from.index()];
                let isa = self.isa;
                let rides = |half: usize| {
                    let index = isa
                        .gather(blockers, row[half])
                        .expect("lookups are made only where they can be read");
                    row[half + 1 + index as usize % (LOOKUP_HALF - 1)]
                };
                B::load(&[rides(0) | rides(LOOKUP_HALF)], 0)
            });
        }
        each_piece!(&loops.crosses, |table, from| targets::cross(table, from, occupied));
        each_piece!(&loops.lines, |table, from| targets::slide(table, from, occupied));
        for (kind, gated) in &loops.lame {
            for from in (board.of_kind::<B>(*kind) & movers).squares() {
                let targets = targets::beyond_gates(gated, Beyond::Leaps, from, occupied);
                sink.put(Batch::new(Move::plain(from, Square(0)), targets & (vacant | prey)));
            }
        }
        for &kind in &loops.mixed {
            let pieces = board.of_kind::<B>(kind) & movers;
            if pieces.is_empty() {
                continue;
            }
            let unit = &self.army.units[kind.index()];
            let (prey, no_screens) = self.choices(unit, prey);

            for from in pieces.squares() {
                let reach = targets::reach(&unit.kernels, from, occupied, no_screens);
                sink.put(Batch::new(
                    Move::plain(from, Square(0)),
                    (reach.quiet & vacant) | (reach.captures & prey),
                ));
            }
        }
    }

    /// Those of `prey` that the unit may capture, and the pieces that it cannot hop.
    #[inline(always)]
    pub(super) fn choices(&self, unit: &Unit, prey: B) -> (B, B) {
        let board = self.node.board;
        if unit.choosy {
            (prey & !board.of_kinds::<B>(&unit.spared), board.of_kinds(&unit.no_screens))
        } else {
            (prey, B::EMPTY)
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
        if !self.check && (self.own.any() || !self.node.game.definition.turn.pass_by_piece) {
            sink.put(Batch::single(Move::PASS));
        }
    }
}

impl Node<'_> {
    /// The pieces, of either side, that stand where one of the army's might promote or capture en passant.
    #[inline(always)]
    pub(super) fn alert_pieces<B: Bits>(self, army: &Army) -> B {
        let mut pieces = B::EMPTY;
        if self.board.has_rights() {
            cold_path();
            pieces = army.en_passant.candidates(self.board);
        }
        for (kind, squares) in &army.roster.alerts {
            pieces |= self.board.of_kind::<B>(*kind) & B::of(squares);
        }
        pieces
    }
}
