//! The changing part of a position, and the journal that takes changes back.

use std::sync::Arc;

use crate::board::{Bits, Cell, PAIRS};
use crate::compile::Compiled;
use crate::mechanisms::castling::Plan;
use crate::{Kind, KindSet, Move, Passed, Side, Square, SquareSet};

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
    pub passes: u8,
    /// Zero while it is still to be rolled.
    pub die: u8,
    pub moves_made: u8,
    pub facing: u8,
    /// A bit for each of the latest moves, the last one lowest: it is known to have done no more than take a piece to an empty square.
    pub came_quietly: u8,
    pub imitated: Option<Kind>,
    pub met_goal: Option<u8>,
    pub strike: Option<Square>,
    pub scores: [u16; 2],
    pub checks: [u16; 2],
    pub count: Option<(u16, u16)>,
}

/// What a move found.
#[derive(Clone, Copy)]
pub(crate) struct Undo {
    pub state: State,
    pub mv: Move,
    pub journal_len: u32,
    /// For a move that began by going from one square to another, what stood on them. Otherwise both are empty.
    pub mover: Cell,
    pub victim: Cell,
}

/// An old value.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Cell(Square, Cell),
    /// A piece that is out of play, and so in no set.
    Waiting(Square, Cell),
    Hand(u16, u16),
    /// The piece was unmoved.
    Mark(Square),
}

#[derive(Clone, Default)]
pub(crate) struct Board {
    pub state: State,
    pub sides: [SquareSet; 2],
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
    /// By side, the castlings that the setup allowed.
    pub castlings: [Arc<[Plan]>; 2],
    pub history: Vec<Undo>,
    pub(super) journal: Vec<Entry>,
    words: usize,
}

/// Scatters the bits of a number.
pub(crate) const fn mix(number: u64) -> u64 {
    let x = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The hasher for keys that [`mix`] or Zobrist hashing has scattered already.
#[derive(Default)]
pub(crate) struct Prehashed(u64);

impl std::hash::Hasher for Prehashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

static SQUARE_KEYS: [u64; 1024] = {
    let mut keys = [0; 1024];
    let mut square = 0;
    while square < keys.len() {
        keys[square] = mix(square as u64) | 1;
        square += 1;
    }
    keys
};

/// A Zobrist key that needs no table for the types: the folded product of a square's key and a cell's. It is zero
/// for an empty square.
#[inline(always)]
pub(super) fn key(square: Square, cell: Cell) -> u64 {
    let cell_key = u64::from(cell.0).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
    let product = u128::from(SQUARE_KEYS[square.index() % 1024]) * u128::from(cell_key);
    product as u64 ^ (product >> 64) as u64
}

fn hand_key(index: usize, count: u16) -> u64 {
    key(Square((1023 - index % 300) as u16), Cell(u32::from(count) << (16 * (index / 300))))
}

impl Board {
    pub fn new(game: &Compiled) -> Board {
        Board {
            kinds: vec![0; game.kind_slots * game.words],
            cells: vec![Cell::EMPTY; game.grid.area()],
            hands: vec![0; 2 * game.kind_count()],
            words: game.words,
            ..Board::default()
        }
    }

    pub fn copy_without_history(&mut self, other: &Board) {
        self.state = State { rights_from: 0, ..other.state };
        (self.sides, self.walls, self.unmoved, self.vacated) =
            (other.sides, other.walls, other.unmoved, other.vacated);
        self.words = other.words;
        for (ours, theirs) in self.castlings.iter_mut().zip(&other.castlings) {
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

    #[inline(always)]
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    #[inline(always)]
    pub fn side<B: Bits>(&self, side: Side) -> B {
        B::of(&self.sides[side.index()])
    }

    #[inline(always)]
    pub fn occupied<B: Bits>(&self) -> B {
        B::of(&self.sides[0]) | B::of(&self.sides[1]) | B::of(&self.walls)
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
        self.kind_words(kind).iter().zip(self.sides[side.index()].words()).map(|(kind, side)| kind & side)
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
        self.sides[side.index()].words()[..self.words].iter().map(|word| word.count_ones()).sum()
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
    pub(super) fn shift_piece(&mut self, from: Square, to: Square, cell: Cell) {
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
        let side = &mut self.sides[cell.side().index()].0.0;
        for set in
            [&mut self.kinds.as_chunks_mut().0[cell.kind().index()], &mut side.as_chunks_mut::<N>().0[0]]
        {
            *set = std::array::from_fn(|word| set[word] ^ squares[word]);
        }
    }

    /// Takes the marks of a mover and its victim out of their set, or puts them back.
    #[inline(always)]
    pub(super) fn toggle_marks(&mut self, mv: Move, mover: Cell, victim: Cell) {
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
        self.state.hash ^= key(square, old) ^ key(square, old.moved());
        self.cells[square.index()] = old.moved();
        self.unmoved.remove(square);
        self.journal.push(Entry::Mark(square));
    }

    /// The side's unmoved pieces on `files` squares from `first` on, as the bits of a number.
    #[inline]
    pub fn marks_from(&self, side: Side, first: Square, files: u8) -> u32 {
        let word = |index: usize| {
            self.unmoved
                .words()
                .get(index)
                .map_or(0, |marks| u128::from(marks & self.sides[side.index()].words()[index]))
        };
        let index = first.index() / 64;
        ((word(index + 1) << 64 | word(index)) >> (first.index() % 64)) as u32 & ((1 << files) - 1)
    }

    /// Whether the board and hands have had this hash, now or before.
    pub fn has_shown(&self, hash: u64) -> bool {
        self.state.hash == hash || self.history.iter().any(|undo| undo.state.hash == hash)
    }

    /// Adds a piece to its sets, or takes it out of them.
    #[inline(always)]
    pub(super) fn toggle_piece(&mut self, square: Square, cell: Cell) {
        if self.words == 1 {
            return self.toggle_all([u64::only(square)], cell);
        } else if self.words == 2 {
            return self.toggle_all(PAIRS[square.index() % 128], cell);
        }
        self.kinds[cell.kind().index() * self.words + square.index() / 64] ^= 1 << (square.index() % 64);
        self.sides[cell.side().index()].toggle(square);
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
    pub fn set(&mut self, game: &Compiled, square: Square, cell: Cell) {
        let old = self.cell(square);
        self.state.hash ^= key(square, old) ^ key(square, cell);
        if game.grid.playable().contains(square) {
            self.replace(square, cell);
            self.journal.push(Entry::Cell(square, old));
        } else {
            self.cells[square.index()] = cell;
            self.journal.push(Entry::Waiting(square, old));
        }
    }

    #[inline]
    pub fn change_hand(&mut self, side: Side, kind: Kind, change: impl FnOnce(u16) -> u16) {
        let index = side.index() * self.hands.len() / 2 + kind.index();
        let old = self.hands[index];
        self.hands[index] = change(old);
        self.state.hash ^= hand_key(index, old) ^ hand_key(index, self.hands[index]);
        self.journal.push(Entry::Hand(index as u16, old));
    }

    /// Begins a move.
    #[inline(always)]
    pub(super) fn remember(&mut self, mv: Move, mover: Cell, victim: Cell) {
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
                Entry::Cell(square, cell) => _ = self.replace(square, cell),
                Entry::Waiting(square, cell) => self.cells[square.index()] = cell,
                Entry::Mark(square) => {
                    self.cells[square.index()] = self.cell(square).unmoved();
                    self.unmoved.insert(square);
                }
                Entry::Hand(index, count) => self.hands[usize::from(index)] = count,
            }
        }
        self.journal.truncate(journal_len);
    }
}
