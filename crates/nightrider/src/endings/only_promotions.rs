//! The draw for a side that could only give up its last pawn by promoting it.

use super::draw;
use crate::mechanisms::claims::Claims;
use crate::position::Position;
use crate::state::{Outcome, Reason};

#[inline]
pub(super) fn claim(position: &Position, claims: &Claims) -> Option<Outcome> {
    (claims.only_promotions && must_promote(position)).then_some(draw(Reason::OnlyPromotions))
}

fn must_promote(position: &Position) -> bool {
    if position.pieces(position.side()).len() != 2 || position.is_check() {
        return false;
    }
    let moves = position.legal_moves();
    !moves.is_empty() && moves.iter().all(|mv| mv.change().is_some())
}
