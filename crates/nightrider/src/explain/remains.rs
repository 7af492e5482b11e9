//! Why what a move leaves behind is refused: a wall, or a piece gated in from the hand.

use super::vetoes::attack_on;
use super::{Cause, Inquiry};
use crate::{Kind, Move, MoveKind, Occupant, Square};

impl Inquiry<'_> {
    /// The move is legal as `versions`, none of which may leave what the text says. `lettered` is a piece
    /// that a suffix gates in.
    pub(super) fn leavings(&self, versions: &[Move], lettered: Option<Kind>) -> Option<Cause> {
        let mv = *versions.first()?;
        let gate =
            self.written.gate.map(|gate| (gate.kind, gate.square)).or(lettered.map(|kind| (kind, None)));
        if let Some((kind, square)) = gate {
            return self.gating(mv, kind, square.or(mv.from()).or(mv.to()));
        }
        match (self.written.wall, &self.definition.walls) {
            (Some(at), _) if versions.iter().any(|version| version.wall() == Some(at)) => None,
            (Some(_), Some(walls)) if walls.instead_of_move => Some(Cause::WallWithMove),
            (Some(at), _) => self.wall(mv.bare().changing(mv.change()), at),
            (None, _) => {
                versions.iter().all(|version| version.wall().is_some()).then_some(Cause::NeedsWall(mv))
            }
        }
    }

    fn gating(&self, mv: Move, kind: Kind, square: Option<Square>) -> Option<Cause> {
        let (Some(at), true) = (square, self.definition.hands.gating) else { return Some(Cause::NoGating) };
        let gates_there =
            |legal: &Move| legal.bare() == mv.bare() && legal.gate().is_some_and(|gate| gate.1 == at);
        Some(if !self.holds(kind) {
            Cause::NotInHand(Some(kind))
        } else if self.is_outside(&self.rules.piece(kind).drop.zone, at) || self.legal.iter().any(gates_there)
        {
            Cause::OutsideDropZone { kind, to: at }
        } else {
            Cause::CannotGate(at)
        })
    }

    fn wall(&self, mv: Move, at: Square) -> Option<Cause> {
        let Some(walls) = &self.definition.walls else { return Some(Cause::NoWalls) };
        let after = if mv.kind() == MoveKind::Wall { self.position.clone() } else { self.after(mv).0 };
        let walled = || self.after(mv.with_wall(at)).0;
        Some(match after.occupant(at) {
            Occupant::Empty if !self.rules.grid().playable().contains(at) => Cause::Hole(at),
            Occupant::Empty if self.is_outside(&walls.zone, at) => Cause::WallOutsideZone(at),
            Occupant::Empty => match attack_on(&after, self.side).or_else(|| attack_on(&walled(), self.side))
            {
                Some((royal, by)) => Cause::Exposes { royal, by },
                None => Cause::WallPlacement { rule: walls.place, at },
            },
            _ => Cause::Occupied(super::placed(&after, at)),
        })
    }

    pub(super) fn lone_wall(&self) -> Option<Cause> {
        let passes = self.legal_where(|mv| mv.kind() == MoveKind::Pass);
        match &self.definition.walls {
            Some(walls) if !walls.instead_of_move && passes.is_empty() => Some(Cause::WallWithoutMove),
            _ => self.duty(Move::WALL).or_else(|| self.wall(Move::WALL, self.written.wall?)),
        }
    }
}
