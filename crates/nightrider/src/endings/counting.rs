//! The draw at the end of an endgame count.

use super::{draw, due, is_mated, overdue_at};
use crate::position::Position;
use crate::state::{Reason, Verdict};

#[inline]
pub(super) fn verdict(position: &Position) -> Verdict {
    let Some((limit, count)) = position.count() else { return Verdict::Ongoing };
    let exact = || position.rules().game().mechanisms.counting.is_exact(limit);
    if !(count > limit || count == limit && exact()) || is_mated(position) {
        return Verdict::Ongoing;
    }
    due(draw(Reason::Counting), u32::from(count) >= overdue_at(limit.into()))
}
