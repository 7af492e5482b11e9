//! Versions of the definition format, for definitions that are stored in full.

use super::{Definition, Fault, LoadError, SpellEffect};

/// The version of the format that [`Definition::to_toml`] writes. Store it beside the text.
pub const FORMAT: u32 = 2;

impl Definition {
    /// Restates a definition that was read from an earlier format, so that it plays as it did then.
    pub(crate) fn upgrade(&mut self, format: u32) {
        if format < 2 {
            self.restate_format_1();
        }
    }

    /// Whether the first format would play these keys as the present one does.
    pub(super) fn reads_alike_in_format_1(&self) -> bool {
        let mut restated = self.clone();
        restated.upgrade(1);
        restated == *self
    }

    /// The definition as JSON, in the earliest format that can say it. A hash of this names the same game alike in
    /// every release.
    pub fn canonical_json(&self) -> String {
        let mut json = serde_json::json!(self);
        if self.reads_alike_in_format_1() {
            for (table, key) in [
                ("", "side_effects"),
                ("/turn", "pass_by_piece"),
                ("/walls", "before_blasts"),
                ("/conversion", "resets_clock"),
            ] {
                json.pointer_mut(table).and_then(|table| table.as_object_mut()?.shift_remove(key));
            }
        }
        json.to_string()
    }

    /// Each key is set only where it makes a difference, so that most games stay equal to their present form.
    fn restate_format_1(&mut self) {
        let casts = |effect| self.spells.iter().any(|spell| spell.effect == effect);
        let pieces_move = self.pieces.values().any(|piece| !piece.moves.is_empty() || piece.push.is_some());
        let has_immune = casts(SpellEffect::Protect) || self.pieces.values().any(|piece| piece.iron);
        let acts_on_arrivals = casts(SpellEffect::Burn) || self.enclosure.is_some();
        let harms = acts_on_arrivals || !self.blasts.is_empty() || self.conversion.is_some();

        self.side_effects.spare_immune = !(has_immune && harms);
        self.side_effects.all_arrivals = !(acts_on_arrivals && (pieces_move || self.walls.is_some())
            || self.hands.gating && (self.duties.superko || !self.scoring.is_empty())
            || self.walls.is_some() && self.duties.superko);
        self.turn.pass_by_piece = !self.notation.pass_word;
        if let Some(walls) = &mut self.walls {
            walls.before_blasts = !self.blasts.is_empty();
        }
        if let Some(conversion) = &mut self.conversion {
            conversion.resets_clock = !pieces_move;
        }
    }
}

pub(crate) fn check_format(format: u32) -> Result<(), LoadError> {
    if (1..=FORMAT).contains(&format) {
        return Ok(());
    }
    let message = format!("the definition has format {format}, and this release reads formats 1 to {FORMAT}");
    Err(Fault::unplaced(message).into())
}
