//! The draw after many moves without progress.

use super::{due, is_mated, overdue_at};
use crate::definition::Ending;
use crate::{Position, Reason, Verdict};

/// Where chasing is forbidden, only this many of a side's checks count as quiet moves.
const COUNTED_CHECKS: u32 = 10;

#[inline]
pub(super) fn verdict(position: &Position, ending: &Ending) -> Verdict {
    let (moves, limit) = (u32::from(position.clock() / 2), u32::from(ending.quiet_moves));
    if moves < limit || limit == 0 {
        return Verdict::Ongoing;
    }
    let moves =
        moves.saturating_sub(if ending.repetition.chase.is_some() { excess_checks(position) } else { 0 });
    if moves < limit || is_mated(position) {
        return Verdict::Ongoing;
    }
    due(position.drawn(Reason::QuietMoves), moves >= overdue_at(limit))
}

fn excess_checks(position: &Position) -> u32 {
    let mut past = position.clone();
    let mut checks = [0_u32; 2];
    for _ in 0..position.clock() {
        let (side, checked) = (past.side(), past.is_royal_check());
        if past.undo().is_none() {
            break;
        }
        checks[side.index()] += u32::from(checked);
    }
    checks[0].max(checks[1]).saturating_sub(COUNTED_CHECKS)
}
