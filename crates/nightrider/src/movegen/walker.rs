//! The leg walker, which defines what a move is: it follows a term's legs square by square.

use std::collections::{HashSet, VecDeque};
use std::hash::BuildHasherDefault;

use nightrider_betza::{Action, Leg, LegGraph, Modes, Path, Range, Wrap, lame_paths};
use smallvec::SmallVec;

use super::PositionRef;
use crate::board::{Cell, Effect, Kind, Side, Square};
use crate::mechanisms::spells;
use crate::state::{Prehashed, mix};
use crate::tables::budget;
use crate::tables::leg_paths::step_limit;
use crate::tables::offsets::LegOffsets;
use crate::tables::terms::Term;

/// A walk remembers where it has been once it has made this many stops. Most never do.
const FORGETFUL_STOPS: u32 = 200;

type Point = (i32, i32);

/// The end of a route.
pub(crate) struct Arrival<'a> {
    pub mover: Square,
    pub to: Square,
    /// In the order taken.
    pub captures: &'a [Square],
    pub displaced: Option<(Square, Square)>,
    pub en_passant: bool,
    /// A royal may not cross attacked squares on the way.
    pub needs_safe_path: bool,
    /// The squares passed so far, each with whether a leg stops there. Kept only for a tracing observer.
    pub trail: &'a [(Square, bool)],
}

impl Arrival<'_> {
    pub fn effect(&self) -> Effect {
        let mut captures = SmallVec::from(self.captures);
        captures.sort_unstable();
        Effect { from: self.mover, to: self.to, captures, displaced: self.displaced }
    }
}

/// Receives what a walk finds, and may change what it sees.
pub(crate) trait Observer {
    /// Whether to keep the trail, and to find short routes first.
    const TRACES: bool = false;
    /// Whether it wants to hear of the empty squares that legs aim at.
    const SURVEYS: bool = false;

    #[inline(always)]
    fn see(&mut self, _square: Square, cell: Cell) -> Cell {
        cell
    }

    /// The one square on which captures matter, if routes that cannot capture there may be left out.
    #[inline(always)]
    fn seeks(&self) -> Option<Square> {
        None
    }

    /// A square that counts as holding a royal, whatever its type.
    #[inline(always)]
    fn pretends_royal(&self, _square: Square) -> bool {
        false
    }

    /// Whether every piece can be captured and hopped over, whatever its type or a spell says.
    #[inline(always)]
    fn waives_privileges(&self) -> bool {
        false
    }

    /// An empty square on which a leg could have captured.
    #[inline(always)]
    fn threatens(&mut self, _square: Square) {}

    fn arrive(&mut self, arrival: Arrival);
}

/// How far a route has come.
#[derive(Clone, Default)]
struct WalkState {
    victims: SmallVec<Square, 8>,
    /// Where the leg that unloads began.
    unload: Option<Square>,
    /// The length of the latest leg that could ride.
    iso: u32,
    /// The victims before the present link of a chain.
    link_start: usize,
    trail: Vec<(Square, bool)>,
}

/// A term as one piece uses it.
#[derive(Clone, Copy)]
struct Usage<'a> {
    term: &'a Term,
    /// The side whose forward the vectors follow.
    facing: Side,
    /// The modes that an imitator copies.
    copied: Modes,
    borrowed: bool,
}

/// The states that a long walk has gone on from.
struct Memory {
    keys: HashSet<u64, BuildHasherDefault<Prehashed>>,
    /// Without these two, equal states would differ in what no leg reads.
    reads_iso: bool,
    reads_last_victim: bool,
}

impl Memory {
    fn new(graph: &LegGraph) -> Memory {
        Memory {
            keys: HashSet::default(),
            reads_iso: graph.legs.iter().any(|leg| leg.range == Range::Iso),
            reads_last_victim: graph.legs.iter().any(|leg| leg.unload),
        }
    }

