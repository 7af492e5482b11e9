//! The evaluator whose every weight is derived from the definition.

use std::sync::Arc;

use nightrider::bits::Bits;
use nightrider::{Event, Move, Position, Side};

use super::board::EvalBoard;
use super::pawns::PawnEntry;
use super::phased::Phased;
use super::weights::Weights;
use super::{DerivedScore, MAX_SCORE, MoveFacts, Tactics, activity, sign, size};

const PAWN_ENTRIES: usize = 2048;
/// The phase of a game that has lost none of its force.
const OPENING: i32 = 128;
const CASTLING_RIGHT: i32 = 14;

#[inline(always)]
fn taper(score: Phased, phase: i32) -> i32 {
    (score.0 * phase + score.1 * (OPENING - phase)) / OPENING
}

pub struct Derived<B: Bits> {
    board: EvalBoard<B>,
    pawn_table: Box<[PawnEntry<B>]>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<fearless_simd::Avx2>,
}

impl<B: Bits> Derived<B> {
    pub const BYTES: usize = EvalBoard::<B>::BYTES + PAWN_ENTRIES * size_of::<PawnEntry<B>>();

    pub fn new(weights: Arc<Weights>) -> Self {
        Derived {
            board: EvalBoard::new(weights),
            pawn_table: vec![PawnEntry::NONE; PAWN_ENTRIES].into(),
            #[cfg(target_arch = "x86_64")]
            avx2: fearless_simd::Level::new().as_avx2(),
        }
    }

    /// How much of the game is left, from 0 in a bare ending to [`OPENING`].
    #[inline(always)]
    fn phase(&self) -> i32 {
        let (weights, force) = (&*self.board.weights, self.board.totals.force);
        if weights.traits.recycles || weights.full_force == 0 {
            return OPENING;
        }
        // The last tenth of the force is a plain ending, and the first tenth to go changes nothing.
        ((force[Side::White] + force[Side::Black]) * 160 / weights.full_force - 16).clamp(0, OPENING)
    }

    #[inline(always)]
    fn judge(&mut self, position: &Position) -> i32 {
        let (board, weights) = (&self.board, &*self.board.weights);
        let totals = &board.totals;
        let (phase, mut score) = (self.phase(), totals.score);
        if weights.positional {
            let pawn_entry = &mut self.pawn_table[(totals.pawn_key >> 32) as usize % PAWN_ENTRIES];
            if pawn_entry.key != totals.pawn_key {
                *pawn_entry = PawnEntry::of(board);
            }
            score += pawn_entry.score + activity::score(board, pawn_entry);
            if weights.castles && phase > OPENING / 2 {
                let rights = |side| position.castlings_left(side) as i32;
                score += Phased(CASTLING_RIGHT, 0) * (rights(Side::White) - rights(Side::Black));
            }
        }
        let mut value = taper(score, phase);
        if phase < OPENING / 3 && weights.checks {
            value = self.ending(value);
        }
        value = (value + weights.goals.score(board, position)) * sign(position.side());
        if weights.per_move != 0 {
            value += weights.per_move * (position.count_moves().min(24) as i32 - 8);
        }
        value = (value + weights.tempo).clamp(-MAX_SCORE, MAX_SCORE);
        // As a draw for want of progress comes nearer, an advantage is worth less.
        let limit = weights.traits.quiet_plies as i32;
        if limit > 0 {
            value -= value * (128 * i32::from(position.clock()).min(limit) / limit) / 256;
        }
        self.board.totals.positional = score - totals.score;
        value
    }

    /// Shrinks a lead that is too small to mate with, and shows a large one the way to mate.
    #[inline(always)]
    fn ending(&self, value: i32) -> i32 {
        let (board, weights) = (&self.board, &*self.board.weights);
        let strong = if value > 0 { Side::White } else { Side::Black };
        let (force, resistance) = (board.totals.force[strong], board.totals.force[!strong]);
        let pawns = size(board.pawns & board.sides[strong]);
        let Some(hunted) = board.royal(!strong) else { return value };
        if weights.mate_only && force - resistance < 400 && board.totals.held[strong] == 0 {
            let sixteenths = match pawns {
                0 if force < 400 => 0,
                0 => 3,
                _ if self.bound_to_opposite_colours() => (5 + pawns).min(16),
                _ => (10 + 2 * pawns).min(16),
            };
            return value * sixteenths / 16;
        }
        if force - resistance < 300 || resistance > 600 || weights.profiles[board.piece_on(hunted)].confined {
            return value;
        }
        let hunters = board.sides[strong] & !board.pawns & !board.ranging;
        let gap = hunters.squares().map(|square| weights.distance(square, hunted)).sum::<i32>()
            / size(hunters).max(1);
        value + sign(strong) * (weights.remoteness[hunted.index()] + 10 * (8 - gap).max(0))
    }

    /// Whether each side's only officer is colourbound, and the two can never meet.
    fn bound_to_opposite_colours(&self) -> bool {
        let (board, weights) = (&self.board, &*self.board.weights);
        let officers = (board.sides[Side::White] | board.sides[Side::Black]) & !board.pawns & !board.royals;
        let bound = |square| weights.profiles[board.piece_on(square)].colourbound;
        [
            officers & board.sides[Side::White],
            officers & board.sides[Side::Black],
            officers & B::of(&weights.dark),
        ]
        .iter()
        .all(|set| set.count() == 1)
            && officers.squares().all(bound)
    }
}

impl<B: Bits + Send> DerivedScore for Derived<B> {
    fn reset(&mut self, position: &Position) {
        self.board.reset(position);
    }

    fn apply(&mut self, events: &[Event]) {
        self.board.apply(events);
    }

    fn revert(&mut self) {
        self.board.revert();
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.judge(position),
            );
        }
        self.judge(position)
    }

    fn estimate(&self, position: &Position) -> Option<i32> {
        let (weights, totals, phase) = (&*self.board.weights, &self.board.totals, self.phase());
        // Goals, endings and a count of quiet moves can each outweigh the material.
        let is_plain = weights.traits.exchanges && weights.goals.is_empty() && position.clock() < 20;
        (is_plain && phase >= OPENING / 8)
            .then(|| taper(totals.score + totals.positional, phase) * sign(position.side()) + weights.tempo)
    }
}

impl<B: Bits> Tactics for Derived<B> {
    fn describe(&self, position: &Position, moves: &[Move], facts: &mut Vec<MoveFacts>) {
        let side = position.side();
        let royal = self.board.royal(!side).filter(|_| self.board.weights.checks);
        self.board.describe(position, side, royal, moves, facts);
    }

    fn exchange_gains(&self, side: Side, mv: Move, facts: MoveFacts, threshold: i32) -> bool {
        !self.board.weights.traits.exchanges || self.board.exchange_gains(side, mv, facts, threshold)
    }

    fn has_foothold(&self, side: Side) -> bool {
        self.board.weights.goals.has_foothold(&self.board, side)
    }

    fn is_about_to_promote(&self, side: Side) -> bool {
        let board = &self.board;
        (board.pawns & board.sides[side] & B::of(&board.weights.pawns.promoting[side])).any()
    }

    fn force(&self, side: Side) -> i32 {
        self.board.totals.force[side]
    }

    fn features(&self) -> [u64; 3] {
        let totals = &self.board.totals;
        [totals.pawn_key, totals.officers[Side::White], totals.officers[Side::Black]]
    }
}
