//! The draw at the end of an endgame count.

use super::{draw, is_mated};
use crate::definition::Ending;
use crate::{Outcome, Position, Reason};

#[inline]
pub(super) fn claim(position: &Position, ending: &Ending) -> Option<Outcome> {
    let (limit, count) = position.count()?;
    let at_limit =
        || ending.counting.iter().any(|rule| rule.at_limit && rule.moves.saturating_mul(2) == limit);
    ((count > limit || count == limit && at_limit()) && !is_mated(position)).then_some(draw(Reason::Counting))
}