    /// Returns whether the state is new: `mover` on `at` after the leg `index`.
    fn insert(&mut self, progress: &WalkState, mover: Square, index: u32, at: Point) -> bool {
        let WalkState { victims, unload, iso, .. } = progress;
        let iso = if self.reads_iso { *iso } else { 0 };
        let last = victims.last().filter(|_| self.reads_last_victim).map_or(u16::MAX, |victim| victim.0);
        let place = u64::from(index) << 32 | u64::from(at.0 as u16) << 16 | u64::from(at.1 as u16);
        let rest = [mover.0, last, unload.map_or(u16::MAX - 1, |square| square.0), iso as u16];
        let rest = rest.into_iter().fold(0, |all, part| all << 16 | u64::from(part));
        self.keys
            .insert(victims.iter().fold(mix(mix(place) ^ rest), |key, victim| key ^ mix(victim.0.into())))
    }
}

struct Deferred<'a> {
    legs: &'a [u32],
    at: Point,
    mover: Square,
    progress: WalkState,
}

pub(crate) struct Walk<'a, O> {
    position: PositionRef<'a>,
    pub observer: O,
    side: Side,
    /// The piece that has the move.
    owner: Square,
    owner_cell: Cell,
    /// The piece that makes it.
    mover: Square,
    progress: WalkState,
    stops: u32,
    /// The steps taken since the budget was last charged.
    unpaid: u32,
    links: u32,
    /// A route that captures nothing has come back to its start.
    passed: bool,
    depth: u32,
    seen: Option<Memory>,
    deferred: VecDeque<Deferred<'a>>,
    /// Terms that are open only to an unmoved piece are closed all the same.
    pub no_first_moves: bool,
}

impl<'a, O: Observer> Walk<'a, O> {
    pub fn new(position: PositionRef<'a>, owner: Square, owner_cell: Cell, observer: O) -> Self {
        Walk {
            position,
            observer,
            side: owner_cell.side(),
            owner,
            owner_cell,
            mover: owner,
            progress: WalkState::default(),
            stops: 0,
            unpaid: 0,
            links: 0,
            passed: false,
            depth: 0,
            seen: None,
            deferred: VecDeque::new(),
            no_first_moves: false,
        }
    }

    pub fn term(&mut self, term: &'a Term) {
        self.follow(Usage { term, facing: self.side, copied: Modes::all(), borrowed: false });
        self.pay(0);
    }

    /// Charges the budget for the steps so far and some more. Returns whether the walk may go on.
    #[inline]
    fn pay(&mut self, more: u32) -> bool {
        let steps = std::mem::take(&mut self.unpaid).saturating_add(more);
        !self.position.game.routes.metered || budget::spend(steps)
    }

    fn follow(&mut self, usage: Usage<'a>) {
        let term = usage.term;
        let may_start = !term.unmoved_only || (self.owner_cell.is_unmoved() && !self.no_first_moves);
        if !may_start || !term.from.contains(self.owner) || !self.pay(budget::WALK) {
            return;
        }
        match &*term.action {
            Action::Legs(graph) => {
                (self.stops, self.seen) = (0, None);
                self.legs(&usage, graph, &graph.first, self.position.game.grid.xy(self.owner));
                while let Some(Deferred { legs, at, mover, progress }) = self.deferred.pop_front() {
                    (self.mover, self.progress) = (mover, progress);
                    self.go_on(&usage, graph, legs, at);
                    (self.mover, self.progress) = (self.owner, WalkState::default());
                }
            }
            Action::Universal(modes) => self.leap_anywhere(&usage, copied(*modes, usage.copied, true)),
            Action::Pass => self.arrive(&usage, self.owner, false),
            &Action::Imitate { as_is, turned, modes } if usage.copied == Modes::all() => {
                let Some(kind) = self.position.board.state.extras.imitated else { return };
                for (_, facing) in [(as_is, self.side), (turned, !self.side)].into_iter().filter(|way| way.0)
                {
                    for imitated in &self.position.game.piece_rules(self.side, kind).terms {
                        self.follow(Usage { term: imitated, facing, copied: modes, ..usage });
                    }
                }
            }
            Action::Imitate { .. } | Action::Castle { .. } | Action::Drop { .. } => {}
        }
    }

