//! Questions about pieces and moves.

use super::Position;
use crate::board::{Cell, Effect, Move, MoveKind, Route, Side, Square, SquareSet};
use crate::mechanisms::{castling, push, royalty};
use crate::movegen::effects::{Found, Scope};
use crate::tables::budget;
use crate::tables::budget::TooComplex;

/// A piece that shields a royal from an attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// The piece that shields.
    pub pinned: Square,
    /// The attacker.
    pub by: Square,
    /// The royal or vital piece behind it.
    pub royal: Square,
}

impl Position {
    /// Whether a royal or vital piece of the side to move is attacked.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.view()
            .watched(|position| (position.game.entry.in_check)(position, self.side(), true))
            .unwrap_or(false)
    }

    /// Whether a royal of the side to move is attacked. This is the check that SAN announces.
    #[inline]
    pub fn is_royal_check(&self) -> bool {
        self.view().watched(royalty::royal_in_check).unwrap_or(false)
    }

    /// The pieces of `by` that could capture on `square`: the enemy there, or else a royal if one stood there.
    #[inline]
    pub fn attackers(&self, square: Square, by: Side) -> SquareSet {
        self.view()
            .watched(|position| (position.game.entry.attackers)(position, square, by))
            .unwrap_or_default()
    }

    /// The pieces of `side` that shield one of its royal or vital pieces.
    pub fn pins(&self, side: Side) -> Vec<Pin> {
        let game = self.rules.game();
        let vital = game.mechanisms.royalty.vital.iter().flat_map(|kind| self.board.squares_of(side, kind));
        let mut lifted = self.without_history();
        let mut pins = Vec::new();
        for royal in (self.royals(side) | vital.collect()).iter() {
            let checkers = self.attackers(royal, !side);
            for pinned in self.pieces(side).iter().filter(|&square| square != royal) {
                lifted.board.set(&game.grid, pinned, Cell::EMPTY);
                pins.extend((lifted.attackers(royal, !side) - checkers).iter().map(|by| Pin {
                    pinned,
                    by,
                    royal,
                }));
                lifted.board.set(&game.grid, pinned, self.board.cell(pinned));
            }
        }
        pins
    }

    /// Whether the move captures by the piece's own move, or pushes a piece off the board.
    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        match mv.kind() {
            MoveKind::Plain => mv.raw_from() != mv.raw_to() && !self.board.cell(mv.raw_to()).is_empty(),
            MoveKind::EnPassant | MoveKind::Overtake => true,
            MoveKind::Compound | MoveKind::Push => {
                self.effect(mv).is_some_and(|effect| !effect.captures.is_empty())
            }
            _ => false,
        }
    }

    /// What the piece's own move does. `None` for a drop, pass, wall or roll.
    pub fn effect(&self, mv: Move) -> Option<Effect> {
        self.view().watched(|position| position.effect(mv)).ok()?
    }

    /// The ways in which the piece can make the move, shortest first. Empty for a drop, pass, wall or roll.
    pub fn routes(&self, mv: Move) -> Vec<Route> {
        let Some(effect) = self.effect(mv) else { return Vec::new() };
        let (from, to) = (effect.from, effect.to);
        let path = match mv.kind() {
            MoveKind::Castle if to < from => (to.0..from.0).rev().map(Square).collect(),
            MoveKind::Castle => (from.0 + 1..=to.0).map(Square).collect(),
            MoveKind::Push => push::push_effect(self.view(), mv)
                .map(|push_effect| push_effect.path.to_vec())
                .unwrap_or_default(),
            _ => match budget::watch(|| self.view().routes(&effect)) {
                Ok(routes) if !routes.is_empty() => return routes,
                _ => Vec::new(),
            },
        };
        vec![Route { stops: vec![to], path: if path.is_empty() { vec![to] } else { path } }]
    }

    /// The moves of the piece on `square`, of either side, with no regard to check, duties or promotion.
    /// They include those that it lends to its friends.
    pub fn pseudo_moves(&self, square: Square) -> Result<Vec<Effect>, TooComplex> {
        let (position, cell) = (self.view(), self.board.cell(square));
        if !cell.is_piece() || !self.pieces(cell.side()).contains(square) {
            return Ok(Vec::new());
        }
        budget::watch(|| {
            let mut effects = position.all_effects(square);
            if position.game.side_rules(cell.side()).induces {
                let mut found = Found::default();
                position.find_moves(square, Scope::ALL, &mut found);
                let plain = (found.plain | found.needs_safe_path).iter().map(|to| Move::plain(square, to));
                effects.extend(
                    plain.chain(found.named).filter_map(|mv| position.effect(mv)).chain(found.compound),
                );
            }
            push::for_each_push(position, square, |_, push_effect| effects.push(push_effect.effect(square)));
            effects.extend(
                castling::moves_of(position, square).into_iter().filter_map(|mv| position.effect(mv)),
            );
            effects.sort_unstable();
            effects.dedup();
            effects
        })
    }
}
