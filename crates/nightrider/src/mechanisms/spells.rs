//! Standing effects around a piece, and with them who may capture whom.

use super::compass::around;
use crate::board::Cell;
use crate::compile::{Key, Resolver};
use crate::definition::SpellEffect;
use crate::movegen::Node;
use crate::position::Edit;
use crate::{KindSet, Side, Square, SquareSet};

pub(crate) struct Spell {
    by: KindSet,
    area: Vec<(i8, i8)>,
    effect: SpellEffect,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<Spell> {
    let mut spells = Vec::new();
    for (index, spell) in resolver.definition.spells.iter().enumerate() {
        let key = Key::new("spells").at(index);
        let (by, area) =
            (resolver.set(&key.at("by"), &spell.by), resolver.leaps(&key.at("area"), &spell.area));
        spells.push(Spell { by, area, effect: spell.effect });
    }
    spells
}

impl Node<'_> {
    /// A piece of `side` that casts this effect on `square`.
    pub(crate) fn caster(self, effect: SpellEffect, side: Side, square: Square) -> Option<Square> {
        self.game.mechanisms.spells.iter().filter(|spell| spell.effect == effect).find_map(|spell| {
            // Looking back from the square is looking out from it as the other side would.
            around(&self.game.grid, square, &spell.area, !side).find(|&at| {
                let cell = self.board.cell(at);
                cell.belongs_to(side) && spell.by.contains(cell.kind())
            })
        })
    }

    #[inline]
    pub(crate) fn is_frozen(self, square: Square) -> bool {
        !self.game.mechanisms.spells.is_empty()
            && self.caster(SpellEffect::Freeze, !self.board.cell(square).side(), square).is_some()
    }

    /// Whether `taker` may capture `victim`, which stands on `square`.
    #[inline]
    pub(crate) fn may_capture(self, taker: Cell, square: Square, victim: Cell) -> bool {
        !self.game.mechanisms.royalty.fussy
            || (!self.game.unit(taker.side(), taker.kind()).spared.contains(victim.kind())
                && self.caster(SpellEffect::Protect, victim.side(), square).is_none())
    }

    /// The squares where a piece of `side` is frozen, and where an enemy is protected.
    #[inline(never)]
    pub(crate) fn spellbound(self, side: Side) -> (SquareSet, SquareSet) {
        let covered = |effect| {
            let spells = self.game.mechanisms.spells.iter().filter(|spell| spell.effect == effect);
            let casts = spells.flat_map(|spell| {
                let casters = spell.by.iter().flat_map(|kind| self.board.squares_of(!side, kind));
                casters.flat_map(|caster| around(&self.game.grid, caster, &spell.area, !side))
            });
            casts.collect()
        };
        (covered(SpellEffect::Freeze), covered(SpellEffect::Protect))
    }
}

impl Edit<'_> {
    /// Removes the piece that has landed on `square`, if an enemy burns there.
    pub(crate) fn burn(&mut self, square: Square) {
        let cell = self.board.cell(square);
        if cell.is_piece() && self.node().caster(SpellEffect::Burn, !cell.side(), square).is_some() {
            self.capture(square);
        }
    }
}
