//! Reads threat lines against a position: who attacks a square, and what a move must do about it.

use super::effects::Target;
use super::{Isa, PositionRef, tuned};
use crate::board::{Bits, Kind, Piece, Side, Square, SquareSet};
use crate::mechanisms::royalty;
use crate::tables::lines::{How, KINDS_AT_ONCE, Threats};

/// What the lines to a royal ask of a move by another piece.
#[derive(Clone, Copy)]
pub(crate) struct Demands<B> {
    /// Where a piece that stands on no live line may land.
    pub landings: B,
    /// The pieces, of either side, that stand on a line, so that leaving it changes what is asked of them.
    pub bound: B,
    pub check: bool,
    /// Some threat is beyond what lines can say.
    pub unsure: bool,
}

impl<B: Bits> Demands<B> {
    pub const NONE: Self = Demands { landings: B::FULL, bound: B::EMPTY, check: false, unsure: false };

    /// Adds what one line asks: a lone blocker is pinned, a live line is a check, and a hopper must not be given its screen.
    #[inline(always)]
    fn add_line(&mut self, attacker: Square, clear: B, screened: B, occupied: B) {
        let (blockers, screens) = (clear & occupied, screened & occupied);
        if blockers.several() {
            return;
        }
        if blockers.any() {
            self.bound |= blockers;
        } else if screened.is_empty() || (screens.any() && !screens.several()) {
            self.landings &= B::only(attacker) | clear | (screened ^ screens);
            self.bound |= screens;
            self.check = true;
        } else if screens.is_empty() {
            self.landings &= !screened;
        } else if !screens.without_lowest().several() {
            self.bound |= screens;
        }
    }
}