    fn leap_anywhere(&mut self, usage: &Usage<'a>, modes: Modes) {
        for square in self.position.game.grid.playable().iter() {
            let cell = self.look(usage, square);
            if square == self.owner {
                continue;
            } else if cell.is_empty() && modes.contains(Modes::EMPTY) {
                self.arrive(usage, square, false);
            } else if self.may_take(modes, square, cell) {
                self.progress.victims.push(square);
                self.arrive(usage, square, false);
                self.progress.victims.pop();
            }
        }
    }

    #[inline(always)]
    fn look(&mut self, usage: &Usage, square: Square) -> Cell {
        let cell = self.observer.see(square, self.position.board.cell(square));
        self.unpaid += 1;
        if square == self.mover {
            Cell::EMPTY
        } else if !cell.is_empty() && self.progress.victims.contains(&square) {
            if usage.term.chain { Cell::WALL } else { Cell::EMPTY }
        } else {
            cell
        }
    }

    #[inline(always)]
    fn legs(&mut self, usage: &Usage<'a>, graph: &'a LegGraph, legs: &[u32], start: Point) {
        let sought = self.sought(usage, start);
        self.unpaid += legs.len() as u32;
        if sought.is_some_and(|(offsets, offset)| {
            std::ptr::eq(legs, &graph.first[..]) && !offsets.include(None, usage.facing, offset)
        }) {
            return;
        }
        for &index in legs {
            if sought.is_some_and(|(offsets, offset)| !offsets.include(Some(index), usage.facing, offset)) {
                continue;
            }
            if O::TRACES || O::SURVEYS || self.could_stop(usage, &graph.legs[index as usize], start) {
                self.leg(usage, graph, index, start);
            }
        }
    }

    /// Where the term can capture, and the offset at which it has yet to, if the observer seeks one capture.
    #[inline(always)]
    fn sought(&self, usage: &Usage<'a>, (x, y): Point) -> Option<(&'a LegOffsets, Point)> {
        let game = self.position.game;
        let square = self
            .observer
            .seeks()
            .filter(|square| game.routes.prunes_walks && !self.progress.victims.contains(square))?;
        Some((usage.term.threats(&game.grid)?, (game.grid.xy(square).0 - x, game.grid.xy(square).1 - y)))
    }

    /// A quick look along a straight leg. Most legs that are tried lead nowhere.
    #[inline(always)]
    fn could_stop(&mut self, usage: &Usage, leg: &Leg, (mut x, mut y): Point) -> bool {
        let usual = Modes::EMPTY | Modes::ENEMY;
        if !usual.contains(leg.modes)
            || leg.wrap != Wrap::None
            || leg.skip > 0
            || leg.hop.is_some()
            || !leg.curve.is_empty()
        {
            return true;
        }
        let (dx, dy) = usage.facing.turn((leg.dx, leg.dy));
        loop {
            (x, y) = (x + i32::from(dx), y + i32::from(dy));
            let Some(square) = self.position.game.grid.square(x, y) else { return false };
            let cell = self.look(usage, square);
            if !cell.is_empty() {
                return leg.modes.contains(Modes::ENEMY) && cell.belongs_to(!self.side);
            }
            if leg.modes.contains(Modes::EMPTY) || leg.range == Range::Steps(1) {
                return leg.modes.contains(Modes::EMPTY)
                    && !(self.passed && usage.term.rebounds && self.depth == 0);
            }
        }
    }

