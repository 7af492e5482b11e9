use crate::{Outcome, Position, Side};

impl Position {
    pub fn claim(&self) -> Option<Outcome> {
        None
    }
    pub fn has_insufficient_material(&self, _: Side) -> bool {
        false
    }
    pub fn is_dead(&self) -> bool {
        false
    }
    pub fn result(&self) -> Option<Outcome> {
        self.outcome()
    }
}
