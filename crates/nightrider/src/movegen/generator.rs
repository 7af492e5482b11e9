//! The moves of all the pieces, loop by loop.

use std::hint::cold_path;

use super::rules::{PieceRules, SideRules};
use super::sweep::Sweep;
use super::{Batch, Danger, Demands, Fills, Isa, PositionRef, Sink, Wanted, targets, tuned};
use crate::board::{Bits, Move, Side, Square};
use crate::mechanisms::{promotion, spells};
use crate::tables::kernels::Beyond;
use crate::tables::lanes::LANE_WORDS;
use crate::tables::loops::{LOOKUP_HALF, Loops, Part};
use crate::tables::rays;
use crate::tables::setwise::Shift;

/// One position's sets, as the loops want them.
pub(crate) struct Generator<'a, B, I> {
    pub position: PositionRef<'a>,
    pub isa: I,
    pub side_rules: &'a SideRules,
    pub side: Side,
    pub own: B,
    pub enemy: B,
    pub occupied: B,
    /// The royal whose lines bind the moves.
    pub royal: Option<Square>,
    /// Where a piece that stands on none of those lines may land.
    pub landings: B,
    /// The pieces that stand on one of those lines, such as pinned ones.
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
    /// Finds what the enemy's threats ask of the side to move.
    ///
    /// `FAST` is the fast path, for the usual position of a game that [has one](Routing::has_fast_path). It takes the
    /// same steps, but gives up with `None` wherever a piece would need handling by itself. That lets the compiler drop
    /// those branches and keep the sets in registers. Without `FAST`, nothing gives up.
    #[inline(always)]
    pub(super) fn new<const FAST: bool>(position: PositionRef<'a>, isa: I) -> Option<Self> {
        let (game, board) = (position.game, position.board);
        let side = board.state.side;
        let (own, enemy) = (board.side::<B>(side), board.side::<B>(!side));
        let occupied = own | enemy | B::of(&board.walls);
        let royalty = &game.mechanisms.royalty;
        let (mut royal, mut exact, mut attacked) = (None, FAST || royalty.by_lines(), None);
        let (mut landings, mut bound, mut check) = (B::FULL, B::EMPTY, false);
        let royals = royalty.guarded::<B>(board) & own;
        if exact && royals.any() {
            let square = royals.lowest();
            let mut in_line = true;
            if const { I::SWEEPS && B::WORDS <= LANE_WORDS }
                && let Some(lanes) = &game.side_rules(!side).move_loops.threats
            {
                let sweep = Sweep { isa, lanes, board, movers: enemy, occupied: occupied ^ B::only(square) };
                let (squares, may_be_pinning) = sweep.attacks(square, own);
                (attacked, in_line) = (Some(squares), may_be_pinning || squares.has(square));
            }
            let found = match () {
                _ if FAST && (in_line || royals.several()) => return None,
                _ if FAST || !in_line => Demands::NONE,
                _ if I::SWEEPS => {
                    cold_path();
                    position.demands_cold(isa, square, enemy, occupied)
                }
                _ => position.demands(game.threats(!side, square), enemy, occupied, None),
            };
            let cornered = found.check && !royalty.flight;
            exact = FAST
                || !(found.unsure || royals.several() || cornered || board.state.extras.has_obligation());
            if exact {
                (royal, landings, bound, check) = (Some(square), found.landings, found.bound, found.check);
            }
        }
        let (side_rules, wanted, vacant, prey) = (game.side_rules(side), Wanted::empty(), B::EMPTY, B::EMPTY);
        Some(Generator {
            position,
            isa,
            side_rules,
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
        })
    }

    /// Copies field by field. A copy of the whole would force the original out of registers and into memory.
    #[inline(always)]
    pub fn copy(&self) -> Self {
        Generator { ..*self }
    }

    /// Does work that is not inlined on copies, so that the originals can stay in registers.
    #[inline(always)]
    pub fn run_cold<S: Sink<B>>(&self, sink: &mut S, work: impl FnOnce(&Self, &mut S)) {
        cold_path();
        let copy = self.copy();
        sink.lend(|sink| work(&copy, sink));
    }

    /// Gives the sink the wanted moves of the pieces on `origins`. If `sweeps`, it leaves out those that suit
    /// a sweep, and returns that. The fast path always leaves a sweep, so there `None` means that it has given up.
    #[inline(always)]
    pub(super) fn generate<const FAST: bool, S: Sink<B>>(
        &mut self,
        wanted: Wanted,
        origins: B,
        sweeps: bool,
        sink: &mut S,
    ) -> Option<Pending<'a, B, I>> {
        self.wanted = wanted;
        self.vacant = (!self.occupied).when(wanted.contains(Wanted::QUIET));
        self.prey = self.enemy.when(FAST || wanted.contains(Wanted::CAPTURES));
        let (move_loops, mut movers, mut pending) = (&self.side_rules.move_loops, self.own & origins, None);
        if !FAST && sink.batches().is_some() && !self.position.game.mechanisms.spells.is_empty() {
            let (frozen, protected) = spells::spellbound(self.position, self.side);
            movers &= !B::of(&frozen);
            self.prey &= !B::of(&protected);
        }
        if FAST || wanted.intersects(Wanted::QUIET | Wanted::CAPTURES) {
            let movers = self.special_moves::<FAST, S>(movers, sink)?;
            let mut loops = movers.any().then_some(&move_loops.loops);
            if const { B::WORDS <= LANE_WORDS }
                && (FAST || sweeps && movers.any())
                && let Some((lanes, others)) = &move_loops.swept
            {
                let sweep = Sweep {
                    isa: self.isa,
                    lanes,
                    board: self.position.board,
                    movers,
                    occupied: self.occupied,
                };
                pending = Some(Pending {
                    sweep,
                    vacant: self.vacant & self.landings,
                    prey: self.prey & self.landings,
                });
                loops = others.as_ref();
            }
            if let Some(loops) = loops.filter(|_| !FAST) {
                self.ordinary_moves(loops, movers, sink);
            }
        }
        if wanted.contains(Wanted::DROPS) && !self.side_rules.drops.is_empty() {
            self.drop(sink);
        }
        pending
    }

    /// Puts the moves of the royal and of the pieces that need more than kernels. Returns the other pieces.
    #[inline(always)]
    fn special_moves<const FAST: bool, S: Sink<B>>(&self, mut movers: B, sink: &mut S) -> Option<B> {
        let (board, move_loops) = (self.position.board, &self.side_rules.move_loops);
        // The fast path has made sure that no piece is special.
        let mut special = if FAST {
            B::EMPTY
        } else {
            self.bound | self.position.promoting_or_en_passant::<B>(self.side_rules)
        };
        for &kind in if FAST { &[][..] } else { &move_loops.slow_types } {
            cold_path();
            if let Some(lends_to) = &self.side_rules.types[kind.index()].lends_to {
                special = board
                    .of::<B>(self.side, kind)
                    .squares()
                    .fold(special, |all, from| all | lends_to.get(from.index()));
            }
            let pieces = board.of_kind::<B>(kind) & movers;
            if pieces.any() {
                special |= self.slow_path_pieces(&self.side_rules.types[kind.index()], pieces, sink) & pieces;
            }
        }
        let (castlers, mut safe) = (movers, B::EMPTY);
        if let Some(royal) = self.royal.filter(|&royal| FAST || movers.has(royal)) {
            match self.royal_leaps(royal).filter(|_| FAST || !special.has(royal)) {
                Some(targets) => {
                    safe =
                        if FAST { targets & !self.attacked? } else { self.safe_squares(self.royal, targets) };
                    sink.put(Batch::new(Move::plain(royal, Square(0)), safe));
                    movers ^= B::only(royal);
                }
                None if FAST => return None,
                None => special |= B::only(royal),
            }
        }
        for &kind in if FAST { &[][..] } else { &move_loops.first_movers } {
            cold_path();
            special |= board.of_kind::<B>(kind) & B::of(&board.unmoved);
        }
        if self.wanted.contains(Wanted::QUIET) && (FAST || (B::of(&board.unmoved) & self.own).any()) {
            self.castle::<FAST, S>(castlers, safe, sink)?;
        }
        special &= movers;
        if !FAST && special.any() {
            self.run_cold(sink, |generator, sink| generator.piece_by_piece(special, sink));
        }
        Some(movers ^ special)
    }

    /// Where the royal could go, attacks aside, if it only leaps.
    #[inline(always)]
    pub(super) fn royal_leaps(&self, royal: Square) -> Option<B> {
        let cell = self.position.board.cell(royal);
        let leaps = self.side_rules.move_loops.royal_leaps[cell.kind().index()].as_ref()?;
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
                self.copy().safe_squares_cold(from, squares)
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
            let attacked = match self.position.danger(
                self.position.game.threats(!self.side, to),
                self.enemy,
                occupied,
            ) {
                Danger::Unsure => self.position.is_attacked::<B>(to, !self.side, from),
                danger => danger == Danger::Attacked,
            };
            safe ^= B::only(to).when(attacked);
        }
        safe
    }

    /// [`Self::safe_squares`], kept out of the hot loops.
    #[inline(never)]
    pub fn safe_squares_cold(&self, from: Option<Square>, squares: B) -> B {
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
    fn slow_path_pieces<S: Sink<B>>(&self, piece_rules: &PieceRules, pieces: B, sink: &mut S) -> B {
        let mut special = match &piece_rules.jump_starts {
            Some(_) if !self.wanted.contains(Wanted::CAPTURES) => B::EMPTY,
            Some(jump_starts) => {
                let mut jumpers = B::EMPTY;
                for jump in jump_starts {
                    let open = self.enemy.shifted(-jump.victim) & (!self.occupied).shifted(-jump.landing);
                    jumpers |= B::of(&jump.sources) & open;
                }
                jumpers
            }
            None if piece_rules.walks_only_to_capture && !self.wanted.contains(Wanted::CAPTURES) => B::EMPTY,
            None => pieces,
        };
        if piece_rules.promotions.has_standing() {
            special |= promotion::may_promote_standing(self.position, piece_rules, pieces);
        }

        match &piece_rules.push {
            Some(push) if self.pushes_freely(piece_rules) && self.wanted.contains(Wanted::QUIET) => {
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
        let (board, occupied) = (self.position.board, self.occupied);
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
        for (kind, shifts) in &loops.setwise {
            self.setwise_moves(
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
        each_piece!(&loops.lines, |table, from| rays::slide(table, from, occupied));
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
            let piece_rules = &self.side_rules.types[kind.index()];
            let (prey, no_screens) = self.choices(piece_rules, prey);

            for from in pieces.squares() {
                let reach = targets::reach(&piece_rules.kernels, from, occupied, no_screens);
                sink.put(Batch::new(
                    Move::plain(from, Square(0)),
                    (reach.quiet & vacant) | (reach.captures & prey),
                ));
            }
        }
    }

    /// Those of `prey` that the type may capture, and the pieces that it cannot hop.
    #[inline(always)]
    pub(super) fn choices(&self, piece_rules: &PieceRules, prey: B) -> (B, B) {
        let board = self.position.board;
        if piece_rules.has_capture_limits {
            (prey & !board.of_kinds::<B>(&piece_rules.spared), board.of_kinds(&piece_rules.no_screens))
        } else {
            (prey, B::EMPTY)
        }
    }

    /// `allowed` holds the landings for each way of using a square.
    #[inline(always)]
    fn setwise_moves<S: Sink<B>>(&self, shifts: &[Shift], pieces: B, allowed: [B; 4], sink: &mut S) {
        for shift in shifts {
            let mut movers = pieces & B::of(&shift.sources);
            if shift.conditional {
                if shift.unmoved_only {
                    movers &= B::of(&self.position.board.unmoved);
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
        if !self.check && (self.own.any() || !self.position.game.mechanisms.turn.pass_by_piece) {
            sink.put(Batch::single(Move::PASS));
        }
    }
}

impl PositionRef<'_> {
    /// The pieces, of either side, that stand where one of the side's might promote or capture en passant.
    #[inline(always)]
    pub(super) fn promoting_or_en_passant<B: Bits>(self, side_rules: &SideRules) -> B {
        let mut pieces = B::EMPTY;
        if self.board.has_rights() {
            cold_path();
            pieces = side_rules.en_passant.candidates(self.board);
        }
        for (kind, squares) in &side_rules.move_loops.promotion_sources {
            pieces |= self.board.of_kind::<B>(*kind) & B::of(squares);
        }
        pieces
    }
}