    fn leg(&mut self, usage: &Usage<'a>, graph: &'a LegGraph, index: u32, start: Point) {
        let (leg, grid) = (&graph.legs[index as usize], &self.position.game.grid);
        let modes = copied(leg.modes, usage.copied, leg.next.is_empty());
        let exact = (leg.range == Range::Iso).then_some(self.progress.iso);
        let limit = exact.unwrap_or_else(|| step_limit(leg.range, grid, self.side, self.mover));
        let trail_before = self.progress.trail.len();
        let (mut at, mut screened) = (start, false);
        for step in 1..=limit {
            let vector = if leg.curve.is_empty() {
                (leg.dx, leg.dy)
            } else {
                leg.curve[(step as usize - 1) % leg.curve.len()]
            };
            let (dx, dy) = usage.facing.turn(vector);
            let before = at;
            at = grid.wrapped((at.0 + i32::from(dx), at.1 + i32::from(dy)), leg.wrap);
            let may_stop = exact.is_none_or(|steps| steps == step) && leg.hop.is_some() == screened;
            let Some(square) = grid.playable_at(at) else {
                if modes.contains(Modes::OFF_BOARD) && may_stop {
                    self.stop(usage, graph, (index, start), at, step);
                }
                break;
            };
            if leg.wrap != Wrap::None && at == start {
                break;
            }
            if leg.path != Path::Any
                && self.has_clear_path(usage, leg, before, (dx, dy)) != (leg.path == Path::Clear)
            {
                break;
            }
            if O::TRACES {
                if leg.path == Path::Clear {
                    self.trace_clear_path(usage, leg, before, (dx, dy));
                }
                self.progress.trail.push((square, false));
            }
            if step <= leg.skip.into() {
                continue;
            }
            let cell = self.look(usage, square);
            if may_stop {
                self.try_stop(usage, graph, (index, start), modes, (square, cell), step);
            }
            match leg.hop {
                Some(hop) if screened && hop.lands_adjacent => break,
                Some(hop) if !screened && cell.is_empty() && hop.screen_adjacent => break,
                Some(_) if !screened && !cell.is_empty() && self.is_screen(cell) => screened = true,
                _ if !cell.is_empty() => break,
                _ => {}
            }
        }
        if O::TRACES {
            self.progress.trail.truncate(trail_before);
        }
    }

    fn has_clear_path(&mut self, usage: &Usage, leg: &Leg, from: Point, (dx, dy): (i8, i8)) -> bool {
        let mut is_clear = |offset| self.empty_square(usage, leg, from, offset).is_some();
        if dx == 0 || dy == 0 || dx.abs() == dy.abs() {
            (1..dx.abs().max(dy.abs())).all(|step| is_clear((dx.signum() * step, dy.signum() * step)))
        } else {
            lame_paths(dx, dy).iter().any(|path| path.iter().all(|&offset| is_clear(offset)))
        }
    }

    /// Adds the squares that a lame leap passes to the trail.
    fn trace_clear_path(&mut self, usage: &Usage, leg: &Leg, from: Point, (dx, dy): (i8, i8)) {
        let clear = lame_paths(dx, dy).into_iter().find_map(|path| {
            path.into_iter()
                .map(|offset| self.empty_square(usage, leg, from, offset))
                .collect::<Option<Vec<_>>>()
        });
        self.progress.trail.extend(clear.into_iter().flatten().map(|square| (square, false)));
    }

    #[inline(always)]
    fn empty_square(&mut self, usage: &Usage, leg: &Leg, from: Point, (x, y): (i8, i8)) -> Option<Square> {
        let grid = &self.position.game.grid;
        let square =
            grid.playable_at(grid.wrapped((from.0 + i32::from(x), from.1 + i32::from(y)), leg.wrap))?;
        self.look(usage, square).is_empty().then_some(square)
    }

    fn owner_kind(&self) -> Kind {
        self.owner_cell.kind()
    }

    fn is_screen(&self, cell: Cell) -> bool {
        !cell.is_piece()
            || self.observer.waives_privileges()
            || !self.position.game.piece_rules(self.side, self.owner_kind()).no_screens.contains(cell.kind())
    }

    #[inline(always)]
    fn may_take(&self, modes: Modes, square: Square, cell: Cell) -> bool {
        let wanted = if cell.belongs_to(self.side) { Modes::FRIEND } else { Modes::ENEMY | Modes::ROYAL };
        if !cell.is_piece() || !modes.intersects(wanted) {
            return false;
        }
        let royal = || {
            self.observer.pretends_royal(square)
                || self.position.game.piece_rules(cell.side(), cell.kind()).royal
        };
        let fits = match (modes.contains(Modes::TAME), modes & wanted == Modes::ROYAL) {
            (true, only_royal) => !only_royal && !royal(),
            (false, only_royal) => !only_royal || royal(),
        };
        let taker =
            if self.mover == self.owner { self.owner_cell } else { self.position.board.cell(self.mover) };
        fits && (self.observer.waives_privileges() || spells::may_capture(self.position, taker, square, cell))
    }

