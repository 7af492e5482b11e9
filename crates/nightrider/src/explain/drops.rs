//! Why a drop is refused.

use nightrider_betza::Action;

use super::{Cause, Inquiry, Within};
use crate::definition::{Placement, Zone};
use crate::{Change, Kind, Move, Occupant, Reason, Square};

impl Inquiry<'_> {
    pub(super) fn drop(&self, kind: Option<Kind>, flipped: bool, to: Square) -> Option<Cause> {
        let Some(kind) =
            kind.or_else(|| self.rules.kinds().find(|&kind| self.is_droppable(kind) && self.holds(kind)))
        else {
            let has_drops = self.rules.kinds().any(|kind| self.is_droppable(kind));
            return Some(if has_drops { Cause::NotInHand(None) } else { Cause::NoDrops(None) });
        };
        if !self.is_droppable(kind) {
            return Some(Cause::NoDrops(
                self.rules.kinds().any(|kind| self.is_droppable(kind)).then_some(kind),
            ));
        } else if !self.holds(kind) {
            return Some(Cause::NotInHand(Some(kind)));
        }
        let flip = self.rules.flip_of(kind).filter(|_| flipped && self.definition.hands.drop_flipped);
        if flipped && flip.is_none() {
            return Some(Cause::NoFlippedDrop(kind));
        }
        let mv = Move::drop(kind).with_to(to).changing(flip.map(Change::Flip));
        let versions = self.legal_where(|legal| legal.bare() == mv.bare() && legal.change() == mv.change());
        if !versions.is_empty() {
            return self.leavings(&versions, None).or(Some(Cause::Differs(versions)));
        }
        self.entry(kind, to)
            .or_else(|| self.precedence(kind, to))
            .or_else(|| self.veto(mv))
            .or_else(|| self.checking_drop(kind, mv))
            .or_else(|| self.misplacement(to))
            .or_else(|| self.colour_balance())
            .or_else(|| self.by_elimination(mv))
    }

    pub(super) fn holds(&self, kind: Kind) -> bool {
        self.position.in_hand(self.side, kind) > 0
            || self.rules.kinds_in(&self.definition.hands.unlimited).contains(kind)
    }

    fn drop_terms(&self, kind: Kind) -> impl Iterator<Item = &Action> {
        let terms = self.position.view().game.piece_rules(self.side, kind).terms.iter();
        terms.map(|term| &*term.action).filter(|action| matches!(action, Action::Drop { .. }))
    }

    fn is_droppable(&self, kind: Kind) -> bool {
        let hands = &self.definition.hands;
        hands.drops
            || self.rules.kinds_in(&hands.unlimited).contains(kind)
            || self.drop_terms(kind).next().is_some()
    }

    pub(super) fn is_outside(&self, zone: &Option<Zone>, square: Square) -> bool {
        zone.as_ref().is_some_and(|zone| !self.rules.zone(zone, self.side).contains(square))
    }

    /// What the square and the type's own limits have against a piece from the hand.
    fn entry(&self, kind: Kind, to: Square) -> Option<Cause> {
        let (grid, limits) = (self.rules.grid(), &self.rules.piece(kind).drop);
        if !grid.playable().contains(to) {
            return Some(Cause::Hole(to));
        } else if self.position.occupant(to) != Occupant::Empty {
            return Some(Cause::Occupied(self.placed(to)));
        } else if !self.position.view().game.piece_rules(self.side, kind).viable.contains(to) {
            return Some(Cause::Stranded { kind, at: to });
        }
        let outside = Cause::OutsideDropZone { kind, to };
        if [&self.definition.hands.zone, &limits.zone, &self.rules.piece(kind).zone]
            .iter()
            .any(|zone| self.is_outside(zone, to))
        {
            return Some(outside);
        }
        let (mut ranks_open, mut caps) =
            (self.drop_terms(kind).next().is_none(), vec![(limits.per_file, Within::File)]);
        for action in self.drop_terms(kind) {
            if let Action::Drop { ranks, skip_first_rank, per_file, per_colour, per_board } = *action {
                ranks_open |= (skip_first_rank.into()..ranks).contains(&grid.own_rank(self.side, to));
                caps.extend([
                    (per_file, Within::File),
                    (per_colour, Within::Colour),
                    (per_board, Within::Board),
                ]);
            }
        }
        if !ranks_open {
            return Some(outside);
        }
        caps.into_iter().find_map(|(limit, within)| self.crowding(kind, to, limit?, within))
    }

    fn crowding(&self, kind: Kind, to: Square, limit: u8, within: Within) -> Option<Cause> {
        let grid = self.rules.grid();
        let counts = |&at: &Square| match within {
            Within::File => grid.file(at) == grid.file(to),
            Within::Colour => grid.is_dark(at) == grid.is_dark(to),
            Within::Board => true,
        };
        let at = self
            .position
            .pieces_of(self.side, kind)
            .iter()
            .filter(counts)
            .nth(usize::from(limit).saturating_sub(1))?;
        Some(Cause::Crowded { like: self.placed(at), within })
    }

    /// A piece in hand that has to be dropped before anything else is done.
    pub(super) fn first_drop(&self) -> Option<Kind> {
        self.rules.kinds().find(|&kind| self.rules.piece(kind).drop.first && self.holds(kind))
    }

    fn precedence(&self, kind: Kind, to: Square) -> Option<Cause> {
        let first = self.first_drop().filter(|_| !self.rules.piece(kind).drop.first);
        let unfilled = self.unfilled().filter(|_| self.is_outside(&self.definition.hands.fill_first, to));
        first.map(Cause::DropFirst).or(unfilled.map(Cause::FillFirst))
    }

    fn unfilled(&self) -> Option<Square> {
        let zone = self.rules.zone(self.definition.hands.fill_first.as_ref()?, self.side);
        ((zone & *self.rules.grid().playable()) - self.position.occupied()).iter().next()
    }

    fn misplacement(&self, to: Square) -> Option<Cause> {
        let rule = self.definition.hands.place;
        let binds = rule != Placement::Anywhere && self.unfilled().is_none();
        (binds && !self.legal.iter().any(|mv| mv.dropped().is_some() && mv.to() == Some(to)))
            .then_some(Cause::Placement { rule, to })
    }

    fn checking_drop(&self, kind: Kind, mv: Move) -> Option<Cause> {
        let (after, _) = self.after(mv);
        let mates = || after.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate);
        if !self.definition.hands.drop_checks && after.is_royal_check() {
            Some(Cause::GivesCheck)
        } else {
            (!self.rules.piece(kind).drop.mate && mates()).then_some(Cause::DropMates(kind))
        }
    }

    fn colour_balance(&self) -> Option<Cause> {
        self.rules
            .kinds()
            .find(|&kind| self.rules.piece(kind).drop.both_colours && self.holds(kind))
            .map(Cause::ColourBalance)
    }
}
