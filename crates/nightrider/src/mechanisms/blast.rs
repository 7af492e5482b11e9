//! Blasts and petrifying: moves that remove the mover and the pieces around it.

use super::compass::around;
use crate::board::Cell;
use crate::compile::{Compiled, Key, Resolver};
use crate::movegen::Node;
use crate::position::Edit;
use crate::{Kind, KindSet, Square};

pub(crate) struct Blast {
    by: KindSet,
    taking: KindSet,
    quiet: bool,
    area: Vec<(i8, i8)>,
    spares: KindSet,
    survivors: KindSet,
    leaves_walls: bool,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<Blast> {
    let mut blasts = Vec::new();
    for (index, blast) in resolver.definition.blasts.iter().enumerate() {
        let key = Key::new("blasts").at(index);
        blasts.push(Blast {
            by: resolver.set(&key.at("by"), &blast.by),
            taking: resolver.set(&key.at("taking"), &blast.taking),
            quiet: blast.quiet,
            area: resolver.leaps(&key.at("area"), &blast.area),
            spares: resolver.set(&key.at("spares"), &blast.spares),
            survivors: resolver.set(&key.at("survivors"), &blast.survivors),
            leaves_walls: blast.leaves_walls,
        });
    }
    blasts
}

impl Compiled {
    fn blast(&self, mover: Kind, victim: Option<Kind>) -> Option<&Blast> {
        let fits = |blast: &&Blast| {
            blast.by.contains(mover) && victim.map_or(blast.quiet, |kind| blast.taking.contains(kind))
        };
        self.mechanisms.blasts.iter().find(fits)
    }
}

impl Node<'_> {
    /// Whether capturing `victim` on `to` would blow up a piece, other than the captor, that `cared_for` picks.
    pub(crate) fn blast_would_remove(
        self,
        from: Square,
        to: Square,
        victim: Cell,
        cared_for: impl Fn(Square) -> bool,
    ) -> bool {
        let captor = self.board.cell(from);
        self.game.blast(captor.kind(), Some(victim.kind())).is_some_and(|blast| {
            let exposed = |square| square != from && !blast.spares.contains(self.board.cell(square).kind());
            (!blast.survivors.contains(captor.kind()) && cared_for(from))
                || around(&self.game.grid, to, &blast.area, captor.side())
                    .any(|square| cared_for(square) && exposed(square))
        })
    }
}

impl Edit<'_> {
    /// Sets off what the arrival of `mover` on `to` does, having taken `victim` or nothing.
    pub(crate) fn detonate(&mut self, mover: Kind, to: Square, victim: Option<Kind>) {
        let game = self.game;
        let petrifies = victim.is_some() && game.definition.pieces[mover.index()].petrifies;
        let blast = game.blast(mover, victim);
        if petrifies || blast.is_some_and(|blast| !blast.survivors.contains(mover)) {
            self.capture(to);
        }
        if petrifies {
            self.build_wall(to);
        }
        let Some(blast) = blast else { return };
        for square in around(&game.grid, to, &blast.area, self.side) {
            let cell = self.board.cell(square);
            if cell.is_piece() && !blast.spares.contains(cell.kind()) {
                self.capture(square);
                if blast.leaves_walls {
                    self.build_wall(square);
                }
            }
        }
    }
}
