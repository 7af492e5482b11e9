//! Points for arriving in a zone, and for captures.

use super::traits::{Mechanism, Traits};
use crate::board::{BySide, Event, KindSet, Piece, Square, SquareSet};
use crate::definition::{self, Key, Resolver};
use crate::movegen::play::Edit;

pub(crate) struct ScoringRule {
    pub pieces: KindSet,
    pub zones: Option<BySide<SquareSet>>,
    pub points: u16,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<ScoringRule> {
    let mut rules = Vec::new();
    for (index, rule) in resolver.definition.scoring.iter().enumerate() {
        let key = Key::new("scoring").at(index);
        let zones = rule.arrives.as_ref().map(|zone| resolver.zones(&key.at("arrives"), zone));
        rules.push(ScoringRule {
            pieces: resolver.set(&key.at("piece"), &rule.piece),
            zones,
            points: rule.points,
        });
    }
    rules
}

/// Scores a piece's arrival on a square or, without one, its capture.
#[inline]
pub(crate) fn score(edit: &mut Edit, piece: Piece, arrival: Option<Square>) {
    for rule in edit.game.mechanisms.scoring.iter().filter(|rule| rule.pieces.contains(piece.kind())) {
        let side = match (&rule.zones, arrival) {
            (Some(zones), Some(square)) if zones[piece.side()].contains(square) => piece.side(),
            (None, None) => !piece.side(),
            _ => continue,
        };
        let score = &mut edit.board.state.extras.scores[side];
        *score = score.saturating_add(rule.points);
        edit.report(Event::Scored { side, points: rule.points });
    }
}

impl Mechanism for definition::Scoring {
    fn traits(&self) -> Traits {
        let Self { piece: _, arrives: _, points: _ } = self;
        Traits::ADDS_STATE
    }
}
