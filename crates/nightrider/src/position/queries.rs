//! Questions about pieces and moves.

use super::Position;
use crate::board::Cell;
use crate::movegen::effects::{Found, Scope};
use crate::movegen::{Node, budget};
use crate::{Effect, Move, MoveKind, Route, Side, Square, SquareSet, TooComplex};

/// A piece that shields a royal from an attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    pub pinned: Square,
    pub by: Square,
    pub royal: Square,
}

impl Position {
    /// Whether a royal or vital piece of the side to move is attacked.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.node().watched(|node| (node.game.entry.in_check)(node, self.side(), true)).unwrap_or(false)
    }

    /// Whether a royal is: the check that SAN announces.
    #[inline]
    pub fn is_royal_check(&self) -> bool {
        self.node().watched(Node::royal_in_check).unwrap_or(false)
    }

    /// The pieces of `by` that could capture on `square`: the enemy there, or else a royal if one stood there.
    #[inline]
    pub fn attackers(&self, square: Square, by: Side) -> SquareSet {
        self.node().watched(|node| (node.game.entry.attackers)(node, square, by)).unwrap_or_default()
    }

    /// The pieces of `side` that shield one of its royal or vital pieces.
    pub fn pins(&self, side: Side) -> Vec<Pin> {
        let game = self.rules.game();
        let vital = game.mechanisms.royalty.vital.iter().flat_map(|kind| self.board.squares_of(side, kind));
        let mut lifted = self.clone();
        let mut pins = Vec::new();
        for royal in (self.royals(side) | vital.collect()).iter() {
            let checkers = self.attackers(royal, !side);
            for pinned in self.pieces(side).iter().filter(|&square| square != royal) {
                lifted.board.set(game, pinned, Cell::EMPTY);
                pins.extend((lifted.attackers(royal, !side) - checkers).iter().map(|by| Pin {
                    pinned,
                    by,
                    royal,
                }));
                lifted.board.set(game, pinned, self.board.cell(pinned));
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
        self.node().watched(|node| node.effect(mv)).ok()?
    }

    /// The ways in which the piece can make the move, shortest first. Empty for a drop, pass, wall or roll.
    pub fn routes(&self, mv: Move) -> Vec<Route> {
        let Some(effect) = self.effect(mv) else { return Vec::new() };
        let (from, to) = (effect.from, effect.to);
        let path = match mv.kind() {
            MoveKind::Castle if to < from => (to.0..from.0).rev().map(Square).collect(),
            MoveKind::Castle => (from.0 + 1..=to.0).map(Square).collect(),
            MoveKind::Push => self.node().shove(mv).map(|shove| shove.path.to_vec()).unwrap_or_default(),
            _ => match budget::watch(|| self.node().routes(&effect)) {
                Ok(routes) if !routes.is_empty() => return routes,
                _ => Vec::new(),
            },
        };
        vec![Route { stops: vec![to], path: if path.is_empty() { vec![to] } else { path } }]
    }

    /// The moves of the piece on `square`, of either side, with no regard to check, duties or promotion.
    /// They include those that it lends to its friends.
    pub fn pseudo_moves(&self, square: Square) -> Result<Vec<Effect>, TooComplex> {
        let (node, cell) = (self.node(), self.board.cell(square));
        if !cell.is_piece() || !self.pieces(cell.side()).contains(square) {
            return Ok(Vec::new());
        }
        budget::watch(|| {
            let mut effects = node.all_effects(square);
            if node.game.army(cell.side()).induces {
                let mut found = Found::default();
                node.find_moves(square, Scope::ALL, &mut found);
                let plain = (found.plain | found.wary).iter().map(|to| Move::plain(square, to));
                effects
                    .extend(plain.chain(found.named).filter_map(|mv| node.effect(mv)).chain(found.compound));
            }
            node.for_each_push(square, |_, shove| effects.push(shove.effect(square)));
            effects.extend(node.castlings(square).into_iter().filter_map(|mv| node.effect(mv)));
            effects.sort_unstable();
            effects.dedup();
            effects
        })
    }
}
