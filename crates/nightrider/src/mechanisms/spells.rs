//! Standing effects around a piece, and with them who may capture whom.

use smallvec::SmallVec;

use super::traits::{Mechanism, Traits};
use crate::board::{Cell, KindSet, Side, Square, SquareSet};
use crate::definition::{self, Key, Resolver, SpellEffect};
use crate::movegen::PositionRef;
use crate::movegen::play::Edit;
use crate::movegen::rules::Compiled;

pub(crate) struct SpellRule {
    by: KindSet,
    area: Vec<(i8, i8)>,
    effect: SpellEffect,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<SpellRule> {
    let mut spells = Vec::new();
    for (index, spell) in resolver.definition.spells.iter().enumerate() {
        let key = Key::new("spells").at(index);
        let (by, area) =
            (resolver.set(&key.at("by"), &spell.by), resolver.leaps(&key.at("area"), &spell.area));
        spells.push(SpellRule { by, area, effect: spell.effect });
    }
    spells
}

/// A piece of `side` that casts this effect on `square`, where `cell` says what stands where.
fn caster_among(
    game: &Compiled,
    cell: impl Fn(Square) -> Cell,
    effect: SpellEffect,
    side: Side,
    square: Square,
) -> Option<Square> {
    game.mechanisms.spells.iter().filter(|spell| spell.effect == effect).find_map(|spell| {
        // Looking back from the square is looking out from it as the other side would.
        game.grid
            .around(square, &spell.area, !side)
            .find(|&at| cell(at).belongs_to(side) && spell.by.contains(cell(at).kind()))
    })
}

/// Whether the piece on `square` is immune, where `cell` says what stands where.
#[inline]
pub(super) fn is_immune_among(game: &Compiled, cell: impl Fn(Square) -> Cell, square: Square) -> bool {
    let piece = cell(square);
    game.mechanisms.side_effects.spare_immune
        && (game.piece_rules(piece.side(), piece.kind()).iron
            || caster_among(game, cell, SpellEffect::Protect, piece.side(), square).is_some())
}

/// A piece of `side` that casts this effect on `square`.
pub(crate) fn caster(
    position: PositionRef,
    effect: SpellEffect,
    side: Side,
    square: Square,
) -> Option<Square> {
    caster_among(position.game, |at| position.board.cell(at), effect, side, square)
}

/// Whether the piece on `square` is safe from blasts, burning, conversion and enclosure.
pub(crate) fn is_immune(position: PositionRef, square: Square) -> bool {
    is_immune_among(position.game, |at| position.board.cell(at), square)
}
#[inline]
pub(crate) fn is_frozen(position: PositionRef, square: Square) -> bool {
    !position.game.mechanisms.spells.is_empty()
        && caster(position, SpellEffect::Freeze, !position.board.cell(square).side(), square).is_some()
}

/// Whether `taker` may capture `victim`, which stands on `square`.
#[inline]
pub(crate) fn may_capture(position: PositionRef, taker: Cell, square: Square, victim: Cell) -> bool {
    !position.game.mechanisms.royalty.attacks_need_check
        || (!position.game.piece_rules(taker.side(), taker.kind()).spared.contains(victim.kind())
            && caster(position, SpellEffect::Protect, victim.side(), square).is_none())
}

/// The squares where a piece of `side` is frozen, and where an enemy is protected.
#[inline(never)]
pub(crate) fn spellbound(position: PositionRef, side: Side) -> (SquareSet, SquareSet) {
    let covered = |effect| {
        let spells = position.game.mechanisms.spells.iter().filter(|spell| spell.effect == effect);
        let casts = spells.flat_map(|spell| {
            let casters = spell.by.iter().flat_map(|kind| position.board.squares_of(!side, kind));
            casters.flat_map(|caster| position.game.grid.around(caster, &spell.area, !side))
        });
        casts.collect()
    };
    (covered(SpellEffect::Freeze), covered(SpellEffect::Protect))
}

/// Removes the pieces that have landed on these squares, where an enemy burns there. All go at once.
pub(crate) fn burn(edit: &mut Edit, arrivals: &[Square]) {
    let position = edit.view();
    let burns = |&square: &Square| {
        let cell = position.board.cell(square);
        cell.is_piece()
            && caster(position, SpellEffect::Burn, !cell.side(), square).is_some()
            && !is_immune(position, square)
    };
    let burnt: SmallVec<Square, 8> = arrivals.iter().copied().filter(burns).collect();
    burnt.into_iter().for_each(|square| edit.capture(square));
}

impl Mechanism for definition::Spell {
    fn traits(&self) -> Traits {
        let Self { by: _, area: _, effect } = self;
        Traits::WINS_WITH_LITTLE
            | Traits::ALTERS_ATTACKS
            | match effect {
                SpellEffect::Freeze | SpellEffect::Protect => Traits::empty(),
                SpellEffect::Burn => Traits::REMOVES_PIECES | Traits::BURNS_ARRIVALS,
            }
    }
}
