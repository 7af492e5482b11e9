//! The draw after many moves without progress.

use super::{due, is_mated, overdue_at};
use crate::board::BySide;
use crate::mechanisms::claims::Claims;
use crate::position::{Past, Position};
use crate::state::{Reason, Verdict};

/// Where chasing is forbidden, only this many of a side's checks count as quiet moves.
const COUNTED_CHECKS: u32 = 10;

#[inline]
pub(super) fn verdict(position: &Position, claims: &Claims) -> Verdict {
    let (moves, limit) = (u32::from(position.clock() / 2), u32::from(claims.quiet_moves));
    if moves < limit || limit == 0 {
        return Verdict::Ongoing;
    }
    let moves =
        if claims.repetition.chase.is_some() { counted_moves(position, overdue_at(limit)) } else { moves };
    if moves < limit || is_mated(position) {
        return Verdict::Ongoing;
    }
    due(position.drawn(Reason::QuietMoves), moves >= overdue_at(limit))
}

/// The quiet moves by each side, less the checks that do not count. It stops looking back once there are `enough`.
fn counted_moves(position: &Position, enough: u32) -> u32 {
    let (mut past, mut checks) = (Past::new(position), BySide([0_u32; 2]));
    let counted = |plies: u16, BySide([white, black]): BySide<u32>| {
        u32::from(plies / 2).saturating_sub(white.max(black).saturating_sub(COUNTED_CHECKS))
    };
    for plies in 0..position.clock() {
        let (side, checked) = (past.side(), past.is_royal_check());
        if counted(plies, checks) > enough || past.undo().is_none() {
            break;
        }
        checks[side] += u32::from(checked);
    }
    counted(position.clock(), checks)
}
