//! Why a promotion, or the lack of one, is refused.

use super::{Cause, Inquiry};
use crate::definition::{Force, Promotion, PromotionStyle, Trigger};
use crate::notation::{PieceMove, Suffix};
use crate::{Change, Kind, Move, Square};

fn named_kind(written: &PieceMove) -> Option<Kind> {
    match written.suffix? {
        Suffix::Letter(kind) | Suffix::Becomes(kind) => Some(kind),
        Suffix::Plus | Suffix::Unflip => None,
    }
}

impl Inquiry<'_> {
    fn promotions(&self, from: Square) -> impl Iterator<Item = &Promotion> {
        let rules = self.position.piece_at(from).map(|piece| self.rules.piece(piece.kind()).promotes.iter());
        rules.into_iter().flatten().filter(|rule| rule.side.is_none_or(|side| side == self.side))
    }

    /// The rules whose zone and trigger fit the move.
    fn triggered(&self, mv: Move) -> impl Iterator<Item = &Promotion> {
        let (from, to) = (mv.raw_from(), mv.raw_to());
        self.promotions(from).filter(move |rule| {
            let zone = self.rules.zone(&rule.zone, self.side);
            let fits = match rule.when {
                Trigger::Ending => zone.contains(to),
                Trigger::Touching => zone.contains(from) || zone.contains(to),
                Trigger::Entering => !zone.contains(from) && zone.contains(to),
                Trigger::Standing => false,
            };
            fits && (!rule.on_capture || self.position.is_capture(mv))
        })
    }

    /// The promotion that the text asks for, or else one that the move cannot do without.
    pub(super) fn intended_change(&self, written: &PieceMove, mv: Move) -> Option<Change> {
        self.triggered(mv).find_map(|rule| {
            let choices = self.rules.kinds_in(&rule.to);
            let kind =
                named_kind(written).or(choices.iter().next()).filter(|&kind| choices.contains(kind))?;
            let wanted = written.suffix.is_some() || is_forced(rule);
            let change =
                if rule.style == PromotionStyle::Flip { Change::Flip(kind) } else { Change::Promote(kind) };
            (wanted && self.shortage(rule, kind).is_none()).then_some(change)
        })
    }

    /// Why the rule cannot give this type just now.
    fn shortage(&self, rule: &Promotion, kind: Kind) -> Option<Cause> {
        match rule.limits.get(self.rules.id(kind)) {
            Some(&most) if self.position.count_of(self.side, kind) >= most.into() => {
                Some(Cause::PromotionLimit { kind, most })
            }
            _ if rule.from_hand && self.position.in_hand(self.side, kind) == 0 => {
                Some(Cause::NotInHand(Some(kind)))
            }
            _ => None,
        }
    }

    /// The move has no legal form because it needs a promotion that cannot be had, or is forbidden.
    pub(super) fn forced_promotion(&self, mv: Move) -> Option<Cause> {
        let (piece, at) = (self.position.piece_at(mv.from()?)?, mv.to()?);
        let choice = |rule: &Promotion| {
            self.rules.kinds_in(&rule.to).iter().find(|&kind| self.shortage(rule, kind).is_none())
        };
        if let Some(kind) = self.triggered(mv).find_map(choice) {
            self.triggered(mv).any(is_forced).then(|| self.veto(mv.with_change(Change::Promote(kind))))?
        } else if self.triggered(mv).any(is_forced) {
            Some(Cause::NothingToPromoteTo(self.placed(mv.raw_from())))
        } else {
            let viable = self.position.view().game.piece_rules(self.side, piece.kind()).viable.contains(at);
            (!viable).then_some(Cause::Stranded { kind: piece.kind(), at })
        }
    }

    /// The move is legal as `versions`, none of which changes the piece as the text says.
    pub(super) fn promotion(&self, written: &PieceMove, mv: Move, versions: &[Move]) -> Option<Cause> {
        let piece = self.placed(mv.raw_from());
        let fits = |version: &Move| match (written.suffix, version.change()) {
            (None, change) => matches!(change, None | Some(Change::Automatic(_))),
            (Some(Suffix::Plus), change) => matches!(change, Some(Change::Flip(_))),
            (Some(Suffix::Unflip), change) => matches!(change, Some(Change::Unflip(_))),
            (_, change) => change.map(Change::kind) == named_kind(written),
        };
        if versions.iter().any(fits) {
            return None;
        }
        let mut choices: Vec<_> =
            versions.iter().filter_map(|version| version.change()).map(Change::kind).collect();
        choices.sort_unstable();
        choices.dedup();
        let offers =
            |kind| self.triggered(mv).filter(move |rule| self.rules.kinds_in(&rule.to).contains(kind));
        let shortage =
            named_kind(written).and_then(|kind| offers(kind).find_map(|rule| self.shortage(rule, kind)));
        let vetoed = || {
            self.veto(mv.with_change(self.intended_change(written, mv).filter(|_| written.suffix.is_some())?))
        };
        shortage.or_else(vetoed).or(Some(match named_kind(written) {
            _ if written.suffix.is_none() => Cause::MustPromote(versions.to_vec()),
            Some(kind) if !choices.is_empty() => Cause::NotAChoice { piece, kind, choices },
            None if !choices.is_empty() => Cause::Differs(versions.to_vec()),
            _ if self.promotions(piece.at).next().is_none() => Cause::NeverPromotes(piece),
            _ => Cause::NoPromotionHere(piece),
        }))
    }

    /// The text asks for a promotion that is a move of its own.
    pub(super) fn standing_promotion(&self, written: &PieceMove, from: Square) -> Option<Cause> {
        let (piece, mover) = (self.placed(from), self.position.piece_at(from)?.kind());
        let rule =
            self.promotions(from).find(|rule| rule.when == Trigger::Standing && written.suffix.is_some())?;
        let choices = self.rules.kinds_in(&rule.to);
        let kind = named_kind(written).or(choices.iter().next())?;
        if !choices.contains(kind) {
            return Some(Cause::NotAChoice { piece, kind, choices: choices.iter().collect() });
        }
        if !self.rules.zone(&rule.zone, self.side).contains(from)
            && self.position.count_of(self.side, mover) > 1
        {
            return Some(Cause::NoPromotionHere(piece));
        }
        let quiet = from == written.to || !self.position.occupied().contains(written.to);
        let vetoed = || self.veto(Move::plain(from, written.to).with_change(Change::Promote(kind)));
        self.shortage(rule, kind).or_else(|| quiet.then(vetoed)?).or(Some(Cause::LoudPromotion(piece)))
    }
}

fn is_forced(rule: &Promotion) -> bool {
    rule.force.map_or(rule.style != PromotionStyle::Flip, |force| force != Force::Never)
}
