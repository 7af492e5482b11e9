//! From plain data to a position, and back.

use super::PositionRef;
use super::rules::Compiled;
use crate::board::{BySide, Cell, Kind, Side};
use crate::mechanisms::castling;
use crate::state::{Board, Extras, Setup, State};
use crate::tables::lines::kind_slots;

impl Board {
    /// Builds a board from a setup that has the game's shape. Marks and rights that make no difference are dropped.
    pub(crate) fn from_setup(game: &Compiled, setup: &Setup) -> Board {
        let mut board = Board::new(&game.grid, game.kind_count(), kind_slots(game.kind_count()));
        let extras = Extras {
            imitated: setup.extras.imitated.filter(|_| game.imitates),
            ..game.mechanisms.kept_extras(&setup.extras)
        };
        board.state = State {
            number: setup.number.max(1),
            clock: setup.clock,
            side: setup.side,
            extras,
            ..State::default()
        };
        board.journal.reserve(setup.board.len());
        for (square, &occupant) in game.grid.squares().zip(&setup.board) {
            let cell = Cell::from(occupant);
            let playable = game.grid.playable().contains(square);
            if cell.is_piece() || (playable && !cell.is_empty()) {
                board.set(
                    &game.grid,
                    square,
                    if cell.is_piece() && playable && setup.unmoved.contains(square) {
                        cell.unmoved()
                    } else {
                        cell
                    },
                );
            }
        }
        for side in Side::BOTH {
            for (kind, &count) in setup.hands[side].iter().enumerate().filter(|&(_, &count)| count > 0) {
                board.change_hand(side, Kind(kind as u8), |_| count);
            }
        }
        for side in Side::BOTH {
            board.drop_idle_marks(game, side);
            let mut plans = Vec::new();
            castling::for_each_plan(
                PositionRef { game, board: &board },
                side,
                |_, _| true,
                |plan| plans.push(plan),
            );
            board.castlings[side] = plans.into();
        }
        setup.passed.iter().for_each(|&right| board.open_right(game, right));
        if let Some(obligation) = &game.mechanisms.obligation {
            obligation.note_setup(game, &mut board, &setup.extras);
        }
        // Where pieces only ever arrive by drops, `vacated` spares superko most of its tests.
        if game.all_types().any(|piece_rules| !piece_rules.terms.is_empty() || piece_rules.push.is_some()) {
            board.vacated = *game.grid.playable();
        }
        board.journal.clear();
        board
    }

    pub(crate) fn setup(&self, chess960: bool) -> Setup {
        let state = &self.state;
        Setup {
            board: self.cells.iter().map(|cell| cell.occupant()).collect(),
            hands: BySide::new(|side| self.hand(side).to_vec()),
            side: state.side,
            unmoved: self.unmoved,
            passed: self.passed().to_vec(),
            clock: state.clock,
            number: state.number,
            extras: state.extras,
            chess960,
        }
    }
}
