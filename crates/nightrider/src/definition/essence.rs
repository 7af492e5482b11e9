//! The part of a definition that says what good play is.

use super::{Definition, Wdl};

impl Definition {
    /// The definition as TOML, without its names, looks and notation, and without the rules that only draw a game
    /// that goes nowhere. What has been learned about a game holds for every game with the same essence.
    pub fn essence(&self) -> String {
        let (mut game, blank) = (self.clone(), Definition::default());
        (game.name, game.title, game.family, game.description) = Default::default();
        (game.aliases, game.notation, game.look) = (blank.aliases, blank.notation, blank.look);
        for piece in game.pieces.values_mut() {
            (piece.name, piece.san, piece.symbol, piece.flip_symbol, piece.art) = Default::default();
            (piece.resets_clock, piece.mating) = Default::default();
        }
        let ending = &mut game.ending;
        (ending.quiet_moves, ending.counting, ending.only_promotions) = Default::default();
        if ending.repetition.result == Wdl::Draw {
            ending.repetition.count = blank.ending.repetition.count;
        }
        game.to_toml(None)
    }
}
