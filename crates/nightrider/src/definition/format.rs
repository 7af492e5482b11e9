//! Versions of the definition format, for definitions that are stored in full.

use super::{Definition, Fault, LoadError};

/// The version of the format that [`Definition::to_toml`] writes. Store it beside the text.
pub const FORMAT: u32 = 2;

impl Definition {
    /// Restates a definition that was read from an earlier format, so that it plays as it did then.
    pub(crate) fn upgrade(&mut self, format: u32) {
        if format < 2 {
            self.turn.pass_by_piece = !self.notation.pass_word;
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
