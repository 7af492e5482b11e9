//! Looking back over a game, at a cost that does not grow with its length.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::board::{Board, State, Undo};
use super::hash::Prehashed;
use super::setup::Passed;
use crate::board::Move;

/// A game is scanned ply by ply until it is this long, which spares most games an index.
const FIRST_INDEX_AT: usize = 512;
/// From then on, between this many and twice this many of the latest plies are left out of the index, so that a
/// search can play and undo them freely.
const RECENT: usize = 64;

/// The older plies of a game, by a key of their positions.
///
/// Undoing leaves the index alone. So it can hold plies that the history no longer has, until the next move.
#[derive(Clone, Default)]
pub(super) struct HistoryIndex {
    /// For each ply, its key and the last earlier ply with that key.
    links: Vec<(u64, Option<u32>)>,
    latest: HashMap<u64, u32, BuildHasherDefault<Prehashed>>,
    /// The plies at which a turn was skipped.
    skips: Vec<usize>,
}

impl Board {
    /// Brings the index in step with the history. It must be called before each move that is not taken back at once.
    #[inline(always)]
    pub fn update_index(&mut self, key: impl Fn(&State) -> u64) {
        let indexed = self.index.links.len();
        if self.history.len().wrapping_sub(indexed) >= if indexed == 0 { FIRST_INDEX_AT } else { 2 * RECENT }
        {
            self.rebuild_index(&key);
        }
    }

    #[cold]
    #[inline(never)]
    fn rebuild_index(&mut self, key: &dyn Fn(&State) -> u64) {
        let (index, wanted) = (&mut self.index, self.history.len().saturating_sub(RECENT));
        for (key, earlier) in index.links.drain(wanted.min(index.links.len())..).rev() {
            match earlier {
                Some(ply) => index.latest.insert(key, ply),
                None => index.latest.remove(&key),
            };
        }
        index.skips.truncate(index.skips.partition_point(|&ply| ply < wanted));
        for (ply, undo) in self.history[..wanted].iter().enumerate().skip(index.links.len()) {
            let key = key(&undo.state);
            index.links.push((key, index.latest.insert(key, ply as u32)));
            index.skips.extend((undo.mv == Move::SKIP).then_some(ply));
        }
    }

    /// How many plies of the history the index covers.
    #[inline(always)]
    fn indexed(&self) -> usize {
        self.index.links.len().min(self.history.len())
    }

    /// The plies in the index that have this key, the latest first.
    fn indexed_plies(&self, key: u64) -> impl Iterator<Item = usize> {
        let plies = std::iter::successors(self.index.latest.get(&key).copied(), |&ply| {
            self.index.links[ply as usize].1
        });
        plies.map(|ply| ply as usize).filter(|&ply| ply < self.history.len())
    }

    /// Whether the board and hands have had this hash, now or before. That hash must be the index's key.
    pub fn has_shown(&self, hash: u64) -> bool {
        self.state.hash == hash
            || self.history[self.indexed()..].iter().any(|undo| undo.state.hash == hash)
            || self.indexed_plies(hash).next().is_some()
    }

    /// The last ply before `end` that had the present board and hands, looking no further back than `first` or the
    /// last skipped turn. Among the indexed plies it must also have had the same `key`.
    #[inline]
    pub fn last_like_ply(&self, first: usize, end: usize, key: impl FnOnce() -> u64) -> Option<usize> {
        let recent = self.indexed().max(first).min(end);
        let stop = |undo: &Undo| undo.state.hash == self.state.hash || undo.mv == Move::SKIP;
        match self.history[recent..end].iter().rposition(stop) {
            Some(offset) => Some(recent + offset).filter(|&ply| self.history[ply].mv != Move::SKIP),
            None if recent > first => self.last_indexed_ply(end, key()),
            None => None,
        }
    }

    #[cold]
    fn last_indexed_ply(&self, end: usize, key: u64) -> Option<usize> {
        let ply = match self.index.links.get(end).filter(|_| end < self.indexed()) {
            Some(&(_, earlier)) => earlier? as usize,
            None => self.indexed_plies(key).next()?,
        };
        let skipped = self.index.skips.iter().rfind(|&&skip| skip < self.history.len());
        skipped.is_none_or(|&skip| ply > skip).then_some(ply)
    }

    /// The en-passant rights that were open at an earlier ply.
    pub fn passed_at(&self, ply: usize) -> &[Passed] {
        let next = self.history.get(ply + 1).map_or(&self.state, |undo| &undo.state);
        &self.rights[self.history[ply].state.rights_from as usize..next.rights_from as usize]
    }

    /// Makes these the only open en-passant rights of a board that has no history.
    pub fn set_passed(&mut self, rights: &[Passed]) {
        self.state.rights_from = 0;
        self.rights.clear();
        self.rights.extend_from_slice(rights);
    }
}

/// Steps back through a game. The earlier positions appear on a board without history, so that the cost is that of
/// the steps alone.
pub(crate) struct Rewind<'a> {
    game: &'a Board,
    /// How many moves lead to the position that has been reached.
    pub ply: usize,
}

impl<'a> Rewind<'a> {
    pub fn new(game: &'a Board) -> Self {
        Rewind { game, ply: game.history.len() }
    }

    /// The move that leads to the position that has been reached.
    pub fn last_move(&self) -> Option<Move> {
        Some(self.game.history[self.ply.checked_sub(1)?].mv)
    }

    /// Takes that move back on `board`, which holds that position.
    pub fn undo(&mut self, board: &mut Board) -> Option<Move> {
        let (game, later) = (self.game, self.ply);
        self.ply = later.checked_sub(1)?;
        let undo = game.history[self.ply];
        let journal_end =
            game.history.get(later).map_or(game.journal.len(), |next| next.journal_len as usize);
        board.journal.extend_from_slice(&game.journal[undo.journal_len as usize..journal_end]);
        board.history.push(Undo { journal_len: 0, ..undo });
        let mv = board.undo();
        board.set_passed(game.passed_at(self.ply));
        mv
    }
}
