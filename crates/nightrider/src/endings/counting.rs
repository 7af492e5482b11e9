//! The draw at the end of an endgame count.

use super::{draw, due, is_mated, overdue_at};
use crate::definition::Ending;
use crate::{Position, Reason, Verdict};

#[inline]
pub(super) fn verdict(position: &Position, ending: &Ending) -> Verdict {
    let Some((limit, count)) = position.count() else { return Verdict::Ongoing };
    let exact = || ending.counting.iter().any(|rule| rule.exact && rule.moves.saturating_mul(2) == limit);
    if !(count > limit || count == limit && exact()) || is_mated(position) {
        return Verdict::Ongoing;
    }
    due(draw(Reason::Counting), u32::from(count) >= overdue_at(limit.into()))
}