    /// Follows up each mode that accepts what the square holds.
    #[inline(always)]
    fn try_stop(
        &mut self,
        usage: &Usage<'a>,
        graph: &'a LegGraph,
        leg: (u32, Point),
        modes: Modes,
        (square, cell): (Square, Cell),
        steps: u32,
    ) {
        let at = self.position.game.grid.xy(square);
        if cell.is_empty() {
            if modes.contains(Modes::ENEMY) {
                self.observer.threatens(square);
            }
            if modes.contains(Modes::EN_PASSANT) && self.take_en_passant(usage, square) {
                return;
            }
            if modes.contains(Modes::EMPTY) {
                self.stop(usage, graph, leg, at, steps);
            }
            return;
        }
        if self.may_take(modes, square, cell) {
            self.progress.victims.push(square);
            self.stop(usage, graph, leg, at, steps);
            self.progress.victims.pop();
        }
        let friend = cell.belongs_to(self.side);
        if modes.contains(if friend { Modes::OVER_FRIEND } else { Modes::OVER_OTHER }) && self.is_screen(cell)
        {
            self.stop(usage, graph, leg, at, steps);
        }
        if friend && modes.contains(Modes::LEND) {
            if graph.legs[leg.0 as usize].next.is_empty() {
                self.borrow(usage, cell.kind());
            } else if !spells::is_frozen(self.position, square) {
                let inducer = std::mem::replace(&mut self.mover, square);
                self.stop(usage, graph, leg, at, steps);
                self.mover = inducer;
            }
        }
    }

    fn take_en_passant(&mut self, usage: &Usage<'a>, square: Square) -> bool {
        let Some(right) = self.position.board.passed().iter().find(|right| right.square == square) else {
            return false;
        };
        let victim = self.look(usage, right.victim);
        let taken = self.may_take(Modes::ENEMY, right.victim, victim);
        if taken {
            self.progress.victims.push(right.victim);
            self.arrive(usage, square, true);
            self.progress.victims.pop();
        }
        taken
    }

    fn borrow(&mut self, usage: &Usage<'a>, kind: Kind) {
        if usage.borrowed || kind == self.owner_kind() || self.mover != self.owner {
            return;
        }
        // The borrowed moves are walks of their own, from the piece's square.
        let outer = (
            std::mem::take(&mut self.progress),
            std::mem::take(&mut self.deferred),
            self.seen.take(),
            self.stops,
        );
        for term in &self.position.game.piece_rules(self.side, kind).terms {
            self.follow(Usage { term, borrowed: true, ..*usage });
        }
        (self.progress, self.deferred, self.seen, self.stops) = outer;
    }

    /// A leg has stopped on `at`: the route ends there, or goes on.
    fn stop(
        &mut self,
        usage: &Usage<'a>,
        graph: &'a LegGraph,
        (index, start): (u32, Point),
        at: Point,
        steps: u32,
    ) {
        let (leg, grid) = (&graph.legs[index as usize], &self.position.game.grid);
        let saved = (self.progress.iso, self.progress.unload, self.progress.link_start);
        if leg.range != Range::Steps(1) {
            self.progress.iso = steps;
        }
        if leg.unload {
            // Off the board there is nowhere to put the victim, and the mover's destination is as bad.
            self.progress.unload = grid.playable_at(start).or(Some(Square(u16::MAX)));
        }
        self.mark_stop(at, true);
        if !leg.next.is_empty() {
            if usage.term.chain {
                if self.pay(1) {
                    self.legs(usage, graph, &leg.next, at);
                }
            } else {
                self.branch(usage, graph, index, &leg.next, at);
            }
        } else if let Some(to) = grid.playable_at(at) {
            if usage.term.chain && self.progress.victims.len() > self.progress.link_start {
                self.links += 1;
                self.progress.link_start = self.progress.victims.len();
                self.branch(usage, graph, u32::MAX, &graph.first, at);
            } else if self.progress.link_start == 0 {
                self.arrive(usage, to, false);
            }
        }
        self.mark_stop(at, false);
        (self.progress.iso, self.progress.unload, self.progress.link_start) = saved;
    }

