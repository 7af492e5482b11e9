//! The loss for a side that has nothing left but a royal.

use super::{draw, win};
use crate::board::{BySide, KindSet, Piece, Side, Square, SquareSet};
use crate::mechanisms::claims::Claims;
use crate::position::Position;
use crate::rules::Rules;
use crate::state::{Outcome, Reason};

/// For each side, the squares where some type can never move again.
pub(super) type DeadEnds = BySide<SquareSet>;

#[inline]
pub(super) fn claim(position: &Position, claims: &Claims) -> Option<Outcome> {
    judge(position, claims.bare_royal_ignores.as_ref()?)
}

fn judge(position: &Position, ignored: &KindSet) -> Option<Outcome> {
    let rules = position.rules();
    let dead_ends = rules.ending_tables().dead_ends.get_or_init(|| {
        let stuck = |side, square| rules.kinds().any(|kind| is_stuck(rules, Piece::new(side, kind), square));
        BySide::new(|side| rules.grid().select(|square| stuck(side, square)))
    });
    if Side::BOTH.iter().all(|&side| (position.pieces(side) - dead_ends[side]).len() > 1) {
        return None;
    }
    let pieces =
        |side| position.pieces(side).iter().filter_map(|square| Some((square, position.piece_at(square)?)));
    let live = |side| pieces(side).filter(|&(square, piece)| !is_stuck(rules, piece, square));
    let is_bare = |side| live(side).map(|(square, _)| square).eq(position.royals(side).iter().take(1));
    let in_danger =
        |side: Side| position.royals(side).iter().any(|royal| !position.attackers(royal, !side).is_empty());

    let loser = Side::BOTH.into_iter().find(|&side| is_bare(side))?;
    let royal = position.royals(loser).iter().next()?;
    if position.royals(!loser).is_empty() || in_danger(!loser) {
        return None;
    }
    if is_bare(!loser) {
        return (!in_danger(loser)).then_some(draw(Reason::BareRoyal));
    }
    let counted: Vec<_> = live(!loser).filter(|(_, piece)| !ignored.contains(piece.kind())).collect();
    let is_next_to = |square| rules.grid().distance(square, royal) == 1;
    let enough =
        counted.len() > 2 || counted.len() == 2 && !counted.iter().any(|&(square, _)| is_next_to(square));
    enough.then_some(win(!loser, Reason::BareRoyal))
}

fn is_stuck(rules: &Rules, piece: Piece, square: Square) -> bool {
    let (quiet, captures) = rules.rough_reach(piece, square, &SquareSet::EMPTY);
    (quiet | captures).is_empty()
}
