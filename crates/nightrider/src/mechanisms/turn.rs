//! Whose move it is next, and the state that a move leaves behind it.

use crate::compile::Compiled;
use crate::movegen::Node;
use crate::position::{Board, Played};
use crate::{Move, MoveKind, Side, Square};

impl Node<'_> {
    #[inline(always)]
    pub(crate) fn awaits_roll(self) -> bool {
        self.game.definition.turn.die.is_some() && self.board.state.die == 0
    }

    /// The piece that a pass is written as a move of: a royal, or else the side's first.
    pub(crate) fn passer(self) -> Option<Square> {
        let side = self.board.state.side;
        let royals =
            self.game.mechanisms.royalty.royal_kinds.iter().filter_map(|&kind| self.board.first(side, kind));
        royals.min().or_else(|| self.board.sides[side.index()].iter().next())
    }

    /// The side that made the last move.
    #[inline(always)]
    pub(crate) fn last_mover(self) -> Side {
        if self.board.state.moves_made > 0 { self.board.state.side } else { !self.board.state.side }
    }
}

impl Compiled {
    /// The moves in the turn that begins with this number and side.
    pub(crate) fn moves_in_turn(&self, number: u32, side: Side) -> u8 {
        let turn = &self.definition.turn;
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
        let (definition, side) = (&game.definition, self.state.side);
        self.state.strike = played.strike;
        if game.imitates && played.mover.is_piece() {
            if let Some(passings) = game.imitated_passings(side, played.mover.kind(), self.state.imitated)
                && mv.kind() == MoveKind::Plain
                && self.cell(played.landing) == played.mover.moved()
            {
                self.note_passing(game, passings, played.mover, mv.raw_from(), played.landing);
            }
            let imitator = game.unit(side, played.mover.kind()).imitates;
            self.state.imitated = if imitator { self.state.imitated } else { Some(played.mover.kind()) };
        }
        if definition.check.facing_truce {
            self.state.facing = if (Node { game, board: self }).royals_face() {
                self.state.facing.saturating_add(1)
            } else {
                0
            };
        }
        let goals = &game.mechanisms.goals;
        if goals.watch_moves {
            self.state.met_goal = goals.met_by(side, mv, played);
        }
        let moves_left = self.state.moves_made + 1 < game.moves_in_turn(self.state.number, side);
        let checks = (goals.checks.is_some() || moves_left)
            && (game.entry.in_check)(Node { game, board: self }, !side, false);
        if checks {
            self.state.checks[side.index()] = self.state.checks[side.index()].saturating_sub(1);
        }
        if moves_left || self.state.moves_made > 0 {
            self.carry_rights(game, mv);
        }
        if moves_left && !checks && mv.kind() != MoveKind::Pass {
            self.state.moves_made += 1;
        } else {
            self.state.moves_made = 0;
            self.hand_over();
            if !(definition.turn.shared_roll && side == Side::White) {
                self.state.die = 0;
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
        let goes_on = mv.kind() == MoveKind::EnPassant && self.state.moves_made == 0;
        for right in earlier.map(|index| self.rights[index as usize]).collect::<Vec<_>>() {
            let stands = ![mv.from(), mv.to()].contains(&Some(right.victim));
            if stands && (goes_on || self.cell(right.victim).belongs_to(self.state.side)) {
                self.open_right(game, right);
            }
        }
    }
}
