//! The truce of royals that face each other, as in janggi: the side to move must part them, or pass and end the game.

use crate::board::{Bits, Move, MoveKind, Side, Square};
use crate::movegen::rules::Compiled;
use crate::movegen::{PositionRef, Trial};
use crate::state::{Board, Extras, Reason};

/// An obligation that a move can put on the opponent. [`Extras::has_obligation`] says whether one is open.
pub(crate) struct Truce;

impl Truce {
    /// Counts the turns in a row that have ended with the royals facing each other.
    pub fn note_move(&self, game: &Compiled, board: &mut Board) {
        let count = board.state.extras.facing.saturating_add(1);
        board.state.extras.facing = if royals_face(PositionRef { game, board }) { count } else { 0 };
    }

    /// Sets the count for a board that has no history, from what its setup says.
    pub fn note_setup(&self, game: &Compiled, board: &mut Board, given: &Extras) {
        let position = PositionRef { game, board };
        // Only the pass that accepts the truce, and so ends the game, can leave a royal in check.
        let least = || 1 + u8::from((game.entry.in_check)(position, !position.board.state.side, false));
        board.state.extras.facing = if royals_face(position) { given.facing.max(least()) } else { 0 };
    }

    /// Whether a move is legal while the obligation is open. A pass is legal even in check.
    pub fn allows<B: Bits>(&self, trial: &mut Trial, mv: Move) -> bool {
        mv.kind() == MoveKind::Pass || trial.is_safe::<B>(mv) && !trial.after(mv, royals_face)
    }

    /// The reason for a standstill, if the side that had to part the royals has passed instead.
    #[inline(always)]
    pub fn standstill(&self, extras: &Extras) -> Option<Reason> {
        (extras.facing >= 2).then_some(Reason::Facing)
    }
}

/// Whether the first royals of the two sides see each other along a file or rank.
fn royals_face(position: PositionRef) -> bool {
    let (grid, royal_kinds) = (&position.game.grid, &position.game.mechanisms.royalty.royal_kinds);
    let first = |side| royal_kinds.iter().find_map(|&kind| position.board.first(side, kind));
    let Some((white, black)) = first(Side::White).zip(first(Side::Black)) else { return false };
    let stride = match grid.offset(white, black) {
        (0, _) => grid.files().into(),
        (_, 0) => 1,
        _ => return false,
    };
    let mut between = (white.min(black).0..white.max(black).0).step_by(stride).skip(1).map(Square);
    between.all(|square| position.board.cell(square).is_empty() && grid.playable().contains(square))
}
