//! Why castling is refused.

use nightrider_betza::Action;

use super::vetoes::attack_on;
use super::{Cause, Inquiry};
use crate::definition::Wing;
use crate::{Move, MoveKind, Occupant, Piece, Side, Square};

impl Inquiry<'_> {
    /// The wing, if a move between these squares reads as castling.
    pub(super) fn castling_wing(&self, from: Square, to: Square) -> Option<Wing> {
        let (grid, home) = (self.rules.grid(), self.rules.castling(self.side));
        let wing = if grid.file(to) > grid.file(from) { Wing::Kingside } else { Wing::Queenside };
        let lands = self.distances(from, wing).any(|distance| {
            grid.file(from).abs_diff(grid.file(to)) == distance
                || self.landing_file(wing, distance) == Some(grid.file(to))
                || self.position.castling_right(self.side, wing) == Some((from, to))
        });
        (lands && from != to && grid.rank(from) == grid.rank(to) && grid.rank(from) == home.rank)
            .then_some(wing)
    }

    fn landing_file(&self, wing: Wing, distance: u8) -> Option<u8> {
        let (home, given) = (self.rules.castling(self.side).file, &self.definition.castling);
        let (named, reckoned) = match wing {
            Wing::Kingside => (&given.kingside, home.checked_add(distance)),
            Wing::Queenside => (&given.queenside, home.checked_sub(distance)),
        };
        named.as_ref().and_then(|file| file.bytes().next()?.checked_sub(b'a')).or(reckoned)
    }

    /// How far the piece's `O` terms take it toward a wing.
    fn distances(&self, king: Square, wing: Wing) -> impl Iterator<Item = u8> {
        let rightward = (wing == Wing::Kingside) == (self.side == Side::White);
        self.actions(king).filter_map(move |action| match *action {
            Action::Castle { distance, left, right, .. } => {
                if rightward { right } else { left }.then_some(distance)
            }
            _ => None,
        })
    }

    pub(super) fn castling(&self, from: Option<Square>, wing: Wing) -> Option<Cause> {
        let mut kings =
            self.position.pieces(self.side).iter().filter(|&at| self.distances(at, wing).next().is_some());
        let right = self
            .position
            .castling_right(self.side, wing)
            .filter(|&(king, _)| from.is_none_or(|from| from == king));
        let Some((king, partner)) = right else {
            return Some(
                from.or_else(|| kings.next())
                    .and_then(|king| self.lost_right(king, wing))
                    .unwrap_or(Cause::NoCastling),
            );
        };
        let castles = |mv: &Move| mv.kind() == MoveKind::Castle && mv.via() == Some(partner);
        let versions = self.legal_where(|mv| castles(&mv));
        if !versions.is_empty() {
            return self.leavings(&versions, None).or(Some(Cause::Differs(versions)));
        }
        match self.unchecked_moves(king).into_iter().find(castles) {
            Some(mv) => self.castling_veto(mv),
            None => self.castling_blocker(king, partner, wing),
        }
    }

    pub(super) fn castling_veto(&self, mv: Move) -> Option<Cause> {
        let (from, to) = mv.from().zip(mv.to())?;
        if let Some((royal, by)) = attack_on(self.position, self.side) {
            return Some(Cause::InCheck { royal, by });
        }
        let crossing = || self.crossing(from, to).filter(|_| self.definition.check.enforced);
        crossing().or_else(|| self.veto(mv)).or_else(|| self.by_elimination(mv))
    }

    /// What stands between the two pieces, or on the way to where they land.
    fn castling_blocker(&self, king: Square, partner: Square, wing: Wing) -> Option<Cause> {
        let grid = self.rules.grid();
        let landing = self
            .distances(king, wing)
            .find_map(|distance| self.landing_file(wing, distance))
            .unwrap_or(grid.file(king));
        let beside = if wing == Wing::Kingside { landing.saturating_sub(1) } else { landing + 1 };
        let files = [grid.file(king), grid.file(partner), landing, beside];
        let stretch = (*files.iter().min()?..=*files.iter().max()?)
            .filter_map(|file| grid.square(file.into(), grid.rank(king).into()));
        let is_closed =
            |at: &Square| self.position.occupant(*at) != Occupant::Empty || !grid.playable().contains(*at);
        let closed = stretch.filter(|&at| at != king && at != partner).filter(is_closed);
        let at = closed.min_by_key(|at| at.index().abs_diff(king.index()));
        Some(match at {
            Some(at) if grid.playable().contains(at) => Cause::Blocked(self.placed(at)),
            Some(at) => Cause::Hole(at),
            None => Cause::NoCastling,
        })
    }

    fn lost_right(&self, king: Square, wing: Wing) -> Option<Cause> {
        let (grid, home) = (self.rules.grid(), self.rules.castling(self.side));
        let piece = self.position.piece_at(king)?;
        let arrived = self.position.history().any(|mv| mv.to() == Some(king));
        let is_away =
            self.rules.start_board()[king.index()] != Occupant::Piece(Piece::new(self.side, piece.kind()));
        let shuffled = self.position.is_chess960() || !self.definition.shuffle.is_empty();
        if arrived || grid.rank(king) != home.rank || is_away && !shuffled {
            return Some(Cause::HasMoved(piece.kind()));
        }
        // The history tells which partner had the right, and whether it left.
        let mut earlier = self.position.clone();
        while let Some(mv) = earlier.undo() {
            if let Some((_, partner)) = earlier.castling_right(self.side, wing) {
                if mv.from() == Some(partner) {
                    return Some(Cause::HasMoved(earlier.piece_at(partner)?.kind()));
                }
                break;
            }
        }
        Some(Cause::NoCastlingRight { king: piece.kind(), wing })
    }
}
