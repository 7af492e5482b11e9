//! Make-and-test on a scratch copy, so that reading a position never changes it.

use std::cell::RefCell;

use super::PositionRef;
use crate::board::Move;
use crate::state::{Board, Passed};
use crate::tables::budget;

thread_local! {
    /// Boxed, so that taking one out moves a pointer and no more.
    #[allow(clippy::vec_box)]
    static SPARE_BOARDS: RefCell<Vec<Box<Board>>> = const { RefCell::new(Vec::new()) };
}

/// Tries moves in one position. The copy is made only when the first is tried.
pub(crate) struct Trial<'a> {
    pub position: PositionRef<'a>,
    copy: Option<Box<Board>>,
}

impl<'a> Trial<'a> {
    #[inline(always)]
    pub fn new(position: PositionRef<'a>) -> Self {
        Trial { position, copy: None }
    }

    /// Asks a question of the position after `mv`, which has no history but that move.
    #[inline]
    pub fn after<T>(&mut self, mv: Move, ask: impl FnOnce(PositionRef) -> T) -> T {
        let game = self.position.game;
        let board = self.play(mv);
        let answer = ask(PositionRef { game, board });
        board.undo();
        answer
    }

    /// Asks a question of the same position with other en-passant rights.
    pub fn with_rights<T>(&mut self, rights: &[Passed], ask: impl FnOnce(PositionRef) -> T) -> T {
        let (PositionRef { game, board: original }, board) = (self.position, self.board());
        board.set_passed(rights);
        let answer = ask(PositionRef { game, board });
        board.set_passed(original.passed());
        answer
    }

    #[inline(always)]
    fn board(&mut self) -> &mut Board {
        self.copy.get_or_insert_with(|| {
            let mut copy = SPARE_BOARDS.with_borrow_mut(Vec::pop).unwrap_or_default();
            copy.copy_without_history(self.position.board);
            copy
        })
    }

    #[inline(never)]
    fn play(&mut self, mv: Move) -> &mut Board {
        let (game, board) = (self.position.game, self.board());
        if game.routes.metered {
            budget::spend(budget::TRIAL);
        }
        board.play(game, mv);
        board
    }
}

impl Drop for Trial<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(copy) = self.copy.take() {
            SPARE_BOARDS.with_borrow_mut(|spare| spare.push(copy));
        }
    }
}
