//! Castling rights, which are read from the pieces' unmoved marks.

use super::{Castler, WINGS, wing_of};
use crate::board::{Bits, KindSet, Move, Side, Square};
use crate::definition::Wing;
use crate::movegen::PositionRef;
use crate::movegen::play::Edit;
use crate::state::CastlingPlan;

/// The unmoved partners of the piece on `king`, from the outside in. The first has the right.
#[inline]
pub(super) fn partners(position: PositionRef, king: Square, wing: Wing) -> impl Iterator<Item = Square> {
    let (grid, side) = (&position.game.grid, position.board.cell(king).side());
    let (file, kingside) = (grid.file(king), wing == Wing::Kingside);
    let first = Square(king.0 - u16::from(file));
    let mut marks = position.board.marks_from(side, first, grid.files())
        & if kingside { !1 << file } else { !(!0 << file) };
    let inward = std::iter::from_fn(move || {
        let outermost =
            (marks != 0).then(|| if kingside { marks.ilog2() } else { marks.trailing_zeros() })?;
        marks ^= 1 << outermost;
        Some(Square(first.0 + outermost as u16))
    });
    inward.filter(move |&square| {
        position.game.side_rules(side).castling.home.partners.contains(position.board.cell(square).kind())
    })
}

/// Visits the side's pieces that may castle.
#[inline(always)]
pub(super) fn for_each_castler(position: PositionRef, side: Side, mut visit: impl FnMut(&Castler, Square)) {
    for castler in &position.game.side_rules(side).castling.castlers {
        for (word, kind) in position.board.kind_words(castler.kind).iter().enumerate() {
            let ready = if castler.unmoved_only { position.board.unmoved.words()[word] } else { !0 };
            for bit in (kind & ready & position.board.sides[side].words()[word]).squares() {
                visit(castler, Square::from_index(64 * word + bit.index()));
            }
        }
    }
}

/// Visits the pairs of castling piece and partner that have a right.
#[inline(always)]
pub(crate) fn for_each_right(position: PositionRef, side: Side, mut visit: impl FnMut(Wing, Square, Square)) {
    for_each_castler(position, side, |castler, king| {
        for wing in WINGS {
            if castler.landings[wing as usize].is_some()
                && let Some(partner) = partners(position, king, wing).next()
            {
                visit(wing, king, partner);
            }
        }
    });
}

#[inline]
pub(crate) fn rights_left(position: PositionRef, side: Side) -> usize {
    let mut count = 0;
    if !position.game.side_rules(side).castling.is_settled {
        for_each_right(position, side, |_, _, _| count += 1);
        return count;
    }
    let is_left = |plan: &&CastlingPlan| {
        [plan.mv.raw_from(), plan.mv.raw_via()].iter().all(|&at| position.board.cell(at).is_unmoved())
    };
    position.board.castlings[side].iter().filter(is_left).count()
}

pub(crate) fn right(position: PositionRef, side: Side, wing: Wing) -> Option<(Square, Square)> {
    let is_home = |king| position.game.grid.file(king) == position.game.side_rules(side).castling.home.file;
    let mut best: Option<(Square, Square)> = None;
    for_each_right(position, side, |found, king, partner| {
        if found == wing && best.is_none_or(|(other, _)| is_home(king) && !is_home(other)) {
            best = Some((king, partner));
        }
    });
    best
}

/// Takes away the opponent's right on the wing where a side has castled.
pub(crate) fn forbid_same_wing(edit: &mut Edit, mv: Move) {
    if let Some((_, partner)) = right(edit.view(), !edit.side, wing_of(mv)) {
        edit.unmark(partner);
    }
}

/// Grants the rights that a drop on `square` completes.
pub(crate) fn grant_rights(edit: &mut Edit, square: Square) {
    let (grid, home) = (&edit.game.grid, &edit.game.side_rules(edit.side).castling.home);
    let holding = |file: u8, kinds: &KindSet| {
        let at = grid.square(file.into(), home.rank.into())?;
        let cell = edit.board.cell(at);
        (cell.belongs_to(edit.side) && kinds.contains(cell.kind())).then_some(at)
    };
    let Some(king) = holding(home.file, &home.kings) else { return };
    let partners = [0, grid.files() - 1].map(|corner| holding(corner, &home.partners));
    for partner in partners.into_iter().flatten().filter(|&partner| square == king || square == partner) {
        for at in [king, partner] {
            edit.set(at, edit.board.cell(at).unmoved());
        }
    }
}
