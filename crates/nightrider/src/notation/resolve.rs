//! From what a text says to the legal move that it means.

use super::spell::castling_wing;
use super::{Action, MoveError, MoveText, PieceMove, Suffix, letters, quote};
use crate::mechanisms::turn;
use crate::{Change, Kind, MAX_EXTENT, Move, MoveKind, Piece, Position, Square};

/// The most moves that a message about an ambiguous text offers.
const OFFERED: usize = 6;

impl Position {
    /// Reads a legal move in coordinates or SAN.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_move_with(text, &mut Vec::new())
    }

    /// Reads likewise, with a buffer that the caller reuses.
    pub fn parse_move_with(&self, text: &str, scratch: &mut Vec<Move>) -> Result<Move, MoveError> {
        let written = MoveText::parse(self.rules(), text)?;
        self.resolve_into(&written, scratch);
        if scratch.is_empty() { Err(self.illegal(text, &written)) } else { self.only_move(text, scratch) }
    }

    /// Reads a move of a stored game, which an earlier release may have spelled otherwise. Where that spelling fits
    /// several moves that all lead to one board, it takes the first.
    pub fn parse_recorded_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_recorded_move_with(text, &mut Vec::new())
    }

    pub(crate) fn parse_recorded_move_with(
        &self,
        text: &str,
        scratch: &mut Vec<Move>,
    ) -> Result<Move, MoveError> {
        self.parse_move_with(text, scratch).or_else(|error| match error {
            MoveError::Ambiguous(_) if self.have_one_effect(scratch) => Ok(scratch[0]),
            error => Err(error),
        })
    }

    fn have_one_effect(&self, moves: &[Move]) -> bool {
        let board_after = |&mv: &Move| {
            let mut after = self.trial_copy();
            after.play(mv);
            after.setup().board
        };
        moves[1..].iter().all(|mv| board_after(mv) == board_after(&moves[0]))
    }

    pub(crate) fn only_move(&self, text: &str, found: &[Move]) -> Result<Move, MoveError> {
        match *found {
            [mv] => Ok(mv),
            [] if self.outcome().is_some() => {
                Err(MoveError::Illegal(format!("{} is not legal: the game is over", quote(text))))
            }
            [] => Err(MoveError::Illegal(format!("{} is not a legal move", quote(text)))),
            _ => {
                let offers: Vec<_> = found.iter().take(OFFERED).map(|&mv| self.uci(mv)).collect();
                let more = if found.len() > OFFERED { " or others" } else { "" };
                Err(MoveError::Ambiguous(format!(
                    "{} is ambiguous: it could be {}{more}",
                    quote(text),
                    offers.join(" or ")
                )))
            }
        }
    }

    /// The legal moves that a text can mean: one, unless it is illegal or ambiguous.
    pub fn resolve(&self, text: &MoveText) -> Vec<Move> {
        let mut found = Vec::new();
        self.resolve_into(text, &mut found);
        found
    }

    fn resolve_into(&self, text: &MoveText, found: &mut Vec<Move>) {
        match text.action {
            Action::Piece(ref written) => {
                self.resolve_piece_move(text, written, found);
                if text.plus && written.suffix.is_none() {
                    self.take_plus_for_flip(text, written, found);
                }
            }
            Action::Drop { kind, flipped, to } => self.resolve_drop(text, kind, flipped, to, found),
            Action::Castle(wing) => self.select(found, |mv| {
                mv.kind() == MoveKind::Castle
                    && castling_wing(self, mv) == wing
                    && self.leaves(text, mv, None)
            }),
            Action::Pass => {
                self.select(found, |mv| mv.kind() == MoveKind::Pass && self.leaves(text, mv, None))
            }
            Action::Wall => self.select(found, |mv| {
                matches!(mv.kind(), MoveKind::Wall | MoveKind::Pass) && self.leaves(text, mv, None)
            }),
            Action::Roll(face) => {
                self.select(found, |mv| mv.rolled() == Some(face) && self.leaves(text, mv, None))
            }
        }
    }

    fn select(&self, found: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
        self.legal_moves_into(found);
        found.retain(|&mv| test(mv));
    }

    /// Whether the move leaves behind the wall and the piece that the text names.
    #[inline]
    fn leaves(&self, text: &MoveText, mv: Move, lettered: Option<Kind>) -> bool {
        let gate = match (text.gate, mv.gate()) {
            (Some(written), Some((kind, square))) => {
                written.kind == kind && written.square.or(mv.from()) == Some(square)
            }
            (None, gate) => gate.map(|(kind, _)| kind) == lettered,
            (Some(_), None) => false,
        };
        // Where a turn is a move or a wall, Fairy-Stockfish gives each move a wall on a1 that means nothing.
        let is_dummy = |wall: Square| {
            wall.index() == 0
                && mv.from() != mv.to()
                && self.rules().definition().walls.as_ref().is_some_and(|walls| walls.instead_of_move)
        };
        gate && text.wall.filter(|&wall| !is_dummy(wall)) == mv.wall()
    }

    fn resolve_drop(
        &self,
        text: &MoveText,
        kind: Option<Kind>,
        flipped: bool,
        to: Square,
        found: &mut Vec<Move>,
    ) {
        let rules = self.rules();
        let named = |other: Kind| match kind {
            Some(kind) => letters::alike(rules, kind, other),
            None => {
                rules.piece(other).pawn
                    || !rules.kinds().any(|kind| rules.piece(kind).pawn)
                    || !rules.definition().notation.drop_id
            }
        };
        self.legal_moves_to(to, found);
        found.retain(|&mv| {
            let Some(dropped) = mv.dropped() else { return false };
            let fits = match mv.change() {
                Some(Change::Flip(_)) if flipped => kind == Some(dropped),
                Some(Change::Flip(new)) => named(new),
                _ => !flipped && named(dropped),
            };
            fits && self.leaves(text, mv, None)
        });
        prefer(found, |mv| mv.change().is_none());
        prefer(found, |mv| mv.dropped() == kind);
    }

    fn resolve_piece_move(&self, text: &MoveText, written: &PieceMove, found: &mut Vec<Move>) {
        self.legal_moves_to(written.to, found);
        found.retain(|&mv| {
            mv.from().is_some_and(|from| self.is_mover(written, from))
                && self.does(text, written, mv)
                && mv.gate().is_none_or(|(_, square)| Some(square) == mv.from() || text.gate.is_some())
        });
        match found.len() {
            0 => self.resolve_indirectly(text, written, found),
            1 if found[0].kind() != MoveKind::Push || written.push => {}
            // A piece that can push its castling partner writes the push out.
            1 => {
                let push = found[0];
                self.select(found, |mv| self.castles_onto_partner(text, written, mv));
                found.extend(found.is_empty().then_some(push));
            }
            _ => self.narrow(written, found),
        }
    }

    /// To a shogi player `Bxh8+` promotes. So it does here, unless the sign is right as a check.
    fn take_plus_for_flip(&self, text: &MoveText, written: &PieceMove, found: &mut Vec<Move>) {
        let flips = |piece: Piece| self.rules().flip_of(piece.kind()).is_some();
        let is_no_check = |&mv: &Move| {
            mv.from().and_then(|from| self.piece_at(from)).is_some_and(flips) && !self.gives_check(mv)
        };
        if found.iter().all(is_no_check) {
            let mut flipping = Vec::new();
            self.resolve_piece_move(
                text,
                &PieceMove { suffix: Some(Suffix::Plus), ..written.clone() },
                &mut flipping,
            );
            if !flipping.is_empty() {
                *found = flipping;
            }
        }
    }

    /// Whether the piece on `from` is the one that the text speaks of.
    #[inline]
    pub(crate) fn is_mover(&self, written: &PieceMove, from: Square) -> bool {
        let (rules, grid) = (self.rules(), self.rules().grid());
        written.file.is_none_or(|file| file == grid.file(from))
            && written.rank.is_none_or(|rank| rank == grid.rank(from))
            && self.piece_at(from).is_some_and(|piece| match written.kind {
                Some(kind) => letters::alike(rules, kind, piece.kind()),
                None => written.file.is_some() && written.rank.is_some() || rules.piece(piece.kind()).pawn,
            })
    }

    /// Whether the move does all that the text says, its origin and destination aside.
    #[inline]
    fn does(&self, text: &MoveText, written: &PieceMove, mv: Move) -> bool {
        let new_kind = mv.change().map(Change::kind);
        let keeps_type = matches!(mv.change(), None | Some(Change::Automatic(_)));
        let mut lettered = None;
        let suffix_fits = match written.suffix {
            None => keeps_type,
            Some(Suffix::Letter(kind)) if keeps_type && text.gate.is_none() && mv.gate().is_some() => {
                lettered = Some(kind);
                true
            }
            Some(Suffix::Letter(kind)) => new_kind == Some(kind),
            Some(Suffix::Becomes(kind)) => {
                new_kind.is_some_and(|new| letters::alike(self.rules(), kind, new))
            }
            Some(Suffix::Plus) => {
                matches!(mv.change(), Some(Change::Flip(_))) || keeps_type && self.gives_check(mv)
            }
            Some(Suffix::Unflip) => matches!(mv.change(), Some(Change::Unflip(_))),
        };
        let is_quiet_pawn_move = written.kind.is_none() && written.file.is_none() && !written.capture;
        suffix_fits
            && self.leaves(text, mv, lettered)
            // Some programs write castling as a capture.
            && (!written.capture || mv.kind() == MoveKind::Castle || self.is_capture(mv))
            && !(is_quiet_pawn_move && self.is_capture(mv))
            && (!written.push || mv.kind() == MoveKind::Push)
            && (!written.castle || mv.kind() == MoveKind::Castle)
            && (written.displaced.is_none() || self.displaced(mv) == written.displaced)
            && self.takes_route(written, mv)
    }

    #[inline]
    pub(crate) fn takes_route(&self, written: &PieceMove, mv: Move) -> bool {
        if !written.victims.is_empty() {
            let victims = self.victims_on_the_way(mv);
            victims.iter().all(|victim| written.victims.contains(victim))
                && written.victims.iter().all(|victim| victims.contains(victim) || Some(*victim) == mv.to())
        } else if !written.stops.is_empty() {
            self.routes(mv).iter().any(|route| {
                let mut path = route.path.iter();
                written.stops.iter().chain([&written.to]).all(|stop| path.any(|square| square == stop))
            })
        } else {
            // A move to the piece's own square is a pass, unless it says that it captures.
            mv.from() != mv.to() || written.capture || self.victims_on_the_way(mv).is_empty()
        }
    }

    fn gives_check(&self, mv: Move) -> bool {
        let mut after = self.trial_copy();
        after.play(mv);
        after.is_check()
    }

    /// Keeps, of one piece's moves, those that do the least beyond what the text says.
    #[cold]
    fn narrow(&self, written: &PieceMove, found: &mut Vec<Move>) {
        if written.kind.is_some() || written.from(self.rules()).is_none() {
            prefer(found, |mv| self.is_capture(mv) == written.capture);
        }
        if found.iter().any(|mv| mv.from() != found[0].from()) {
            return;
        }
        prefer(found, |mv| mv.change().is_some() == written.suffix.is_some());
        if matches!(written.suffix, Some(Suffix::Letter(_) | Suffix::Becomes(_))) {
            prefer(found, |mv| !matches!(mv.change(), Some(Change::Flip(_) | Change::Unflip(_))));
        }
        if let Some(Suffix::Becomes(kind)) = written.suffix {
            prefer(found, |mv| mv.change().map(Change::kind) == Some(kind));
        }
        let taken_en_route =
            |stop: &&Square| self.piece_at(**stop).is_some_and(|piece| piece.side() != self.side());
        let victims = written.victims.len() + written.stops.iter().filter(taken_en_route).count();
        prefer(found, |mv| (mv.kind() == MoveKind::Push) == written.push);
        prefer(found, |mv| self.displaced(mv) == written.displaced);
        prefer(found, |mv| mv.kind() != MoveKind::Castle);
        prefer(found, |mv| self.victims_on_the_way(mv).len() == victims);
    }

    /// The readings in which the written destination is not the move's own.
    #[cold]
    fn resolve_indirectly(&self, text: &MoveText, written: &PieceMove, found: &mut Vec<Move>) {
        let rules = self.rules();
        let is_bare = *written == PieceMove::to(written.to);
        if is_bare && !rules.definition().notation.drop_id {
            return self.resolve_drop(text, None, false, written.to, found);
        }
        let stays = self.is_mover(written, written.to)
            && *written
                == PieceMove {
                    kind: written.kind,
                    file: written.file,
                    rank: written.rank,
                    ..PieceMove::to(written.to)
                };
        self.select(found, |mv| match mv.kind() {
            MoveKind::Pass => {
                stays && turn::passer(self.view()) == Some(written.to) && self.leaves(text, mv, None)
            }
            MoveKind::Wall => stays && self.leaves(text, mv, None),
            MoveKind::Castle => self.castles_onto_partner(text, written, mv),
            MoveKind::Push => self.pushes_toward(written, mv) && self.does(text, written, mv),
            _ => false,
        });
        prefer(found, |mv| mv.kind() != MoveKind::Push);
    }

    /// `e1h1`, or `h1e1h` to gate on the partner's square.
    fn castles_onto_partner(&self, text: &MoveText, written: &PieceMove, mv: Move) -> bool {
        let gates_on_partner =
            text.gate.is_none() && mv.gate().is_some_and(|(_, square)| Some(square) == mv.via());
        let ends = if gates_on_partner { (mv.via(), mv.from()) } else { (mv.from(), mv.via()) };
        mv.kind() == MoveKind::Castle
            && (written.from(self.rules()), Some(written.to)) == ends
            && ends.0.is_some_and(|from| self.is_mover(written, from))
            && self.does(text, written, mv)
    }

    /// Whether the written destination lies farther along a push whose distance is no choice.
    fn pushes_toward(&self, written: &PieceMove, mv: Move) -> bool {
        let (rules, grid) = (self.rules(), self.rules().grid());
        let Some((from, next)) = mv.from().zip(mv.to()).filter(|&(from, _)| self.is_mover(written, from))
        else {
            return false;
        };
        let push = self.piece_at(from).and_then(|piece| rules.piece(piece.kind()).push.as_ref());
        let ((x, y), (next_x, next_y)) = (grid.xy(from), grid.xy(next));
        let step = ((next_x - x) as i8, (next_y - y) as i8);
        let line = std::iter::successors(Some(next), |&square| grid.step(square, step));
        push.is_some_and(|push| !push.up_to)
            && line
                .take(MAX_EXTENT.into())
                .take_while(|&square| square != from)
                .any(|square| square == written.to)
    }
}

/// Keeps the moves that pass a test, unless none does.
pub(super) fn prefer(moves: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
    if moves.len() > 1 && moves.iter().any(|&mv| test(mv)) {
        moves.retain(|&mv| test(mv));
    }
}
