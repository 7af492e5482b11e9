//! When two positions are the same one.
//!
//! A position is its pieces with their unmoved marks, the hands, the side to move, its [`Extras`](crate::Extras)
//! and the en-passant rights that change its legal moves. The hash and the search for repetitions both read it here.

use super::Position;
use crate::board::Move;
use crate::mechanisms::passing;
use crate::mechanisms::traits::Traits;
use crate::movegen::rules::Compiled;
use crate::state::{Passed, Rewind, State, mix};

impl Position {
    /// A hash of all that decides which moves are legal, apart from earlier positions and move counters. Two
    /// positions count as a repetition exactly when this covers the same things in both.
    #[inline]
    pub fn hash(&self) -> u64 {
        let hash = state_key(self.rules.game(), &self.board.state);
        if self.board.has_rights() { hash ^ self.rights_key(self.passed()) } else { hash }
    }

    /// The hash of those of `rights` that could be used in this position.
    #[inline(never)]
    fn rights_key(&self, rights: &[Passed]) -> u64 {
        let key = |right: &Passed| mix(1 << 40 | u64::from(right.square.0) << 16 | u64::from(right.victim.0));
        passing::usable_rights(self.view(), rights).iter().map(key).fold(0, |all, key| all ^ key)
    }

    /// How often this position has occurred before.
    #[inline]
    pub fn repetitions(&self) -> u32 {
        self.recurrences().count() as u32
    }

    /// How many moves back each earlier occurrence of this position lies, the nearest first. Finding the next one
    /// takes no longer in a long game than in a short one.
    #[inline]
    pub fn recurrences(&self) -> impl Iterator<Item = usize> {
        let (game, board) = (self.rules.game(), &self.board);
        let (now, plies) = (&board.state, board.history.len());
        let progress_lasts = !game.traits.contains(Traits::UNDOES_PROGRESS) && now.clock < u16::MAX;
        let first = if progress_lasts { plies.saturating_sub(now.clock.into()) } else { 0 };
        let mut end = plies;
        std::iter::from_fn(move || {
            loop {
                end = board.last_like_ply(first, end, || index_key(game, now))?;
                if self.stood_at(end) {
                    return Some(plies - end);
                }
            }
        })
    }

    /// Whether this position is the one before the move at `ply`.
    fn stood_at(&self, ply: usize) -> bool {
        let (game, board, rights) = (self.rules.game(), &self.board, self.board.passed_at(ply));
        // The two have the same pieces, so the earlier rights can be tried on the present board.
        state_key(game, &board.history[ply].state) == state_key(game, &board.state)
            && (rights == self.passed() || self.rights_key(rights) == self.rights_key(self.passed()))
    }

    /// Makes the history quick to search. It is called before each move.
    #[inline(always)]
    pub(super) fn update_index(&mut self) {
        let game = self.rules.game();
        self.board.update_index(|state| index_key(game, state));
    }
}

/// The hash of a position without its en-passant rights.
#[inline(always)]
fn state_key(game: &Compiled, state: &State) -> u64 {
    let hash = state.hash ^ (state.side as u64).wrapping_mul(mix(u64::MAX));
    if !game.traits.contains(Traits::ADDS_STATE) && state.extras.passes == 0 {
        return hash;
    }
    let [tallies, turn] = state.extras.identity(game.moves_in_turn(state.number, state.side));
    hash ^ mix(mix(tallies) ^ turn)
}

/// What the index of a long game files a position under. Superko asks for the pieces alone.
fn index_key(game: &Compiled, state: &State) -> u64 {
    if game.mechanisms.duties.superko { state.hash } else { state_key(game, state) }
}

/// An earlier position of a game, reached by stepping back. It costs its steps, and not the length of the game.
pub(crate) struct Past<'a> {
    rewind: Rewind<'a>,
    position: Position,
}

impl<'a> Past<'a> {
    pub fn new(present: &'a Position) -> Self {
        Past { rewind: Rewind::new(&present.board), position: present.without_history() }
    }

    /// The move that led here, unless it comes before the `first` of the game, counted from 0.
    pub fn last_move_since(&self, first: usize) -> Option<Move> {
        self.rewind.last_move().filter(|_| self.rewind.ply > first)
    }

    /// Steps back over the move that led here, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.rewind.undo(&mut self.position.board)
    }
}

impl std::ops::Deref for Past<'_> {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}
