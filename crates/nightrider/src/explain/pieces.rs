//! Moves of pieces: which piece the text means, and how far its move gets.

use nightrider_betza::Action;

use super::{Cause, Inquiry};
use crate::definition::{Pass, SpellEffect};
use crate::mechanisms::{castling, push, spells};
use crate::movegen::effects::{Found, Scope};
use crate::notation::{PieceMove, Suffix};
use crate::{Move, MoveKind, Occupant, Square};

impl Inquiry<'_> {
    pub(super) fn piece_move(&self, written: &PieceMove) -> Option<Cause> {
        if let Some(from) = written.from(self.rules) {
            return match (self.position.occupant(from), written.kind) {
                (Occupant::Empty, _) => Some(Cause::NoPiece(from)),
                _ if !self.position.pieces(self.side).contains(from) => {
                    Some(Cause::NotYours(self.placed(from)))
                }
                (_, Some(kind)) if !self.position.is_mover(written, from) => {
                    Some(Cause::OtherPiece { found: self.placed(from), written: kind })
                }
                _ => self.move_from(written, from),
            };
        }
        let pieces = self.position.pieces(self.side);
        let movers: Vec<_> = pieces.iter().filter(|&from| self.position.is_mover(written, from)).collect();
        if movers.is_empty() && *written == PieceMove::to(written.to) && !self.definition.notation.drop_id {
            return self.drop(None, false, written.to);
        }
        if movers.is_empty()
            && written.kind.is_none()
            && !self.definition.pieces.values().any(|piece| piece.pawn)
        {
            return Some(Cause::Unlettered(self.legal_where(|mv| mv.to() == Some(written.to))));
        }
        let Some(&first) = movers.first() else { return Some(Cause::NoSuchPiece(written.kind)) };
        // SAN names a pawn's file unless it goes straight ahead, so the pawn on that file is the one meant.
        let grid = self.rules.grid();
        let off_file = |from| written.kind.is_none() && grid.file(from) != grid.file(written.to);
        let causes =
            movers.iter().map(|&from| (from, self.move_from(written, from).unwrap_or(Cause::Unexplained)));
        let (from, nearest) = causes.min_by_key(|(from, cause)| (off_file(*from), remoteness(cause)))?;
        Some(match nearest {
            Cause::NotItsMove { .. } if movers.len() > 1 && (written.kind.is_some() || off_file(from)) => {
                Cause::NoneReaches { kind: self.position.piece_at(first)?.kind(), to: written.to }
            }
            cause => cause,
        })
    }

    fn move_from(&self, written: &PieceMove, from: Square) -> Option<Cause> {
        let (piece, to, playable) = (self.placed(from), written.to, self.rules.grid().playable());
        if !playable.contains(from) {
            return Some(Cause::Waiting(piece));
        } else if !playable.contains(to) {
            return Some(Cause::Hole(to));
        } else if let Some(by) = spells::caster(self.position.view(), SpellEffect::Freeze, !self.side, from) {
            return Some(Cause::Frozen { piece, by: self.placed(by) });
        }

        let alike = self.legal_where(|mv| (mv.from(), mv.to()) == (Some(from), Some(to)));
        let mut possible = self.unchecked_moves(from);
        possible.retain(|&mv| mv.to() == Some(to));
        let fitting: Vec<_> =
            possible.iter().copied().filter(|&mv| self.position.takes_route(written, mv)).collect();
        let is_legal = |mv: &Move| alike.iter().any(|legal| legal.bare() == *mv);
        if let Some(&mv) = fitting.iter().find(|mv| is_legal(mv)).or(fitting.first()) {
            let versions: Vec<_> = alike.iter().copied().filter(|legal| legal.bare() == mv).collect();
            return self.details(written, mv, &versions);
        }
        if let Some(cause) = self.standing_promotion(written, from) {
            return Some(cause);
        }
        if !alike.is_empty() && from != to {
            return Some(Cause::Differs(alike));
        }
        let obstacle = match possible.first() {
            Some(&mv) if from != to => return self.details(written, mv, &[]),
            _ => self.obstacle(from, to),
        };
        // A push begins where the piece's own moves are stopped, so its reason is the nearer one.
        let is_stopped = matches!(obstacle, Cause::Blocked(_) | Cause::OwnPiece(_) | Cause::QuietOnly { .. });
        if !matches!(obstacle, Cause::NotItsMove { .. }) {
            let pushing = || self.push(from, to).filter(|cause| !matches!(cause, Cause::PushTooFar { .. }));
            return is_stopped.then(pushing).flatten().or(Some(obstacle));
        }
        let otherwise = match self.castling_wing(from, to) {
            Some(wing) => self.castling(Some(from), wing),
            None if from == to && *self.definition.turn.pass.of(self.side) != Pass::Never => self.pass(),
            None => self.push(from, to),
        };
        otherwise.or(Some(obstacle))
    }

    /// The piece's legs can make `mv`, and `versions` are the legal moves that add something to it, or nothing.
    fn details(&self, written: &PieceMove, mv: Move, versions: &[Move]) -> Option<Cause> {
        if versions.is_empty() && mv.kind() == MoveKind::Castle {
            return self.castling_veto(mv);
        } else if versions.is_empty() {
            let vetoed = self.veto(mv.changing(self.intended_change(written, mv)));
            return vetoed.or_else(|| self.forced_promotion(mv)).or_else(|| self.by_elimination(mv));
        }
        if written.capture && !self.position.is_capture(mv) {
            return Some(Cause::NothingToCapture(written.to));
        }
        let gated = match written.suffix {
            Some(Suffix::Letter(kind))
                if self.definition.hands.gating && versions.iter().all(|mv| mv.change().is_none()) =>
            {
                Some(kind)
            }
            _ => None,
        };
        let promotion = || self.promotion(written, mv, versions).filter(|_| gated.is_none());
        promotion().or_else(|| self.leavings(versions, gated)).or(Some(Cause::Differs(versions.to_vec())))
    }

    /// The moves of the piece on `from` before any rule of the game has a say.
    pub(super) fn unchecked_moves(&self, from: Square) -> Vec<Move> {
        let (view, mut found) = (self.position.view(), Found::default());
        _ = view.watched(|view| view.find_moves(from, Scope::ALL, &mut found));
        let plain = (found.plain | found.needs_safe_path) - found.en_passant;
        let mut moves: Vec<_> = plain.iter().map(|to| Move::plain(from, to)).collect();
        moves.extend(found.named.iter().copied().chain(found.compound_moves().map(|(mv, _)| mv)));
        moves.extend(castling::moves_of(view, from));
        push::for_each_push(view, from, |mv, _| moves.push(mv));
        moves
    }

    /// What the terms of the piece on a square do.
    pub(super) fn actions(&self, square: Square) -> impl Iterator<Item = &Action> {
        let piece_rules = self
            .position
            .piece_at(square)
            .map(|piece| self.position.view().game.piece_rules(piece.side(), piece.kind()));
        piece_rules.into_iter().flat_map(|piece_rules| &piece_rules.terms).map(|term| &*term.action)
    }
}

/// How far from legal a move with this cause is, for choosing among the pieces that a text can mean.
fn remoteness(cause: &Cause) -> u8 {
    match cause {
        Cause::NotItsMove { .. } => 4,
        Cause::Waiting(_) | Cause::Frozen { .. } | Cause::NothingToImitate(_) => 3,
        Cause::FirstMoveOnly(_) | Cause::NotFromThere(_) | Cause::NothingToCapture(_) => 2,
        Cause::Blocked(_) | Cause::NoScreen(_) | Cause::UnfitScreen { .. } | Cause::QuietOnly { .. } => 1,
        _ => 0,
    }
}
