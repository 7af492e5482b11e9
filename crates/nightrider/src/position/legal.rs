//! A position's legal moves, and how it ends when there are none.

use std::cell::RefCell;

use fastrand::Rng;

use super::Position;
use crate::board::{Move, MoveKind, Square};
use crate::mechanisms::{standstill, turn};
use crate::movegen::rules::Compiled;
use crate::movegen::{Focus, PositionRef, Wanted};
use crate::state::{Board, Outcome, Reason};
use crate::tables::budget::TooComplex;

thread_local! {
    static SCRATCH_MOVES: RefCell<Vec<Move>> = const { RefCell::new(Vec::new()) };
}

impl Position {
    /// The legal moves. A game that is over has none, and nor has a position whose moves are too many to trace:
    /// [`Position::verdict`] tells which.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.legal_moves_into(&mut moves);
        moves
    }

    /// Replaces the contents of `moves` with the legal moves.
    #[inline]
    pub fn legal_moves_into(&self, moves: &mut Vec<Move>) {
        _ = self.try_legal_moves_into(moves);
    }

    /// Replaces the contents of `moves` with the legal moves, or says that they are too many to trace.
    #[inline]
    pub fn try_legal_moves_into(&self, moves: &mut Vec<Move>) -> Result<(), TooComplex> {
        moves.clear();
        self.view().list(Wanted::ALL, Focus::NONE, moves)
    }

    /// The legal moves that capture by the piece's own move.
    #[inline]
    pub fn legal_captures_into(&self, moves: &mut Vec<Move>) {
        moves.clear();
        let position = self.view();
        if position.game.side_rules(self.side()).drops.are_due(position) {
            _ = position.list(Wanted::ALL, Focus::NONE, moves);
            moves.retain(|&mv| self.is_capture(mv));
        } else {
            _ = position.list(Wanted::CAPTURES, Focus::NONE, moves);
        }
    }

    /// The legal moves whose [`Move::to`] is `to`.
    #[inline]
    pub fn legal_moves_to(&self, to: Square, moves: &mut Vec<Move>) {
        moves.clear();
        _ = self.view().list(Wanted::ALL, Focus { from: None, to: Some(to) }, moves);
    }

    /// How many legal moves there are. It is quicker than listing them.
    #[inline]
    pub fn count_moves(&self) -> usize {
        self.view().watched(self.rules.game().entry.count).unwrap_or(0)
    }

    /// Any move may be asked about, from whatever position.
    pub fn is_legal(&self, mv: Move) -> bool {
        let area = self.rules.grid().area();
        if mv.raw_to().index() >= area || mv.raw_from().index() >= area {
            return false;
        }
        if mv.from().is_some_and(|from| !self.board.cell(from).belongs_to(self.side())) {
            return false;
        }
        SCRATCH_MOVES.with_borrow_mut(|moves| {
            moves.clear();
            _ = self.view().list(Wanted::ALL, Focus { from: Some(mv.raw_from()), to: mv.to() }, moves);
            moves.contains(&mv)
        })
    }

    /// A legal move, each as likely as any other.
    #[inline]
    pub fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        self.view().watched(|position| (position.game.entry.sample)(position, rng)).ok()?
    }

    /// Counts the sequences of `depth` plies. A roll is no ply.
    pub fn perft(&mut self, depth: u32) -> Result<u64, TooComplex> {
        self.update_index();
        match depth {
            0 => Ok(1),
            _ => count_sequences(self.rules.game(), &mut self.board, depth, &mut Vec::new()),
        }
    }

    /// The legal moves, each with the depth that is left after it. Their [`Position::perft`] counts add up to this
    /// position's, so that a long count can be shown by move, shared out or stopped.
    pub fn perft_branches(&self, depth: u32) -> Result<Vec<(Move, u32)>, TooComplex> {
        let mut moves = Vec::new();
        if depth > 0 {
            self.try_legal_moves_into(&mut moves)?;
        }
        Ok(moves.into_iter().map(|mv| (mv, depth_after(mv, depth))).collect())
    }

    pub(crate) fn is_stuck(&self) -> Result<bool, TooComplex> {
        let game = self.rules.game();
        // Where moves have to be tested, a draw finds a legal one with fewer tests than a count makes.
        if game.routes.refines && !game.routes.metered {
            return Ok(self.random_move(&mut Rng::with_seed(0)).is_none());
        }
        Ok(self.view().watched(game.entry.count)? == 0)
    }

    /// The end by a goal or standstill, which is known without looking for moves.
    #[inline]
    pub fn goal_outcome(&self) -> Option<Outcome> {
        let game = self.rules.game();
        if game.mechanisms.goals.any { self.view().watched(game.entry.goal).ok()? } else { None }
    }

    /// The outcome of a position whose list of legal moves has come out empty.
    pub fn outcome_without_moves(&self) -> Result<Outcome, TooComplex> {
        self.view().watched(|position| {
            if position.game.routes.metered {
                (position.game.entry.count)(position);
            }
            (position.game.entry.goal)(position).unwrap_or_else(|| standstill::mate_or_stalemate(position))
        })
    }

    /// A draw, unless the game's tiebreak names a winner.
    pub(crate) fn drawn(&self, reason: Reason) -> Outcome {
        standstill::drawn(self.view(), reason)
    }
}

/// A roll of the die is no ply.
fn depth_after(mv: Move, depth: u32) -> u32 {
    depth - u32::from(mv.kind() != MoveKind::Roll)
}

/// `moves` holds the lists of the positions above, end to end.
fn count_sequences(
    game: &Compiled,
    board: &mut Board,
    depth: u32,
    moves: &mut Vec<Move>,
) -> Result<u64, TooComplex> {
    let start = moves.len();
    let position = PositionRef { game, board };
    if depth == 1 && !turn::awaits_roll(position) {
        return Ok(position.watched(game.entry.count)? as u64);
    }
    position.list(Wanted::ALL, Focus::NONE, moves)?;
    let mut total = 0;
    if depth == 2 && !game.routes.metered && game.mechanisms.turn.die.is_none() {
        for &mv in &moves[start..] {
            board.play(game, mv);
            total += (game.entry.count)(PositionRef { game, board }) as u64;
            board.undo();
        }
    } else {
        for index in start..moves.len() {
            let mv = moves[index];
            board.play(game, mv);
            let below = count_sequences(game, board, depth_after(mv, depth), moves);
            board.undo();
            total += below?;
        }
    }
    moves.truncate(start);
    Ok(total)
}
