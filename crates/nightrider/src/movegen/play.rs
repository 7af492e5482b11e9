//! Playing a move.

use smallvec::SmallVec;

use super::PositionRef;
use super::rules::{Compiled, PieceRules, Resets};
use crate::board::{BySide, Cell, Effect, Event, Kind, Move, MoveKind, Side, Square};
use crate::definition::Conversion;
use crate::mechanisms::castling::partner_landing;
use crate::mechanisms::traits::Traits;
use crate::mechanisms::{
    blast, castling, conversion, drops, enclosure, gating, marks, promotion, push, scoring, spells, turn,
    walls,
};
use crate::state::{Board, cell_key};

/// What a move turned out to do.
pub(crate) struct Played {
    /// As it stood before the move. Empty unless a piece moved or was dropped.
    pub mover: Cell,
    pub landing: Square,
    pub captured: bool,
    pub promoted: bool,
    pub strike: Option<Square>,
}

impl PieceRules {
    #[inline(always)]
    fn resets_clock(&self, from: Square, to: Square) -> bool {
        match &self.resets {
            Resets::Unless(quiet) => from != to && !quiet.has(to.index(), from),
            resets => matches!(resets, Resets::Always) & (from != to),
        }
    }
}

impl Board {
    #[inline(always)]
    pub fn play(&mut self, game: &Compiled, mv: Move) {
        self.play_reporting(game, mv, None);
    }

    #[inline(always)]
    pub fn play_reporting(&mut self, game: &Compiled, mv: Move, mut events: Option<&mut Vec<Event>>) {
        let (from, to) = (mv.raw_from(), mv.raw_to());
        let (mover, victim) = (self.cell(from), self.cell(to));
        let (piece_rules, captured) = (game.piece_rules(self.state.side, mover.kind()), !victim.is_empty());
        if !mv.is_bare()
            || piece_rules.has_side_effects[usize::from(captured)]
            || from == to
            || Cell(mover.0 | victim.0).is_unmoved()
        {
            return Edit {
                game,
                side: self.state.side,
                board: self,
                events,
                captured: false,
                tidy: BySide::default(),
            }
            .play(mv);
        }
        // Most moves need no more than this. Clearing marks that are known to be absent lets the compiler drop their tests.
        let (mover, victim) = (mover.moved(), victim.moved());
        self.step(game, mv, mover, victim, &mut events);
        let restarts = captured | piece_rules.resets_clock(from, to);
        self.state.clock = if restarts { 0 } else { self.state.clock.saturating_add(1) };
        self.state.extras.passes = 0;
        self.state.came_quietly |= u8::from(!captured);
        if let Some(passings) = &piece_rules.passings {
            self.note_passing(game, passings, mover, from, to);
        }
        if game.traits.contains(Traits::ADDS_STATE) {
            self.finish_stateful(
                game,
                mv,
                &Played { mover, landing: to, captured, promoted: false, strike: None },
            );
        } else {
            self.hand_over();
        }
    }

    /// Begins a move by taking its piece to another square, with a capture if there is a victim. This needs no journal.
    #[inline(always)]
    fn step(
        &mut self,
        game: &Compiled,
        mv: Move,
        mover: Cell,
        victim: Cell,
        events: &mut Option<&mut Vec<Event>>,
    ) {
        let (from, to) = (mv.raw_from(), mv.raw_to());
        self.remember(mv, mover, victim);
        self.state.hash ^= cell_key(from, mover) ^ cell_key(to, mover.moved());
        if !victim.is_empty() {
            self.state.hash ^= cell_key(to, victim);
            self.toggle_piece(to, victim);
            if let Some(events) = events {
                events.push(Event::Captured { piece: victim.piece(), at: to });
            }
            game.mechanisms.hands.pocket(self, victim, events.as_deref_mut());
        }
        self.shift_piece(from, to, mover);
        self.toggle_marks(mv, mover, victim);
        (self.cells[from.index()], self.cells[to.index()]) = (Cell::EMPTY, mover.moved());
        if let Some(events) = events {
            events.push(Event::Moved { piece: mover.piece(), from, to });
        }
    }

    /// Hands the turn over, whatever the rules say.
    pub fn skip_turn(&mut self) {
        self.remember(Move::SKIP, Cell::EMPTY, Cell::EMPTY);
        self.state.extras.skip_turn();
        self.hand_over();
    }
}

/// A move that is being made. Mechanisms change the board through it, so that all they do is journalled and reported.
pub(crate) struct Edit<'a> {
    pub game: &'a Compiled,
    pub board: &'a mut Board,
    pub side: Side,
    events: Option<&'a mut Vec<Event>>,
    captured: bool,
    /// For each side, whether some unmoved marks may have lost their meaning.
    tidy: BySide<bool>,
}

