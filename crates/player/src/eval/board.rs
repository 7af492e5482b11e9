//! The evaluation's own picture of the board, kept up to date from the events of moves.

use std::cell::Cell;
use std::sync::Arc;

use nightrider::bits::{Bits, MAX_WORDS};
use nightrider::{BySide, Event, Occupant, Origin, Piece, Position, Side, Square};

use super::index;
use super::phased::Phased;
use super::weights::Weights;
use crate::net::inputs::{FIRST_PIECE, WALL, slots};

const MEMO_BITS: u32 = 13;
/// An odd number with well-mixed bits, for hashing by multiplication.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The sums that are restored, not recomputed, when a move is taken back.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Material and placement, for White.
    pub score: Phased,
    /// The part of that which is the material of officers, of pawns and of hands.
    pub material: [Phased; 3],
    /// The rest of the score, as it was when this line of play was last evaluated.
    pub positional: i32,
    /// The worth of the pieces other than pawns and royals, hands included.
    pub force: BySide<i32>,
    /// A hash of the pawns and royals.
    pub pawn_key: u64,
    /// A hash of the other pieces.
    pub officers: BySide<u64>,
    /// The number of pieces in hand.
    pub held: BySide<i32>,
}

#[derive(Clone, Copy)]
enum Edit {
    Put(Square),
    Lifted(Square, Piece),
    Hand(u16, i16),
    Wall(Square),
}

/// Where a piece attacks, and where it attacks or can move.
#[derive(Clone, Copy)]
pub struct PieceAttacks<B: Bits> {
    pub attacks: B,
    pub targets: B,
}

pub struct EvalBoard<B: Bits> {
    pub weights: Arc<Weights>,
    pub cells: Vec<Option<Piece>>,
    /// The same as a net reads them, with walls, and with room for the gauges.
    pub codes: Vec<u16>,
    /// The squares of each piece, by [`index`].
    pub pieces: Vec<B>,
    /// The count of each piece in hand, by [`index`].
    pub hands: Vec<i16>,
    pub sides: BySide<B>,
    pub occupied: B,
    pub pawns: B,
    pub royals: B,
    /// The pieces whose attacks depend on others.
    pub ranging: B,
    pub totals: Totals,
    edits: Vec<Edit>,
    frames: Vec<(Totals, usize)>,
    /// Answers of the rules, by piece, square and the pieces that could be in the way.
    memo: Box<[Cell<MemoEntry<B>>]>,
}

/// A question's key, and the rules' answer to it.
type MemoEntry<B> = (u64, PieceAttacks<B>);

impl<B: Bits> EvalBoard<B> {
    /// The size of the memo, beside which the rest is small.
    pub const BYTES: usize = size_of::<MemoEntry<B>>() << MEMO_BITS;

    pub fn new(weights: Arc<Weights>) -> Self {
        let nothing = PieceAttacks { attacks: B::EMPTY, targets: B::EMPTY };
        EvalBoard {
            cells: vec![None; weights.area],
            codes: vec![0; slots(&weights.rules)],
            pieces: vec![B::EMPTY; weights.profiles.len()],
            hands: vec![0; weights.profiles.len()],
            sides: BySide([B::EMPTY; 2]),
            occupied: B::EMPTY,
            pawns: B::EMPTY,
            royals: B::EMPTY,
            ranging: B::EMPTY,
            totals: Totals::default(),
            edits: Vec::new(),
            frames: Vec::new(),
            memo: vec![Cell::new((0, nothing)); 1 << MEMO_BITS].into(),
            weights,
        }
    }

    pub fn reset(&mut self, position: &Position) {
        self.undo_to(Totals::default(), 0);
        self.frames.clear();
        let rules = position.rules();
        for square in rules.grid().squares() {
            match position.occupant(square) {
                Occupant::Piece(piece) => self.put(piece, square),
                Occupant::Wall => self.toggle_wall(square),
                Occupant::Empty => {}
            }
        }
        let unlimited = rules.facts().unlimited;
        for kind in rules.kinds().filter(|&kind| !unlimited.contains(kind)) {
            for side in Side::BOTH {
                self.add_to_hand(Piece::new(side, kind), position.in_hand(side, kind).min(9999) as i16);
            }
        }
    }

    #[inline]
    pub fn apply(&mut self, events: &[Event]) {
        self.frames.push((self.totals, self.edits.len()));
        let mut lifted = 0;
        for (i, &event) in events.iter().enumerate() {
            match event {
                Event::Moved { piece, to, .. } | Event::Pushed { piece, to, .. } => {
                    // Pieces that move together are all lifted before the first is put down.
                    lifted = lifted.max(i);
                    while let Some(Event::Moved { from, .. } | Event::Pushed { from, .. }) =
                        events.get(lifted)
                    {
                        self.lift(*from);
                        lifted += 1;
                    }
                    self.put(piece, to);
                }
                Event::Captured { at, .. } => self.lift(at),
                Event::Transformed { at, after, .. } => {
                    self.lift(at);
                    self.put(after, at);
                }
                Event::Dropped { piece, at } => self.put(piece, at),
                Event::HandGained { side, kind } => self.add_to_hand(Piece::new(side, kind), 1),
                Event::HandLost { side, kind } => self.add_to_hand(Piece::new(side, kind), -1),
                Event::WallPlaced { at } | Event::WallRemoved { at } => self.toggle_wall(at),
                Event::Scored { .. } | Event::Rolled { .. } => {}
                _ => unreachable!("the evaluation follows every event of its own release"),
            }
        }
    }

    #[inline]
    pub fn revert(&mut self) {
        if let Some((totals, edits)) = self.frames.pop() {
            self.undo_to(totals, edits);
        }
    }

