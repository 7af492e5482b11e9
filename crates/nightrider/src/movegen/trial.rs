//! Make-and-test on a scratch copy, so that reading a position never changes it.

use std::cell::RefCell;

use super::{Node, budget};
use crate::Move;
use crate::position::Board;

thread_local! {
    /// Boxed, so that taking one out moves a pointer and no more.
    #[allow(clippy::vec_box)]
    static SPARE_BOARDS: RefCell<Vec<Box<Board>>> = const { RefCell::new(Vec::new()) };
}

/// Tries moves in one position. The copy is made only when the first is tried.
pub(crate) struct Trial<'a> {
    pub node: Node<'a>,
    copy: Option<Box<Board>>,
}

impl<'a> Trial<'a> {
    #[inline(always)]
    pub fn new(node: Node<'a>) -> Self {
        Trial { node, copy: None }
    }

    /// Asks a question of the position after `mv`, which has no history but that move.
    #[inline]
    pub fn after<T>(&mut self, mv: Move, ask: impl FnOnce(Node) -> T) -> T {
        let game = self.node.game;
        let board = self.play(mv);
        let answer = ask(Node { game, board });
        board.undo();
        answer
    }

    #[inline(never)]
    fn play(&mut self, mv: Move) -> &mut Board {
        let board = self.copy.get_or_insert_with(|| {
            let mut copy = SPARE_BOARDS.with_borrow_mut(Vec::pop).unwrap_or_default();
            copy.copy_without_history(self.node.board);
            copy
        });
        if self.node.game.metered {
            budget::spend(budget::TRIAL);
        }
        board.play(self.node.game, mv);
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
