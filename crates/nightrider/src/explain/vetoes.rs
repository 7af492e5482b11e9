//! The rules of a game that forbid a move which the piece itself could make: check, duties, trades, repetition.

use super::{Cause, Inquiry, Placed, placed};
use crate::definition::{CaptureDuty, Keep};
use crate::{Event, Move, MoveKind, Occupant, Piece, Position, Side, Square, betza};

/// A piece of `side` that is attacked and may not be, with its attacker.
pub(super) fn attack_on(position: &Position, side: Side) -> Option<(Placed, Placed)> {
    let (rules, view, royals) = (position.rules(), position.view(), position.royals(side));
    let check = &rules.definition().check;
    let guards_royals = check.enforced && (*check.keep.of(side) == Keep::All || royals.len() == 1);
    let attack =
        |at| Some((placed(position, at), placed(position, position.attackers(at, !side).iter().next()?)));
    let vital = || {
        let vital = check.vital.as_ref().filter(|_| (view.game.entry.in_check)(view, side, true))?;
        let mut kinds: Vec<_> = rules.kinds_in(&vital.pieces).iter().collect();
        kinds.sort_by_key(|&kind| position.count_of(side, kind));
        kinds.into_iter().flat_map(|kind| position.pieces_of(side, kind).iter()).find_map(attack)
    };
    royals.iter().filter(|_| guards_royals).find_map(attack).or_else(vital)
}