    #[inline(always)]
    fn undo_to(&mut self, totals: Totals, edits: usize) {
        self.totals = totals;
        while self.edits.len() > edits {
            match self.edits.pop() {
                Some(Edit::Put(square)) => {
                    if let Some(piece) = self.cells[square.index()].take() {
                        self.toggle(piece, square);
                    }
                }
                Some(Edit::Lifted(square, piece)) => {
                    self.cells[square.index()] = Some(piece);
                    self.toggle(piece, square);
                }
                Some(Edit::Hand(piece, count)) => self.hands[usize::from(piece)] -= count,
                Some(Edit::Wall(square)) => self.flip_wall(square),
                None => {}
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let profile = &self.weights.profiles[index(piece)];
        let only = B::only(square);
        self.pieces[index(piece)] ^= only;
        self.codes[square.index()] ^= FIRST_PIECE + index(piece) as u16;
        self.sides[piece.side()] ^= only;
        self.occupied ^= only;
        self.pawns ^= only.when(profile.pawn);
        self.royals ^= only.when(profile.royal);
        self.ranging ^= only.when(!profile.fixed);
    }

    #[inline(always)]
    fn count(&mut self, piece: Piece, square: Square, sign: i32) {
        let (profile, at) = (&self.weights.profiles[index(piece)], self.weights.at(index(piece), square));
        self.totals.score += self.weights.squares[at] * sign;
        self.totals.material[usize::from(profile.pawn)] += profile.material * sign;
        self.totals.force[piece.side()] += profile.force * sign;
        let key = mix(at as u64 + 1, MIXER);
        let in_pawn_key = u64::from(profile.pawn | profile.royal).wrapping_neg();
        self.totals.pawn_key ^= key & in_pawn_key;
        self.totals.officers[piece.side()] ^= key & !in_pawn_key;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        debug_assert!(self.cells[square.index()].is_none(), "{piece:?} lands on an occupied square");
        self.cells[square.index()] = Some(piece);
        self.count(piece, square, 1);
        self.edits.push(Edit::Put(square));
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) {
        if let Some(piece) = self.cells[square.index()].take() {
            self.count(piece, square, -1);
            self.edits.push(Edit::Lifted(square, piece));
        }
    }

    fn flip_wall(&mut self, square: Square) {
        self.occupied ^= B::only(square);
        self.codes[square.index()] ^= WALL;
    }

    fn toggle_wall(&mut self, square: Square) {
        self.flip_wall(square);
        self.edits.push(Edit::Wall(square));
    }

    fn add_to_hand(&mut self, piece: Piece, count: i16) {
        let profile = &self.weights.profiles[index(piece)];
        self.hands[index(piece)] += count;
        self.totals.score += profile.in_hand * count.into();
        self.totals.material[2] += profile.in_hand * count.into();
        self.totals.force[piece.side()] += profile.force * i32::from(count);
        self.totals.held[piece.side()] += i32::from(count);
        self.edits.push(Edit::Hand(index(piece) as u16, count));
    }

    #[inline(always)]
    pub fn union(&self, pieces: &[usize]) -> B {
        pieces.iter().fold(B::EMPTY, |all, &piece| all | self.pieces[piece])
    }

    /// The [`index`] of the piece on a square that has one.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> usize {
        self.cells[square.index()].map_or(0, index)
    }

    /// The square of the side's royal, if it has just one.
    #[inline(always)]
    pub fn royal(&self, side: Side) -> Option<Square> {
        let royals = self.royals & self.sides[side];
        if royals.any() && !royals.several() { Some(royals.lowest()) } else { None }
    }

    /// What a side gains by taking the piece.
    #[inline(always)]
    pub fn victim_value(&self, piece: Piece) -> i32 {
        let worth = |kind| self.weights.profiles[index(Piece::new(piece.side(), kind))].worth;
        match piece.origin() {
            _ if !self.weights.traits.recycles => worth(piece.kind()),
            Origin::Own => 2 * worth(piece.kind()),
            Origin::Flipped(former) | Origin::Promoted(former) => worth(piece.kind()) + worth(former),
        }
    }

    /// The reach of a piece that is not `fixed`.
    #[inline(always)]
    pub fn reach(&self, piece: usize, square: Square, occupied: B) -> PieceAttacks<B> {
        let at = self.weights.at(piece, square);
        let blockers = occupied & self.weights.influence.get(at);
        let mut words = [0; MAX_WORDS];
        blockers.store(&mut words, 0);
        let key = words[..B::WORDS]
            .iter()
            .fold((at as u64 + 1).wrapping_mul(MIXER), |key, &word| mix(key ^ word, MIXER));
        let slot = &self.memo[(key >> (64 - MEMO_BITS)) as usize];
        let (found, reach) = slot.get();
        if found == key {
            return reach;
        }
        let reach = self.ask_rules(piece, square, blockers);
        slot.set((key, reach));
        reach
    }

    #[inline(never)]
    fn ask_rules(&self, piece: usize, square: Square, blockers: B) -> PieceAttacks<B> {
        let piece = self.weights.profiles[piece].piece;
        let (quiet, attacks) = self.weights.rules.rough_reach(piece, square, &blockers.widened());
        PieceAttacks { attacks: B::of(&attacks), targets: B::of(&quiet) | B::of(&attacks) }
    }

    /// Whether the piece would attack `target` from `square`.
    #[inline(always)]
    pub fn hits(&self, piece: usize, square: Square, target: Square, occupied: B) -> bool {
        self.weights.sources.get::<B>(self.weights.at(piece, target)).has(square)
            && (self.weights.profiles[piece].fixed || self.reach(piece, square, occupied).attacks.has(target))
    }
}

/// Folds the halves of a full product together.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(MIXER)
}
