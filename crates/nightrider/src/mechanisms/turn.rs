//! Whose move it is next, and the state that a move leaves behind it.

use super::traits::{Mechanism, Traits};
use crate::board::{Move, MoveKind, Side, Square};
use crate::definition::{self, Pass};
use crate::movegen::PositionRef;
use crate::movegen::play::Played;
use crate::movegen::rules::Compiled;
use crate::state::Board;

#[inline(always)]
pub(crate) fn awaits_roll(position: PositionRef) -> bool {
    position.game.mechanisms.turn.die.is_some() && position.board.state.extras.die.is_none()
}

/// The piece that a pass is written as a move of: a royal, or else the side's first.
pub(crate) fn passer(position: PositionRef) -> Option<Square> {
    let side = position.board.state.side;
    let royals = position
        .game
        .mechanisms
        .royalty
        .royal_kinds
        .iter()
        .filter_map(|&kind| position.board.first(side, kind));
    royals.min().or_else(|| position.board.sides[side].iter().next())
}

/// The side that made the last move.
#[inline(always)]
pub(crate) fn last_mover(position: PositionRef) -> Side {
    if position.board.state.extras.moves_made > 0 {
        position.board.state.side
    } else {
        !position.board.state.side
    }
}

impl definition::Turn {
    /// Whether a side can ever pass.
    pub(crate) fn has_passes(&self) -> bool {
        self.pass.by_side().iter().any(|&pass| pass != Pass::Never)
    }

    /// Whether a side can pass, and that counts as a move of one of its pieces.
    pub(crate) fn passes_by_piece(&self) -> bool {
        self.pass_by_piece && self.has_passes()
    }

    /// Whether each turn is one move.
    pub(crate) fn alternates(&self) -> bool {
        self.moves == 1 && self.first_moves.is_none()
    }
}

impl Compiled {
    /// The moves in the turn that begins with this number and side.
    pub(crate) fn moves_in_turn(&self, number: u32, side: Side) -> u8 {
        let turn = &self.mechanisms.turn;
        turn.first_moves.filter(|_| number == 1 && side == Side::White).unwrap_or(turn.moves)
    }
}

impl Board {
    #[inline(always)]
    pub(crate) fn hand_over(&mut self) {
        self.state.number = self.state.number.saturating_add(self.state.side as u32);
        self.state.side = !self.state.side;
    }

    /// Ends a move in a game whose positions hold more than the board.
    #[inline(never)]
    pub(crate) fn finish_stateful(&mut self, game: &Compiled, mv: Move, played: &Played) {
        let side = self.state.side;
        self.state.extras.strike = played.strike;
        if game.imitates && played.mover.is_piece() {
            if let Some(passings) =
                game.imitated_passings(side, played.mover.kind(), self.state.extras.imitated)
                && mv.kind() == MoveKind::Plain
                && self.cell(played.landing) == played.mover.moved()
            {
                self.note_passing(game, passings, played.mover, mv.raw_from(), played.landing);
            }
            let imitator = game.piece_rules(side, played.mover.kind()).imitates;
            self.state.extras.imitated =
                if imitator { self.state.extras.imitated } else { Some(played.mover.kind()) };
        }
        if let Some(obligation) = &game.mechanisms.obligation {
            obligation.note_move(game, self);
        }
        let goals = &game.mechanisms.goals;
        if goals.watch_moves {
            self.state.extras.met_goal = goals.met_by(side, mv, played);
        }
        let moves_left = self.state.extras.moves_made + 1 < game.moves_in_turn(self.state.number, side);
        let checks = (goals.checks.is_some() || moves_left)
            && (game.entry.in_check)(PositionRef { game, board: self }, !side, false);
        if checks {
            self.state.extras.checks[side] = self.state.extras.checks[side].saturating_sub(1);
        }
        if moves_left || self.state.extras.moves_made > 0 {
            self.carry_rights(game, mv);
        }
        if moves_left && !checks && mv.kind() != MoveKind::Pass {
            self.state.extras.moves_made += 1;
        } else {
            self.state.extras.moves_made = 0;
            self.hand_over();
            if !(game.mechanisms.turn.shared_roll && side == Side::White) {
                self.state.extras.die = None;
            }
        }
        if !game.mechanisms.counting.is_empty() {
            game.mechanisms.counting.advance(self, played);
        }
    }

    /// Within a turn, a side's own rights stay open for the opponent, and one en-passant capture leaves
    /// the next open too.
    fn carry_rights(&mut self, game: &Compiled, mv: Move) {
        let earlier = self.history.last().map_or(0, |undo| undo.state.rights_from)..self.state.rights_from;
        let goes_on = mv.kind() == MoveKind::EnPassant && self.state.extras.moves_made == 0;
        for right in earlier.map(|index| self.rights[index as usize]).collect::<Vec<_>>() {
            let stands = ![mv.from(), mv.to()].contains(&Some(right.victim));
            if stands && (goes_on || self.cell(right.victim).belongs_to(self.state.side)) {
                self.open_right(game, right);
            }
        }
    }
}

impl Mechanism for definition::Turn {
    fn traits(&self) -> Traits {
        let Self { pass, pass_by_piece: _, moves, first_moves, die, shared_roll } = self;
        let when_stuck = pass.by_side().iter().any(|&pass| pass == Pass::WhenStuck);
        // A roll is a ply that the quiet-move count leaves out, so that count does not say how far to look back.
        (Traits::ADDS_STATE | Traits::UNDOES_PROGRESS).when(die.is_some())
            | Traits::ADDS_STATE.when(*moves > 1 || first_moves.is_some())
            | Traits::RANKS_MOVES.when(when_stuck)
            | Traits::FAVOURS_A_SIDE.when(pass.differs() || first_moves.is_some() || *shared_roll)
    }
}