impl<B: Bits> Demands<B> {
    /// Adds a line for which the `unfit` pieces are no screen. They block it instead.
    #[inline(always)]
    fn add_limited_line(
        &mut self,
        attacker: Square,
        clear: B,
        screened: B,
        occupied: B,
        unfit: B,
        mover_unfit: bool,
    ) {
        let (blockers, screens) = ((clear & occupied) | (screened & unfit), screened & occupied & !unfit);
        self.bound |= unfit | screens | blockers;
        if screened.is_empty() {
            self.add_line(attacker, clear, screened, occupied);
        } else if blockers.is_empty() && screens.any() && !screens.several() {
            self.landings &= B::only(attacker) | clear | (screened ^ screens.when(!mover_unfit));
            self.check = true;
        } else if screens.is_empty() && !mover_unfit && !blockers.several() {
            // Taking the only blocker, where it stands among the screens' squares, makes a screen.
            self.landings &= !if blockers.is_empty() { screened } else { blockers & screened };
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Danger {
    None,
    Attacked,
    Unsure,
}

impl<'a> PositionRef<'a> {
    /// The pieces, of either side, that stand where their type has a direct line.
    #[inline(always)]
    fn on_direct_lines<B: Bits>(self, threats: &Threats) -> B {
        let (mut found, mut block) = (B::EMPTY, 0);
        loop {
            let sources: [B; KINDS_AT_ONCE] = B::load_row(threats.direct_sources.words(), block);
            let pieces: [B; KINDS_AT_ONCE] = B::load_row(&self.board.kinds, block);
            for kind in 0..KINDS_AT_ONCE {
                found |= sources[kind] & pieces[kind];
            }
            block += 1;
            if block * KINDS_AT_ONCE * B::WORDS >= self.board.kinds.len() {
                return found;
            }
        }
    }

    /// The indirect lines, as `clear` and `screened`, of a piece of some type on `attacker`.
    #[inline(always)]
    fn lines<B: Bits>(threats: &Threats, attacker: Square, kind: Kind) -> impl Iterator<Item = [B; 2]> {
        let rows = threats.starts.of(attacker).filter(move |&row| threats.line_kinds[row].contains(kind));
        rows.map(|row| B::load_row(threats.lines.words(), row))
    }

    /// What the lines ask of a move. Only pieces that are bound need to say what type they are.
    #[inline(always)]
    pub(crate) fn demands<B: Bits>(
        self,
        threats: &Threats,
        attackers: B,
        occupied: B,
        mover: Option<Kind>,
    ) -> Demands<B> {
        let mut demands = Demands::NONE;
        for attacker in (self.on_direct_lines::<B>(threats) & attackers).squares() {
            demands.add_line(attacker, threats.direct_clear(attacker), B::EMPTY, occupied);
        }
        for entry in &threats.indirect {
            for attacker in
                (B::of(&entry.sources) & self.board.of_kind::<B>(entry.kind) & attackers).squares()
            {
                if entry.how == How::Walker {
                    demands.unsure = true;
                    break;
                }
                for [clear, screened] in Self::lines::<B>(threats, attacker, entry.kind) {
                    if entry.how == How::Lines {
                        demands.add_line(attacker, clear, screened, occupied);
                        continue;
                    }
                    let no_screens =
                        &self.game.piece_rules(self.board.cell(attacker).side(), entry.kind).no_screens;
                    let unfit = self.board.of_kinds::<B>(no_screens) & occupied;
                    let mover_unfit = mover.is_some_and(|kind| no_screens.contains(kind));
                    demands.unsure |= !self.game.mechanisms.royalty.screens_keep_their_type;
                    demands.add_limited_line(attacker, clear, screened, occupied, unfit, mover_unfit);
                }
            }
        }
        demands
    }

    #[inline(never)]
    pub(super) fn demands_cold<B: Bits>(
        self,
        isa: impl Isa,
        royal: Square,
        attackers: B,
        occupied: B,
    ) -> Demands<B> {
        tuned!(isa, self.demands(self.game.threats(!self.board.state.side, royal), attackers, occupied, None))
    }

    /// Whether one of `attackers` would have a live line, if `occupied` were the occupied squares.
    #[inline(always)]
    pub(crate) fn danger<B: Bits>(self, threats: &Threats, attackers: B, occupied: B) -> Danger {
        for attacker in (self.on_direct_lines::<B>(threats) & attackers).squares() {
            if (threats.direct_clear::<B>(attacker) & occupied).is_empty() {
                return Danger::Attacked;
            }
        }
        let mut danger = Danger::None;
        for entry in &threats.indirect {
            for attacker in
                (B::of(&entry.sources) & self.board.of_kind::<B>(entry.kind) & attackers).squares()
            {
                let live = || Self::lines(threats, attacker, entry.kind).any(|line| is_live(line, occupied));
                match entry.how {
                    How::Lines if live() => return Danger::Attacked,
                    How::LimitedScreens if live() => danger = Danger::Unsure,
                    How::Walker => danger = Danger::Unsure,
                    _ => {}
                }
            }
        }
        danger
    }

    /// The squares whose contents decide the threats on `royal` that lines cannot, and whether one is live.
    pub(crate) fn unsure_squares<B: Bits>(self, royal: Square) -> (B, bool) {
        let target = self.target(royal, !self.board.cell(royal).side(), None);
        let (by, mut read, mut squares, mut live) = (!target.cell.side(), SquareSet::EMPTY, B::EMPTY, false);
        let threats = self.game.threats(by, royal);
        for entry in threats.indirect.iter().filter(|entry| entry.how != How::Lines) {
            for attacker in (B::of(&entry.sources) & self.board.of::<B>(by, entry.kind)).squares() {
                if entry.how == How::Walker {
                    live |= self.walker_captures(attacker, &target, &mut read);
                } else {
                    Self::lines::<B>(threats, attacker, entry.kind)
                        .for_each(|[clear, screened]| squares |= clear | screened);
                }
            }
        }
        (squares | B::of(&read), live)
    }

    /// Whether a piece of some type that came to `from` might attack the square of `threats`, and surely would.
    #[inline(always)]
    pub(crate) fn checking_squares<B: Bits>(
        self,
        threats: &Threats,
        kind: Kind,
        within: B,
        occupied: B,
    ) -> (B, B) {
        let (mut maybe, mut sure) = (B::EMPTY, B::EMPTY);
        for from in (threats.direct_sources.get::<B>(kind.index()) & within).squares() {
            sure |= B::only(from).when((threats.direct_clear::<B>(from) & occupied).is_empty());
        }
        for entry in threats.indirect.iter().filter(|entry| entry.kind == kind) {
            maybe |= B::of(&entry.sources) & within;
        }
        (maybe & !sure, sure)
    }

    pub(crate) fn target(self, square: Square, by: Side, lifted: Option<Square>) -> Target {
        let cell = self.board.cell(lifted.unwrap_or(square));
        let royalty = &self.game.mechanisms.royalty;
        if cell.belongs_to(!by) {
            Target { square, cell, royal: !royalty.vital.contains(cell.kind()), lifted }
        } else {
            let kind = royalty.royal_kinds.first().copied().unwrap_or(Kind(0));
            Target { square, cell: Piece::new(!by, kind).cell(), royal: true, lifted }
        }
    }

    /// The pieces of `by` that could capture on `square`, once the piece on `lifted` has gone there.
    /// Unless `all`, the search may stop at the first.
    #[inline(never)]
    pub(crate) fn attackers<B: Bits>(self, square: Square, by: Side, lifted: Option<Square>, all: bool) -> B {
        let (board, threats) = (self.board, self.game.threats(by, square));
        let occupied = board.occupied::<B>() & !lifted.map_or(B::EMPTY, B::only);
        let candidates = board.side::<B>(by) & !B::only(square);
        let target = self.target(square, by, lifted);
        let attacks_need_check = self.game.mechanisms.royalty.attacks_need_check;
        let allowed = |attacker| !attacks_need_check || royalty::may_attack(self, attacker, &target);
        let mut found = B::EMPTY;
        for attacker in (self.on_direct_lines::<B>(threats) & candidates).squares() {
            found |= B::only(attacker)
                .when((threats.direct_clear::<B>(attacker) & occupied).is_empty() && allowed(attacker));
        }
        for entry in &threats.indirect {
            for attacker in
                (B::of(&entry.sources) & board.of_kind::<B>(entry.kind) & candidates & !found).squares()
            {
                if found.any() && !all {
                    return found;
                }
                let attacks = match entry.how {
                    How::Walker => self.walker_captures(attacker, &target, &mut SquareSet::default()),
                    how => {
                        let no_screens = &self.game.piece_rules(by, entry.kind).no_screens;
                        let unfit = if how == How::Lines {
                            B::EMPTY
                        } else {
                            board.of_kinds::<B>(no_screens) & occupied
                        };
                        Self::lines(threats, attacker, entry.kind)
                            .any(|line| is_live(line, occupied) && (line[1] & unfit).is_empty())
                    }
                };
                found |= B::only(attacker).when(attacks && allowed(attacker));
            }
        }
        found
    }

    #[inline(always)]
    pub(crate) fn is_attacked<B: Bits>(self, square: Square, by: Side, lifted: Option<Square>) -> bool {
        self.attackers::<B>(square, by, lifted, false).any()
    }
}

#[inline(always)]
fn is_live<B: Bits>([clear, screened]: [B; 2], occupied: B) -> bool {
    let screens = screened & occupied;
    (clear & occupied).is_empty() && (screened.is_empty() || (screens.any() && !screens.several()))
}
