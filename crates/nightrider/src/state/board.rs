//! The changing part of a position, and the journal that takes changes back.

use std::sync::Arc;

use super::extras::Extras;
use super::hash::{cell_key, hand_key};
use super::history::HistoryIndex;
use super::setup::Passed;
use crate::board::{
    Bits, BySide, Cell, Grid, Kind, KindSet, MAX_EXTENT, Move, PAIRS, Side, Square, SquareSet,
};

/// What a position holds besides its pieces. A move copies it whole.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct State {
    /// Of the board and the hands.
    pub hash: u64,
    pub number: u32,
    /// Where the open en-passant rights begin in the list of all.
    pub rights_from: u32,
    pub clock: u16,
    pub side: Side,
    /// A bit for each of the latest moves, the last one lowest. It is set if the move only took a piece to an empty square.
    pub came_quietly: u8,
    pub extras: Extras,
}

/// What it takes to undo a move.
#[derive(Clone, Copy)]
pub(crate) struct Undo {
    pub state: State,
    pub mv: Move,
    pub journal_len: u32,
    /// For a move that began by going from one square to another, what stood on them. Otherwise both are empty.
    pub mover: Cell,
    pub victim: Cell,
}

/// A value as it was before a move changed it.
#[derive(Clone, Copy)]
pub(crate) enum JournalEntry {
    Cell(Square, Cell),
    /// A piece that is out of play, and so in no set.
    Waiting(Square, Cell),
    Hand(u16, u16),
    /// The piece was unmoved.
    Mark(Square),
}

/// One castling, as far as the squares of its two pieces decide it.
pub(crate) struct CastlingPlan {
    pub mv: Move,
    /// Of the squares on `watched`, those that must have an unmoved piece.
    pub marks: SquareSet,
    pub watched: SquareSet,
    /// The squares that must be empty.
    pub clear: SquareSet,
    /// The squares that the castling piece crosses or lands on.
    pub path: SquareSet,
}

#[derive(Clone, Default)]
pub(crate) struct Board {
    pub state: State,
    pub sides: BySide<SquareSet>,
    pub walls: SquareSet,
    pub unmoved: SquareSet,
    /// Every square that a piece has ever been taken off, and perhaps more.
    pub vacated: SquareSet,
    /// The squares of each type, end to end.
    pub kinds: Vec<u64>,
    pub cells: Vec<Cell>,
    /// White's counts by type, then Black's.
    pub hands: Vec<u16>,
    /// The en-passant rights of every position of the history.
    pub rights: Vec<Passed>,
    /// The castlings that the setup allowed.
    pub castlings: BySide<Arc<[CastlingPlan]>>,
    /// The move that was played last has enclosed a group of its own side. Undoing does not restore this.
    pub was_suicide: bool,
    pub history: Vec<Undo>,
    pub(super) index: HistoryIndex,
    pub journal: Vec<JournalEntry>,
    words: usize,
}

impl Board {
    /// An empty board for `kinds` types. Their sets are padded to `kind_slots`.
    pub fn new(grid: &Grid, kinds: usize, kind_slots: usize) -> Board {
        Board {
            kinds: vec![0; kind_slots * grid.words()],
            cells: vec![Cell::EMPTY; grid.area()],
            hands: vec![0; 2 * kinds],
            words: grid.words(),
            ..Board::default()
        }
    }

    pub fn copy_without_history(&mut self, other: &Board) {
        self.state = State { rights_from: 0, ..other.state };
        (self.sides, self.walls, self.unmoved, self.vacated) =
            (other.sides, other.walls, other.unmoved, other.vacated);
        self.words = other.words;
        for (ours, theirs) in self.castlings.0.iter_mut().zip(other.castlings.iter()) {
            if !Arc::ptr_eq(ours, theirs) {
                *ours = theirs.clone();
            }
        }
        self.kinds.clone_from(&other.kinds);
        self.cells.clone_from(&other.cells);
        self.hands.clone_from(&other.hands);
        self.rights.clear();
        self.rights.extend_from_slice(other.passed());
        self.history.clear();
        self.journal.clear();
    }

    /// A board with the same position and no history.
    pub fn without_history(&self) -> Board {
        let mut copy = Board::default();
        copy.copy_without_history(self);
        copy
    }

    #[inline(always)]
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    #[inline(always)]
    pub fn side<B: Bits>(&self, side: Side) -> B {
        B::of(&self.sides[side])
    }

    #[inline(always)]
    pub fn occupied<B: Bits>(&self) -> B {
        self.side::<B>(Side::White) | self.side(Side::Black) | B::of(&self.walls)
    }

    /// The pieces of a type, of both sides.
    #[inline(always)]
    pub fn of_kind<B: Bits>(&self, kind: Kind) -> B {
        B::load(&self.kinds, kind.index())
    }

