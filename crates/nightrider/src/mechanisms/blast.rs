//! Blasts and petrifying: moves that remove the mover and the pieces around it.

use smallvec::SmallVec;

use super::traits::{Mechanism, Traits};
use super::{spells, walls};
use crate::board::{Cell, Kind, KindSet, Square};
use crate::definition::{self, Key, Resolver};
use crate::movegen::PositionRef;
use crate::movegen::play::Edit;
use crate::movegen::rules::Compiled;

/// What blasts and petrifying have in common. An attack that would cost the attacker's side its royal is none.
pub(crate) const EXPLOSIVE: Traits = Traits::REMOVES_PIECES
    .union(Traits::CAPTURE_EFFECTS)
    .union(Traits::ALTERS_ATTACKS)
    .union(Traits::WINS_WITH_LITTLE);

/// A rule by which a move removes the pieces around its destination.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlastRule {
    /// The types whose moves set it off.
    pub by: KindSet,
    /// The types whose capture sets it off.
    pub taking: KindSet,
    /// A move that captures nothing sets it off too.
    pub quiet: bool,
    /// The steps from the destination, as White sees them.
    pub area: Vec<(i8, i8)>,
    /// The bystanders that are left standing.
    pub spares: KindSet,
    /// The movers that are left standing.
    pub survivors: KindSet,
    leaves_walls: bool,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<BlastRule> {
    let mut blasts = Vec::new();
    for (index, blast) in resolver.definition.blasts.iter().enumerate() {
        let key = Key::new("blasts").at(index);
        blasts.push(BlastRule {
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

impl BlastRule {
    /// The squares whose pieces are blown up when a `mover` has come to `to`, where `cell` says what stands where.
    #[inline(always)]
    fn casualties(
        &self,
        game: &Compiled,
        mover: Kind,
        to: Square,
        cell: impl Fn(Square) -> Cell + Copy,
    ) -> SmallVec<Square, 16> {
        let mut squares = SmallVec::new();
        let mut blow_up = |at| {
            if !spells::is_immune_among(game, cell, at) {
                squares.push(at)
            }
        };
        if !self.survivors.contains(mover) {
            blow_up(to);
        }
        for &step in &self.area {
            if let Some(at) = game.grid.step(to, cell(to).side().turn(step))
                && at != to
                && cell(at).is_piece()
                && !self.spares.contains(cell(at).kind())
            {
                blow_up(at);
            }
        }
        squares
    }
}

impl Compiled {
    fn blast(&self, mover: Kind, victim: Option<Kind>) -> Option<&BlastRule> {
        let fits = |blast: &&BlastRule| {
            blast.by.contains(mover) && victim.map_or(blast.quiet, |kind| blast.taking.contains(kind))
        };
        self.mechanisms.blasts.iter().find(fits)
    }
}

/// Whether capturing `victim` on `to` would blow up the captor or a bystander that `cared_for` picks.
pub(crate) fn would_remove(
    position: PositionRef,
    from: Square,
    to: Square,
    victim: Cell,
    cared_for: impl Fn(Square) -> bool,
) -> bool {
    let (game, captor) = (position.game, position.board.cell(from));
    let after = |at: Square| {
        if at == to {
            captor
        } else if at == from {
            Cell::EMPTY
        } else {
            position.board.cell(at)
        }
    };
    game.blast(captor.kind(), Some(victim.kind())).is_some_and(|blast| {
        blast
            .casualties(game, captor.kind(), to, after)
            .iter()
            .any(|&square| cared_for(if square == to { from } else { square }))
    })
}

/// Sets off what the arrival of `mover` on `to` does, having taken `victim` or nothing.
pub(crate) fn detonate(edit: &mut Edit, mover: Kind, to: Square, victim: Option<Kind>) {
    let (game, board) = (edit.game, &*edit.board);
    let blast = game.blast(mover, victim);
    // All go at once, so a piece that is blown up still protects its neighbours.
    let casualties =
        blast.map(|blast| blast.casualties(game, mover, to, |at| board.cell(at))).unwrap_or_default();
    if victim.is_some() && game.piece_rules(edit.side, mover).petrifies {
        edit.capture(to);
        walls::build(edit, to);
    }
    for &square in &casualties {
        edit.capture(square);
        if square != to && blast.is_some_and(|blast| blast.leaves_walls) && edit.board.cell(square).is_empty()
        {
            walls::build(edit, square);
        }
    }
}

impl Mechanism for definition::Blast {
    fn traits(&self) -> Traits {
        let Self { by: _, taking: _, quiet, area: _, spares: _, survivors: _, leaves_walls: _ } = self;
        EXPLOSIVE | Traits::MOVE_EFFECTS.when(*quiet)
    }
}
