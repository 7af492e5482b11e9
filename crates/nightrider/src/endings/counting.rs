//! The draw at the end of an endgame count.

use super::{draw, is_mated};
use crate::definition::Ending;
use crate::{Outcome, Position, Reason};

#[inline]
pub(super) fn claim(position: &Position, ending: &Ending) -> Option<Outcome> {
    let (limit, count) = position.count()?;
    let exact = || ending.counting.iter().any(|rule| rule.exact && rule.moves.saturating_mul(2) == limit);
    ((count > limit || count == limit && exact()) && !is_mated(position)).then_some(draw(Reason::Counting))
}
