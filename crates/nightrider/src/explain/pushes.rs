//! Why a push is refused.

use super::{Cause, Inquiry};
use crate::definition::{Distance, Edge, Push, Whose};
use crate::{MAX_EXTENT, MoveKind, Occupant, Square};

impl Inquiry<'_> {
    /// `None` unless the piece pushes along a line that leads to `to`.
    pub(super) fn push(&self, from: Square, to: Square) -> Option<Cause> {
        let (piece, grid) = (self.placed(from), self.rules.grid());
        let kind = self.position.piece_at(from)?.kind();
        let push = self.rules.piece(kind).push.as_ref()?;
        let line = |leap| -> Vec<Square> {
            let squares = std::iter::successors(Some(from), |&at| grid.step(at, leap)).skip(1);
            squares.take_while(|&at| at != from).take(MAX_EXTENT.into()).collect()
        };
        let lines = self
            .position
            .view()
            .game
            .piece_rules(self.side, kind)
            .push
            .as_ref()?
            .steps
            .iter()
            .copied()
            .map(line);
        let (steps, line) =
            lines.filter_map(|line| Some((line.iter().position(|&at| at == to)? + 1, line))).min()?;
        let most = match push.distance {
            Distance::Steps(steps) => steps,
            Distance::Die => self.position.die()?,
        };
        if push.up_to && steps > most.into() {
            return Some(Cause::PushTooFar { piece, most });
        }
        let mut pushes = self.unchecked_moves(from).into_iter().filter(|mv| mv.kind() == MoveKind::Push);
        if let Some(mv) = pushes.find(|mv| !push.up_to && mv.to() == Some(line[0])) {
            let versions = self.legal_where(|legal| legal.bare() == mv);
            let differs = (!versions.is_empty()).then_some(Cause::Differs(versions));
            return differs.or_else(|| self.veto(mv)).or_else(|| self.by_elimination(mv));
        }
        Some(self.jam(push, from, &line, if push.up_to { steps } else { most.into() }))
    }

    /// What stops a push of so many steps along a line.
    fn jam(&self, push: &Push, from: Square, line: &[Square], steps: usize) -> Cause {
        let (piece, mut row, mut gaps) = (self.placed(from), 0, 0);
        for &at in line {
            match self.position.occupant(at) {
                Occupant::Empty if gaps + 1 == steps => return Cause::NothingToPush(piece),
                Occupant::Empty => gaps += 1,
                Occupant::Piece(other)
                    if push.whose == Whose::Any
                        || (other.side() == self.side) == (push.whose == Whose::Own) =>
                {
                    row += 1;
                    if let Some(most) = push.pieces.filter(|&most| row > most) {
                        return Cause::RowTooLong { piece, most };
                    }
                }
                _ => return Cause::Unpushable { piece, other: self.placed(at) },
            }
        }
        match line.last().filter(|_| row > 0 && push.edge == Edge::Capture) {
            _ if row == 0 => Cause::NothingToPush(piece),
            Some(&last) if self.position.occupied().contains(last) => {
                Cause::Immune { piece, victim: self.placed(last) }
            }
            _ => Cause::PushAtEdge(piece),
        }
    }
}