impl Edit<'_> {
    pub fn view(&self) -> PositionRef<'_> {
        PositionRef { game: self.game, board: self.board }
    }

    #[inline]
    pub fn report(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }

    #[inline]
    pub fn set(&mut self, square: Square, cell: Cell) {
        self.note_lost_mark(self.board.cell(square));
        self.board.set(&self.game.grid, square, cell);
    }

    #[inline(always)]
    fn note_lost_mark(&mut self, old: Cell) {
        if old.is_unmoved() && self.game.mark_is_shared(old.side(), old.kind()) {
            self.tidy[old.side()] = true;
        }
    }

    pub fn unmark(&mut self, square: Square) {
        let old = self.board.cell(square);
        if old.is_unmoved() {
            self.note_lost_mark(old);
            self.board.unmark(square);
        }
    }

    pub fn take_from_hand(&mut self, side: Side, kind: Kind) {
        self.board.change_hand(side, kind, |count| count.saturating_sub(1));
        self.tidy[side] |= self.game.mechanisms.hands.gating;
        self.report(Event::HandLost { side, kind });
    }

    /// Takes the piece on `at` off the board.
    pub fn capture(&mut self, at: Square) {
        let victim = self.board.cell(at);
        if !victim.is_piece() {
            return;
        }
        self.set(at, Cell::EMPTY);
        self.board.vacated.insert(at);
        self.captured = true;
        self.report(Event::Captured { piece: victim.piece(), at });
        self.game.mechanisms.hands.pocket(self.board, victim, self.events.as_deref_mut());
        scoring::score(self, victim.piece(), None);
    }

    /// Moves pieces all at once. Those after the first `movers` are pushed.
    #[inline]
    pub fn relocate(&mut self, moves: &[(Square, Square)], movers: usize) {
        if let ([(from, to)], 1) = (moves, movers) {
            let (from, to, cell) = (*from, *to, self.board.cell(*from));
            self.set(from, Cell::EMPTY);
            self.set(to, cell.moved());
            self.report(Event::Moved { piece: cell.piece(), from, to });
            if from != to {
                scoring::score(self, cell.piece(), Some(to));
            }
            return;
        }
        let lifted: SmallVec<Cell, 8> = moves.iter().map(|&(from, _)| self.board.cell(from)).collect();
        for &(from, _) in moves.iter().filter(|&&(from, _)| moves.iter().all(|&(_, to)| to != from)) {
            self.set(from, Cell::EMPTY);
        }
        for (index, (&(from, to), cell)) in moves.iter().zip(&lifted).enumerate() {
            self.set(to, cell.moved());
            let piece = cell.piece();
            self.report(if index < movers {
                Event::Moved { piece, from, to }
            } else {
                Event::Pushed { piece, from, to }
            });
        }
        if !self.game.mechanisms.scoring.is_empty() {
            for (&(_, to), cell) in moves.iter().zip(&lifted).filter(|((from, to), _)| from != to) {
                scoring::score(self, cell.piece(), Some(to));
            }
        }
    }

    #[inline(never)]
    fn play(&mut self, mv: Move) {
        let game = self.game;
        if let Some(face) = mv.rolled() {
            let rights: Vec<_> = self.board.passed().to_vec();
            self.board.remember(mv, Cell::EMPTY, Cell::EMPTY);
            self.board.rights.extend(rights);
            self.board.state.extras.die = Some(face);
            return self.report(Event::Rolled { face });
        }
        // What the walker has to trace again is traced before anything changes.
        let traced = if mv.kind() == MoveKind::Compound { self.view().effect(mv) } else { None };
        let steps = mv.kind() == MoveKind::Plain && mv.raw_from() != mv.raw_to();
        if !steps {
            self.board.remember(mv, Cell::EMPTY, Cell::EMPTY);
        }
        let mut played = Played {
            mover: Cell::EMPTY,
            landing: mv.raw_to(),
            captured: false,
            promoted: false,
            strike: None,
        };
        let mut lasting = false;
        self.board.was_suicide = false;
        if let Some(kind) = mv.dropped() {
            drops::enter(self, kind, mv.change(), played.landing);
            played.mover = self.board.cell(played.landing);
            scoring::score(self, played.mover.piece(), Some(played.landing));
            if game.side_rules(self.side).castling.by_drop {
                castling::grant_rights(self, played.landing);
            }
            if game.has_side_effects {
                self.side_effects(mv, &played, None);
            }
            lasting = true;
        } else if mv.from().is_some() {
            lasting = self.move_piece(mv, traced, &mut played);
        } else if mv.kind() == MoveKind::Pass && game.mechanisms.turn.pass_by_piece {
            let passer =
                turn::passer(self.view()).map(|at| game.piece_rules(self.side, self.board.cell(at).kind()));
            lasting = passer.is_some_and(|piece_rules| !matches!(piece_rules.resets, Resets::Never));
        }
        if let Some(square) = mv.wall() {
            walls::place(self, square);
        }
        for side in Side::BOTH {
            if self.tidy[side] {
                self.board.drop_idle_marks(game, side);
            }
        }
        let board = &mut *self.board;
        if let Some(from) = mv.from().filter(|_| mv.kind() == MoveKind::Plain && mv.change().is_none())
            && let Some(passings) = &game.piece_rules(self.side, played.mover.kind()).passings
            && board.cell(played.landing) == played.mover.moved()
        {
            board.note_passing(game, passings, played.mover, from, played.landing);
        }
        played.captured = self.captured;
        board.state.clock = if lasting || self.captured { 0 } else { board.state.clock.saturating_add(1) };
        board.state.extras.passes = if mv.kind() == MoveKind::Pass && game.mechanisms.standstill.two_passes {
            board.state.extras.passes.saturating_add(1)
        } else {
            0
        };
        if game.traits.contains(Traits::ADDS_STATE) {
            board.finish_stateful(game, mv, &played)
        } else {
            board.hand_over()
        }
    }

    /// Returns whether the move restarts the clock, captures aside.
    #[inline]
    fn move_piece(&mut self, mv: Move, traced: Option<Effect>, played: &mut Played) -> bool {
        let (game, from, to) = (self.game, mv.raw_from(), mv.raw_to());
        played.mover = self.board.cell(from);
        let mut victim = None;
        let mut take = |edit: &mut Self, at: Square| {
            let cell = edit.board.cell(at);
            if cell.is_piece() {
                victim = Some(cell.kind());
                played.strike = game.is_strike(played.mover, cell).then_some(at).or(played.strike);
                edit.capture(at);
            }
        };
        match (mv.kind(), traced) {
            (MoveKind::Plain, _) if from != to => {
                let taken = self.board.cell(to);
                self.board.step(game, mv, played.mover, taken, &mut self.events);
                self.note_lost_mark(played.mover);
                if !taken.is_empty() {
                    (victim, self.captured) = (Some(taken.kind()), true);
                    played.strike = game.is_strike(played.mover, taken).then_some(to);
                    self.note_lost_mark(taken);
                    scoring::score(self, taken.piece(), None);
                }
                scoring::score(self, played.mover.piece(), Some(to));
            }
            (MoveKind::Castle, _) => {
                self.relocate(&[(from, to), (mv.raw_via(), partner_landing(mv))], 2);
                if game.side_rules(self.side).castling.opposite {
                    castling::forbid_same_wing(self, mv);
                }
            }
            (MoveKind::Push, _) => {
                let push_effect = push::push_effect(self.view(), mv).unwrap_or_default();
                push_effect.fallen.iter().for_each(|&at| take(self, at));
                self.relocate(&push_effect.moved, 1);
                played.landing = push_effect.landing;
            }
            (MoveKind::Compound, Some(effect)) => {
                effect.captures.iter().for_each(|&at| take(self, at));
                match effect.displaced {
                    Some(displaced) => self.relocate(&[(from, to), displaced], 2),
                    None => self.relocate(&[(from, to)], 1),
                }
            }
            _ => {
                mv.via().into_iter().chain((from != to).then_some(to)).for_each(|at| take(self, at));
                self.relocate(&[(from, to)], 1);
            }
        }
        let mut lasting = game.piece_rules(self.side, played.mover.kind()).resets_clock(from, played.landing);
        if let Some(change) = mv.change() {
            played.promoted = true;
            lasting |= promotion::promote(self, played.landing, change);
        }
        if let Some((kind, square)) = mv.gate() {
            drops::enter(self, kind, None, square);
            if game.mechanisms.side_effects.all_arrivals {
                scoring::score(self, self.board.cell(square).piece(), Some(square));
            }
        }
        if game.has_side_effects {
            if played.mover.is_unmoved() && game.mechanisms.hands.waiting {
                [Some(from), mv.via().filter(|_| mv.kind() == MoveKind::Castle)]
                    .into_iter()
                    .flatten()
                    .for_each(|at| gating::admit_waiting(self, at));
            }
            lasting |= self.side_effects(mv, played, victim);
        }
        lasting
    }

    /// What the arrival of a piece does to the others, and to itself. Returns whether that restarts the clock.
    fn side_effects(&mut self, mv: Move, played: &Played, victim: Option<Kind>) -> bool {
        let (mechanisms, to, dropped) = (&self.game.mechanisms, played.landing, mv.kind() == MoveKind::Drop);
        let mut arrivals = SmallVec::<Square, 8>::from([to]);
        let heeds_arrivals =
            mechanisms.enclosure.is_some() || self.game.traits.contains(Traits::BURNS_ARRIVALS);
        if heeds_arrivals && mechanisms.side_effects.all_arrivals && !dropped {
            arrivals.extend(self.board.filled_by_this_move().filter(|&square| square != to));
        }
        marks::startle(self, to);
        let converts =
            |rule: &Conversion| conversion::convert_around(self, rule, to, dropped) && rule.resets_clock;
        let restarts = mechanisms.conversion.as_ref().is_some_and(converts);
        if !dropped && self.game.traits.contains(Traits::CAPTURE_EFFECTS) {
            blast::detonate(self, played.mover.kind(), to, victim);
        }
        if self.game.traits.contains(Traits::BURNS_ARRIVALS) {
            spells::burn(self, &arrivals);
        }
        if mechanisms.enclosure.is_some() {
            enclosure::remove_enclosed(self, &arrivals);
        }
        restarts
    }
}