impl Inquiry<'_> {
    /// The position after a move that need not be legal, and what happens on the way.
    pub(super) fn after(&self, mv: Move) -> (Position, Vec<Event>) {
        let (mut after, mut events) = (self.position.clone(), Vec::new());
        after.play_with_events(mv, &mut events);
        (after, events)
    }

    /// The first rule that can be shown to forbid the move.
    pub(super) fn veto(&self, mv: Move) -> Option<Cause> {
        let (after, events) = self.after(mv);
        let gives_check = || {
            (!self.definition.check.giving && after.side() != self.side && after.is_royal_check())
                .then_some(Cause::GivesCheck)
        };
        self.loss(&after, &events)
            .or_else(|| attack_on(&after, self.side).map(|(royal, by)| Cause::Exposes { royal, by }))
            .or_else(|| self.royal_restraint(mv))
            .or_else(|| self.duty(mv))
            .or_else(gives_check)
    }

    /// The rules that are known to forbid a move only once nothing else does.
    pub(super) fn by_elimination(&self, mv: Move) -> Option<Cause> {
        let moved_royal = mv.from().filter(|&from| self.position.royals(self.side).contains(from));
        let crossing = || self.crossing(moved_royal?, mv.to()?);

        let first_move = || {
            let (royal, by) = attack_on(self.position, self.side).filter(|_| moved_royal.is_some())?;
            Some(Cause::InCheck { royal, by })
        };
        let wall = || {
            let walls = self.definition.walls.as_ref()?;
            Some(
                self.written
                    .wall
                    .map_or(Cause::NoRoomForWall, |at| Cause::WallPlacement { rule: walls.place, at }),
            )
        };
        // Which pieces are vital is judged before the move, even if the move brings the side more of them.
        let exposed_vital = || {
            let after = self.after(mv).0;
            let mut vital =
                self.rules.facts().vital.iter().flat_map(|kind| after.pieces_of(self.side, kind).iter());
            let (at, by) = vital.find_map(|at| Some((at, after.attackers(at, !self.side).iter().next()?)))?;
            Some(Cause::Exposes { royal: placed(&after, at), by: placed(&after, by) })
        };
        let superko = || self.definition.duties.superko.then_some(Cause::RepeatsBoard);
        Cause::of_obligation(self.position.extras())
            .or_else(|| self.trade(mv))
            .or_else(first_move)
            .or_else(crossing)
            .or_else(superko)
            .or_else(wall)
            .or_else(exposed_vital)
    }

    /// The move removes what its own side may not lose.
    fn loss(&self, after: &Position, events: &[Event]) -> Option<Cause> {
        let check = &self.definition.check;
        let is_royal = |piece: Piece| self.rules.piece(piece.kind()).royal;
        let own_losses = || {
            events.iter().filter_map(|event| match *event {
                Event::Captured { piece, at } if piece.side() == self.side => Some((piece, at)),
                Event::Transformed { before, after, at }
                    if before.side() == self.side
                        && (after.side() != self.side || is_royal(before) && !is_royal(after)) =>
                {
                    Some((before, at))
                }
                _ => None,
            })
        };
        let keeps_enough = *check.keep.of(self.side) == Keep::Last && !after.royals(self.side).is_empty();
        let is_needed = |kind| {
            let vital = |vital: &crate::definition::Vital| {
                self.rules.kinds_in(&vital.pieces).contains(kind)
                    && self.position.count_of(self.side, kind) <= vital.at_most.into()
            };
            (self.rules.piece(kind).royal && check.enforced && !keeps_enough)
                || check.vital.as_ref().is_some_and(vital)
        };
        if let Some((piece, at)) = own_losses().find(|(piece, _)| is_needed(piece.kind())) {
            return Some(Cause::DestroysRoyal(Placed { at, what: Occupant::Piece(piece) }));
        }
        let enclosure = self.definition.enclosure.as_ref()?;
        let changes_nothing = || after.setup().board == self.position.setup().board;
        let enclosed = own_losses().next().is_some();
        (enclosed && (!enclosure.suicide || self.definition.duties.superko && changes_nothing()))
            .then_some(Cause::Suicide)
    }

    /// A royal in check may not flee.
    fn royal_restraint(&self, mv: Move) -> Option<Cause> {
        let (royal, by) = attack_on(self.position, self.side).filter(|_| !self.definition.check.flight)?;
        let takes_checker = self.position.effect(mv)?.captures.contains(&by.at);
        (mv.from() == Some(royal.at) && !takes_checker).then_some(Cause::InCheck { royal, by })
    }

    /// An attacked square between a royal and its destination.
    pub(super) fn crossing(&self, from: Square, to: Square) -> Option<Cause> {
        let grid = self.rules.grid();
        let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
        let (dx, dy) = (to_x - x, to_y - y);
        // Two paths are enough to name a square, and a far leap has millions.
        let paths = if dx.abs().min(dy.abs()) * (dx.abs() - dy.abs()).abs() <= 12 {
            betza::lame_paths(dx as i8, dy as i8).concat()
        } else {
            vec![(dx.signum() as i8, dy.signum() as i8)]
        };
        paths.into_iter().filter_map(|offset| grid.step(from, offset)).find_map(|at| {
            let stepped = (self.position.occupant(at) != Occupant::Wall)
                .then(|| self.after(Move::plain(from, at)).0)?;
            let by = stepped.attackers(at, !self.side).iter().next()?;
            Some(Cause::CrossesAttack { royal: self.placed(from), at, by: self.placed(by) })
        })
    }

    pub(super) fn duty(&self, mv: Move) -> Option<Cause> {
        let drops_only = self.legal.iter().all(|legal| legal.kind() == MoveKind::Drop);
        if mv.kind() != MoveKind::Drop
            && drops_only
            && (self.definition.duties.drop || self.first_drop().is_some())
        {
            return Some(Cause::MustDrop(self.legal.to_vec()));
        }
        let duty = self.definition.duties.capture;
        let first = *self
            .legal
            .first()
            .filter(|&&first| duty != CaptureDuty::Free && self.position.is_capture(first))?;
        let taken = |mv| self.position.effect(mv).map_or(0, |effect| effect.captures.len());
        match taken(mv) {
            0 => Some(Cause::MustCapture(self.legal.to_vec())),
            count if duty == CaptureDuty::Most && count < taken(first) => {
                Some(Cause::MustCaptureMost { count: taken(first), moves: self.legal.to_vec() })
            }
            _ => None,
        }
    }

    fn trade(&self, mv: Move) -> Option<Cause> {
        let effect = self.position.effect(mv)?;
        let (piece, taker) = (self.placed(effect.from), self.position.piece_at(effect.from)?.kind());
        self.definition.trades.iter().find_map(|trade| {
            let kinds = self.rules.kinds_in(&trade.pieces);
            let is_listed =
                |at: &Square| self.position.piece_at(*at).is_some_and(|victim| kinds.contains(victim.kind()));
            let mut victims = effect.captures.iter().copied().filter(is_listed).map(|at| self.placed(at));
            if !kinds.contains(taker) {
                let struck = self.position.extras().strike.filter(|_| trade.counter_strike)?;
                return victims.find(|victim| victim.at != struck).map(Cause::CounterStrike);
            }
            let victim = victims.max_by_key(|victim| victim.at == effect.to).filter(|_| trade.protected)?;
            let protector = |mv| self.after(mv).0.attackers(effect.to, !self.side).iter().next();
            let by = protector(mv).or_else(|| protector(Move::plain(effect.from, effect.to)))?;
            Some(Cause::ProtectedTrade { piece, victim, by: self.placed(by) })
        })
    }
}