    #[inline(always)]
    fn mark_stop(&mut self, at: Point, stops: bool) {
        if O::TRACES
            && let Some(last) = self.progress.trail.last_mut()
            && self.position.game.grid.xy(last.0) == at
        {
            last.1 = stops;
        }
    }

    /// Goes on from a stop, unless another route has been there in the same state.
    fn branch(&mut self, usage: &Usage<'a>, graph: &'a LegGraph, index: u32, legs: &'a [u32], at: Point) {
        self.stops += 1;
        if self.stops > FORGETFUL_STOPS {
            let new = self.seen.get_or_insert_with(|| Memory::new(graph)).insert(
                &self.progress,
                self.mover,
                index,
                at,
            );
            if !self.pay(if new { budget::MEMORY } else { 1 }) || !new {
                return;
            }
        }
        if O::TRACES || self.depth > 40 {
            self.deferred.push_back(Deferred {
                legs,
                at,
                mover: self.mover,
                progress: self.progress.clone(),
            });
        } else {
            self.depth += 1;
            self.go_on(usage, graph, legs, at);
            self.depth -= 1;
        }
    }

    #[inline(always)]
    fn go_on(&mut self, usage: &Usage<'a>, graph: &'a LegGraph, legs: &[u32], at: Point) {
        let links_before = self.links;
        self.legs(usage, graph, legs, at);
        if usage.term.chain
            && self.links == links_before
            && let Some(to) = self.position.game.grid.playable_at(at)
        {
            self.arrive(usage, to, false);
        }
    }

    fn arrive(&mut self, usage: &Usage, to: Square, en_passant: bool) {
        let induced = self.mover != self.owner;
        let own_zone = || {
            self.position
                .game
                .piece_rules(self.side, self.position.board.cell(self.mover).kind())
                .zone
                .contains(to)
        };
        let foreign = induced || usage.borrowed || usage.copied != Modes::all();
        if !usage.term.to.contains(to) || (foreign && !own_zone()) {
            return;
        }
        let mut displaced = None;
        if let (Some(spot), Some(&last)) = (self.progress.unload, self.progress.victims.last()) {
            if spot == to
                || spot.index() >= self.position.game.grid.area()
                || !self.look(usage, spot).is_empty()
            {
                return;
            }
            displaced = Some((last, spot));
        }
        if self.stops > FORGETFUL_STOPS
            && !self.pay(budget::MEMORY * u32::from(self.progress.victims.len() > 1))
        {
            return;
        }
        let victims = &self.progress.victims;
        self.passed |= victims.is_empty() && to == self.owner;
        self.observer.arrive(Arrival {
            mover: self.mover,
            to,
            captures: &victims[..victims.len() - usize::from(displaced.is_some())],
            displaced: displaced.filter(|(from, to)| from != to),
            en_passant,
            needs_safe_path: usage.term.needs_safe_path,
            trail: &self.progress.trail,
        });
    }
}

/// The modes of a leg that an imitator with the modes `filter` keeps.
#[inline(always)]
fn copied(modes: Modes, filter: Modes, is_final: bool) -> Modes {
    if filter == Modes::all() {
        return modes;
    }
    let filtered = Modes::ENEMY | Modes::FRIEND | Modes::ROYAL | Modes::EN_PASSANT;
    let filtered = if is_final { filtered | Modes::EMPTY } else { filtered };
    let mut kept = (modes - filtered) | (modes & filter) | (filter & Modes::TAME);
    if filter.contains(Modes::ROYAL) && modes.contains(Modes::ENEMY) {
        kept |= Modes::ROYAL;
    }
    kept
}
