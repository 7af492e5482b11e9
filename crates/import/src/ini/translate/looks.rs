//! What an imported game borrows from the catalogue: names, symbols and order. Nothing here changes the rules.

use nightrider::definition::{Definition, Look, Pieces};

use super::Translator;
use crate::ini::piece_types::Type;
use crate::ini::start;

impl Translator<'_> {
    pub(super) fn dress(&self, game: &mut Definition) {
        let Some(twin) = &self.twin else { return };
        game.family = twin.family.clone();
        game.look = twin.look.clone();
        if game.board != twin.board {
            game.look = Look { marks: Default::default(), river: None, ..twin.look.clone() };
        }
        for declared in self.options.pieces.values() {
            let id = declared.letter.to_string();
            let (piece, Some(model)) = (&mut game.pieces[&id], twin.pieces.get(&id)) else { continue };
            if declared.place.is_none() {
                piece.name = model.name.clone();
                piece.symbol = model.symbol.clone();
                piece.art = model.art.clone();
                piece.mating = model.mating;
            } else if piece.name.is_none() || model.royal {
                // A piece that takes over a letter is most often a variation on the old one.
                piece.name = model.name.clone();
            }
            for (promotion, model) in piece.promotes.0.iter_mut().zip(model.promotes.iter()) {
                follow_order(&mut promotion.to, &model.to);
            }
        }
        self.follow_piece_order(game, twin);
    }

    fn can_be_held(&self, kind: Type) -> bool {
        let is_flipped =
            !self.options.drop_loop && self.options.flips.values().any(|&flipped| flipped == kind);
        let starts = self.start.pieces.iter().any(|piece| piece.1 == kind);
        self.start.hand.iter().any(|piece| piece.1 == kind) || kind != Type::KING && (starts || !is_flipped)
    }

    /// The order of the pieces matters only for those in hand.
    fn follow_piece_order(&self, game: &mut Definition, twin: &Definition) {
        let mut pieces = game.pieces.clone();
        pieces.sort_by_cached_key(|id, _| twin.pieces.get_index_of(id).unwrap_or(usize::MAX));
        let can_be_held = |id: &&String| {
            id.chars().filter_map(|letter| self.options.type_of(letter)).any(|kind| self.can_be_held(kind))
        };
        let keeps_hands = pieces.keys().filter(can_be_held).eq(game.pieces.keys().filter(can_be_held));
        if keeps_hands || !start::has_hands(self.options) {
            game.pieces = pieces;
        }
    }
}

/// Puts ids in the order of a list that has them all.
fn follow_order(ids: &mut Pieces, model: &Pieces) {
    if ids.iter().all(|id| model.contains(id)) {
        ids.0.sort_by_key(|id| model.iter().position(|other| other == id));
    }
}