    #[inline(always)]
    pub fn of_kinds<B: Bits>(&self, kinds: &KindSet) -> B {
        if kinds.is_empty() {
            B::EMPTY
        } else {
            kinds.iter().fold(B::EMPTY, |all, kind| all | self.of_kind(kind))
        }
    }

    #[inline(always)]
    pub fn of<B: Bits>(&self, side: Side, kind: Kind) -> B {
        self.of_kind::<B>(kind) & self.side(side)
    }

    #[inline(always)]
    pub fn kind_words(&self, kind: Kind) -> &[u64] {
        &self.kinds[kind.index() * self.words..][..self.words]
    }

    #[inline(always)]
    fn words_of(&self, side: Side, kind: Kind) -> impl Iterator<Item = u64> {
        self.kind_words(kind).iter().zip(self.sides[side].words()).map(|(kind, side)| kind & side)
    }

    #[inline]
    pub fn squares_of(&self, side: Side, kind: Kind) -> impl Iterator<Item = Square> {
        let words = self.words_of(side, kind).enumerate();
        words.flat_map(|(index, word)| {
            word.squares().map(move |bit| Square::from_index(64 * index + bit.index()))
        })
    }

    #[inline]
    pub fn first(&self, side: Side, kind: Kind) -> Option<Square> {
        let (index, word) = self.words_of(side, kind).enumerate().find(|&(_, word)| word != 0)?;
        Some(Square::from_index(64 * index + word.lowest().index()))
    }

    #[inline]
    pub fn count(&self, side: Side, kind: Kind) -> u32 {
        self.words_of(side, kind).map(u64::count_ones).sum()
    }

    #[inline]
    pub fn has_kind(&self, kind: Kind) -> bool {
        self.kind_words(kind).iter().any(|&word| word != 0)
    }

