//! The loss for taking one piece to and fro.

use super::win;
use crate::board::{KindSet, MoveKind};
use crate::mechanisms::claims::Claims;
use crate::position::{Past, Position};
use crate::state::{Outcome, Reason};

/// The moves to and fro that lose.
const TRIPS: usize = 4;

#[inline]
pub(super) fn claim(position: &Position, claims: &Claims) -> Option<Outcome> {
    let exempt = claims.shuttle_exempt.as_ref()?;
    has_shuttled(position, exempt).then(|| win(position.side(), Reason::Shuttle))
}

fn has_shuttled(position: &Position, exempt: &KindSet) -> bool {
    let mut own_moves = position.history().rev().step_by(2);
    let Some(last) = own_moves.next().filter(|mv| mv.kind() == MoveKind::Plain && mv.from() != mv.to())
    else {
        return false;
    };
    let mut ends = (last.from(), last.to());
    for _ in 1..TRIPS {
        ends = (ends.1, ends.0);
        if own_moves.next().is_none_or(|mv| (mv.from(), mv.to()) != ends) {
            return false;
        }
    }

    let piece = last.to().and_then(|square| position.piece_at(square));
    if own_moves.next().is_none_or(|arrival| arrival.to() != ends.0)
        || piece.is_none_or(|piece| exempt.contains(piece.kind()))
    {
        return false;
    }
    let mut past = Past::new(position);
    (0..=2 * TRIPS)
        .all(|ply| past.undo().is_some_and(|mv| !past.is_capture(mv) && (ply % 2 == 1 || !past.is_check())))
}
