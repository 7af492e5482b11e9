//! Points for arriving in a zone, and for captures.

use crate::compile::{Key, Resolver};
use crate::position::Edit;
use crate::{Event, KindSet, Piece, Side, Square, SquareSet};

pub(crate) struct Scoring {
    pieces: KindSet,
    zones: Option<[SquareSet; 2]>,
    points: u16,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<Scoring> {
    let mut rules = Vec::new();
    for (index, rule) in resolver.definition.scoring.iter().enumerate() {
        let key = Key::new("scoring").at(index);
        let zones = rule
            .arrives
            .as_ref()
            .map(|zone| Side::BOTH.map(|side| resolver.zone(&key.at("arrives"), zone, side)));
        rules.push(Scoring {
            pieces: resolver.set(&key.at("piece"), &rule.piece),
            zones,
            points: rule.points,
        });
    }
    rules
}

impl Edit<'_> {
    /// Scores a piece's arrival on a square or, without one, its capture.
    #[inline]
    pub(crate) fn score(&mut self, piece: Piece, arrival: Option<Square>) {
        for rule in self.game.mechanisms.scoring.iter().filter(|rule| rule.pieces.contains(piece.kind())) {
            let side = match (&rule.zones, arrival) {
                (Some(zones), Some(square)) if zones[piece.side().index()].contains(square) => piece.side(),
                (None, None) => !piece.side(),
                _ => continue,
            };
            let score = &mut self.board.state.scores[side.index()];
            *score = score.saturating_add(rule.points);
            self.report(Event::Scored { side, points: rule.points });
        }
    }
}
