//! Pieces off the board: where a captured one goes.

use super::traits::{Mechanism, Traits};
use crate::board::{BySide, Cell, Event, Origin};
use crate::definition::{self, Captured, Definition};
use crate::movegen::rules::SideRules;
use crate::state::Board;

pub(crate) struct HandRules {
    pub captured: Captured,
    keep_promotion: bool,
    /// A piece from the hand may enter behind an unmoved piece.
    pub gating: bool,
    /// Some pieces wait on squares that are out of play.
    pub waiting: bool,
    /// Pieces can be in hand at all.
    pub are_used: bool,
}

impl HandRules {
    pub(super) fn new(definition: &Definition, sides: &BySide<SideRules>) -> HandRules {
        let hands = &definition.hands;
        let promotes_from_hand =
            definition.pieces.values().flat_map(|piece| piece.promotes.iter()).any(|rule| rule.from_hand);
        let starts_with_hand =
            definition.start.split_once('[').is_some_and(|(_, hand)| !hand.starts_with([']', '-']));
        HandRules {
            captured: hands.captured,
            keep_promotion: hands.keep_promotion,
            gating: hands.gating,
            waiting: hands.waiting.is_some(),
            are_used: hands.captured != Captured::Nobody
                || starts_with_hand
                || hands.gating
                || promotes_from_hand
                || sides.iter().any(|side_rules| side_rules.drops.need_hand()),
        }
    }

    /// Puts a captured piece in a hand, if the game gives it to one.
    #[inline(always)]
    pub fn pocket(&self, board: &mut Board, victim: Cell, events: Option<&mut Vec<Event>>) {
        if self.captured != Captured::Nobody {
            self.give(board, victim, events);
        }
    }

    fn give(&self, board: &mut Board, victim: Cell, events: Option<&mut Vec<Event>>) {
        let side = if self.captured == Captured::Owner { victim.side() } else { !victim.side() };
        let kind = match victim.piece().origin() {
            Origin::Flipped(kind) | Origin::Promoted(kind) if !self.keep_promotion => kind,
            _ => victim.kind(),
        };
        board.change_hand(side, kind, |count| count.saturating_add(1));
        if let Some(events) = events {
            events.push(Event::HandGained { side, kind });
        }
    }
}

impl Mechanism for definition::Hands {
    fn traits(&self) -> Traits {
        let Self {
            captured,
            keep_promotion: _,
            mark_promotion: _,
            drops,
            unlimited,
            zone: _,
            place: _,
            fill_first: _,
            drop_flipped: _,
            drop_checks: _,
            gating,
            waiting,
        } = self;
        Traits::UNDOES_PROGRESS.when(*captured != Captured::Nobody)
            | (Traits::ADDS_PIECES | Traits::UNDOES_PROGRESS | Traits::WINS_WITH_LITTLE)
                .when(!unlimited.is_empty())
            | Traits::ADDS_PIECES.when(*drops)
            | (Traits::ADDS_PIECES | Traits::FILTERS_MOVES | Traits::MULTIPLIES_MOVES).when(*gating)
            | (Traits::ADDS_PIECES | Traits::MOVE_EFFECTS).when(waiting.is_some())
    }
}