    #[inline]
    pub fn headcount(&self, side: Side) -> u32 {
        self.sides[side].words()[..self.words].iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn hand(&self, side: Side) -> &[u16] {
        let kinds = self.hands.len() / 2;
        &self.hands[side.index() * kinds..][..kinds]
    }

    /// The open en-passant rights.
    #[inline(always)]
    pub fn passed(&self) -> &[Passed] {
        &self.rights[self.state.rights_from as usize..]
    }

    #[inline(always)]
    pub fn has_rights(&self) -> bool {
        self.rights.len() > self.state.rights_from as usize
    }

    /// Takes a piece from one square to another in its sets, or back.
    #[inline(always)]
    pub fn shift_piece(&mut self, from: Square, to: Square, cell: Cell) {
        match self.words {
            1 => self.toggle_all([u64::only(from) | u64::only(to)], cell),
            2 => {
                let (from, to) = (PAIRS[from.index() % 128], PAIRS[to.index() % 128]);
                self.toggle_all([from[0] | to[0], from[1] | to[1]], cell);
            }
            _ => {
                self.toggle_piece(from, cell);
                self.toggle_piece(to, cell);
            }
        }
    }

    /// Writes whole sets, since a read that spans two recent writes has to wait for both.
    #[inline(always)]
    fn toggle_all<const N: usize>(&mut self, squares: [u64; N], cell: Cell) {
        let side = &mut self.sides[cell.side()].0.0;
        for set in
            [&mut self.kinds.as_chunks_mut().0[cell.kind().index()], &mut side.as_chunks_mut::<N>().0[0]]
        {
            *set = std::array::from_fn(|word| set[word] ^ squares[word]);
        }
    }

    /// Takes the marks of a mover and its victim out of their set, or puts them back.
    #[inline(always)]
    pub fn toggle_marks(&mut self, mv: Move, mover: Cell, victim: Cell) {
        if Cell(mover.0 | victim.0).is_unmoved() {
            for (square, cell) in [(mv.raw_from(), mover), (mv.raw_to(), victim)] {
                if cell.is_unmoved() {
                    self.unmoved.toggle(square);
                }
            }
        }
    }

    /// Takes away the unmoved mark of the piece on `square`.
    #[inline]
    pub fn unmark(&mut self, square: Square) {
        let old = self.cell(square);
        self.state.hash ^= cell_key(square, old) ^ cell_key(square, old.moved());
        self.cells[square.index()] = old.moved();
        self.unmoved.remove(square);
        self.journal.push(JournalEntry::Mark(square));
    }

    /// The side's unmoved pieces on `files` squares from `first` on, as the bits of a number.
    #[inline]
    pub fn marks_from(&self, side: Side, first: Square, files: u8) -> u32 {
        const { assert!((MAX_EXTENT as u32) < u32::BITS, "a rank has to fit the number") };
        let word = |index: usize| {
            self.unmoved
                .words()
                .get(index)
                .map_or(0, |marks| u128::from(marks & self.sides[side].words()[index]))
        };
        let index = first.index() / 64;
        ((word(index + 1) << 64 | word(index)) >> (first.index() % 64)) as u32 & ((1 << files) - 1)
    }

    /// Adds a piece to its sets, or takes it out of them.
    #[inline(always)]
    pub fn toggle_piece(&mut self, square: Square, cell: Cell) {
        if self.words == 1 {
            return self.toggle_all([u64::only(square)], cell);
        } else if self.words == 2 {
            return self.toggle_all(PAIRS[square.index() % 128], cell);
        }
        self.kinds[cell.kind().index() * self.words + square.index() / 64] ^= 1 << (square.index() % 64);
        self.sides[cell.side()].toggle(square);
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, cell: Cell) {
        if cell.is_piece() {
            self.toggle_piece(square, cell);
            if cell.is_unmoved() {
                self.unmoved.toggle(square);
            }
        } else if !cell.is_empty() {
            self.walls.toggle(square);
        }
    }

    #[inline(always)]
    fn replace(&mut self, square: Square, cell: Cell) -> Cell {
        let old = std::mem::replace(&mut self.cells[square.index()], cell);
        self.toggle(square, old);
        self.toggle(square, cell);
        old
    }

    #[inline]
    pub fn set(&mut self, grid: &Grid, square: Square, cell: Cell) {
        let old = self.cell(square);
        self.state.hash ^= cell_key(square, old) ^ cell_key(square, cell);
        if grid.playable().contains(square) {
            self.replace(square, cell);
            self.journal.push(JournalEntry::Cell(square, old));
        } else {
            self.cells[square.index()] = cell;
            self.journal.push(JournalEntry::Waiting(square, old));
        }
    }

    #[inline]
    pub fn change_hand(&mut self, side: Side, kind: Kind, change: impl FnOnce(u16) -> u16) {
        let index = side.index() * self.hands.len() / 2 + kind.index();
        let old = self.hands[index];
        self.hands[index] = change(old);
        self.state.hash ^= hand_key(index, old) ^ hand_key(index, self.hands[index]);
        self.journal.push(JournalEntry::Hand(index as u16, old));
    }

    /// The squares that the journal shows the move in progress to have put a piece on.
    pub fn filled_by_this_move(&self) -> impl Iterator<Item = Square> {
        let first = self.history.last().map_or(0, |undo| undo.journal_len as usize);
        self.journal[first..].iter().filter_map(|entry| match *entry {
            // A piece that has only gained a mark has not arrived.
            JournalEntry::Cell(square, _) => {
                Some(square).filter(|&at| self.cell(at).is_piece() && !self.cell(at).is_unmoved())
            }
            _ => None,
        })
    }

    /// Begins a move.
    #[inline(always)]
    pub fn remember(&mut self, mv: Move, mover: Cell, victim: Cell) {
        let (state, journal_len) = (&self.state, self.journal.len() as u32);
        // Made after the vector has found room, the record is written once and in place.
        self.history.extend((0..1).map(|_| Undo { state: *state, mv, journal_len, mover, victim }));
        (self.state.rights_from, self.state.came_quietly) =
            (self.rights.len() as u32, self.state.came_quietly << 1);
    }

    #[inline(always)]
    pub fn undo(&mut self) -> Option<Move> {
        let &Undo { ref state, mv, journal_len, mover, victim } = self.history.last()?;
        self.rights.truncate(self.state.rights_from as usize);
        self.state = *state;
        self.history.pop();
        if self.journal.len() > journal_len as usize {
            self.roll_back(journal_len as usize);
        }
        if !mover.is_empty() {
            let (from, to) = (mv.raw_from(), mv.raw_to());
            self.shift_piece(from, to, mover);
            if !victim.is_empty() {
                self.toggle_piece(to, victim);
            }
            self.toggle_marks(mv, mover, victim);
            (self.cells[from.index()], self.cells[to.index()]) = (mover, victim);
        }

        Some(mv)
    }

    #[inline(never)]
    fn roll_back(&mut self, journal_len: usize) {
        for index in (journal_len..self.journal.len()).rev() {
            match self.journal[index] {
                JournalEntry::Cell(square, cell) => _ = self.replace(square, cell),
                JournalEntry::Waiting(square, cell) => self.cells[square.index()] = cell,
                JournalEntry::Mark(square) => {
                    self.cells[square.index()] = self.cell(square).unmoved();
                    self.unmoved.insert(square);
                }
                JournalEntry::Hand(index, count) => self.hands[usize::from(index)] = count,
            }
        }
        self.journal.truncate(journal_len);
    }
}
