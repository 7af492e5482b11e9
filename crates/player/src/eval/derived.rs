//! The built-in evaluator: the terms that are derived from the definition, and what a net adds to them.

use std::sync::Arc;

use crate::net::inputs::{LEVELS, Royals};
use nightrider::bits::Bits;
use nightrider::{BySide, Event, Gauge, Move, Position, Side};

use super::board::EvalBoard;
use super::pawns::PawnEntry;
use super::phased::Phased;
use super::room::{self, Room};
use super::terms::{OPENING, Scales, Term, Terms};
use super::tuned::SCALES;
use super::weights::Weights;
use super::{DerivedScore, MAX_SCORE, MoveFacts, Tactics, activity, sign, size};
use crate::net::value::Accumulators;
use crate::net::{Bound, Sample};

const PAWN_ENTRIES: usize = 2048;

const CASTLING_RIGHT: i32 = 14;

#[inline(always)]
fn taper(score: Phased, phase: i32) -> i32 {
    (score.0 * phase + score.1 * (OPENING - phase)) / OPENING
}

/// Brings the gauges among the board's codes up to date, and says where the royals are.
#[inline(always)]
fn read_inputs<B: Bits>(board: &mut EvalBoard<B>, gauges: &[Gauge], position: &Position) -> Royals {
    for (code, gauge) in board.codes[board.weights.area..].iter_mut().zip(gauges) {
        *code = gauge.read(position, Side::White).min(LEVELS);
    }
    BySide([board.royal(Side::White), board.royal(Side::Black)])
}

pub struct Derived<B: Bits> {
    board: EvalBoard<B>,
    pawn_table: Box<[PawnEntry<B>]>,
    scales: Scales,
    gauges: Vec<Gauge>,
    net: Option<Accumulators>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<fearless_simd::Avx2>,
}

impl<B: Bits> Derived<B> {
    pub const BYTES: usize = EvalBoard::<B>::BYTES + PAWN_ENTRIES * size_of::<PawnEntry<B>>();

    pub fn new(weights: Arc<Weights>, net: Option<Accumulators>) -> Self {
        Derived {
            scales: net.as_ref().map_or(SCALES[weights.traits.style as usize], |net| net.net.scales),
            gauges: weights.rules.gauges(),
            net,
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
    fn terms(&mut self, position: &Position, phase: i32) -> Terms {
        let (board, weights, mover) = (&self.board, &*self.board.weights, position.side());
        let (totals, mut terms) = (&board.totals, Terms::ZERO);
        let [officers, pawns, hands] = totals.material;
        (terms[Term::Officers], terms[Term::Pawns], terms[Term::Hands]) = (officers, pawns, hands);
        terms[Term::Placement] = totals.score - officers - pawns - hands;
        terms[Term::Tempo] = Phased::flat(weights.tempo * sign(mover));
        let mut attacks = BySide([[B::EMPTY; 2]; 2]);
        if weights.positional {
            let pawn_entry = &mut self.pawn_table[(totals.pawn_key >> 32) as usize % PAWN_ENTRIES];
            if pawn_entry.key != totals.pawn_key {
                *pawn_entry = PawnEntry::of(board);
            }
            terms[Term::WeakPawns] = pawn_entry.weak;
            terms[Term::ConnectedPawns] = pawn_entry.connected;
            terms[Term::PassedPawns] = pawn_entry.passing;
            terms[Term::Shelter] =
                Phased(pawn_entry.shelter[Side::White] - pawn_entry.shelter[Side::Black], 0);
            attacks = activity::add(board, pawn_entry, mover, &mut terms);
            if weights.castles && phase > OPENING / 2 {
                let rights = |side| position.castlings_left(side) as i32;
                terms[Term::Castling] =
                    Phased(CASTLING_RIGHT * (rights(Side::White) - rights(Side::Black)), 0);
            }
        }
        if !weights.goals.is_empty() {
            weights.goals.add(board, position, &attacks, &mut terms);
        }
        match weights.room {
            Room::Territory => terms[Term::Territory] = Phased::flat(room::territory(board, mover)),
            Room::Frontier => terms[Term::Territory] = Phased::flat(room::frontier(board)),
            Room::Plenty => {}
        }
        if weights.per_move != 0 {
            let spare = position.count_moves().min(24) as i32 - 8;
            terms[Term::Moves] = Phased::flat(weights.per_move * spare * sign(mover));
        }
        terms
    }

    #[inline(always)]
    fn judge(&mut self, position: &Position) -> i32 {
        let (phase, mover) = (self.phase(), position.side());
        let mut value = self.terms(position, phase).sum(&self.scales, phase);
        if let Some(net) = &mut self.net {
            let royals = read_inputs(&mut self.board, &self.gauges, position);
            value += net.score(&self.board.codes, self.board.occupied.count() as usize, royals, mover)
                * sign(mover);
        }
        let weights = &*self.board.weights;
        let positional = value - weights.tempo * sign(mover) - taper(self.board.totals.score, phase);
        if phase < OPENING / 3 && weights.checks {
            value = self.ending(value);
        }
        value = (value * sign(mover)).clamp(-MAX_SCORE, MAX_SCORE);
        // As a draw for want of progress comes nearer, an advantage is worth less.
        let limit = weights.traits.quiet_plies as i32;
        if limit > 0 {
            value -= value * (128 * i32::from(position.clock()).min(limit) / limit) / 256;
        }
        self.board.totals.positional = positional;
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

    fn sample(&mut self, position: &Position, score: i32, bound: Bound) -> Sample {
        let (phase, mover, royals) =
            (self.phase(), position.side(), read_inputs(&mut self.board, &self.gauges, position));
        let terms = self.terms(position, phase).tapered(phase, sign(mover));
        Sample::new(
            (&self.board.codes, self.board.occupied.count() as usize),
            royals,
            mover,
            &terms,
            score,
            bound,
        )
    }

    fn estimate(&self, position: &Position) -> Option<i32> {
        let (weights, totals, phase) = (&*self.board.weights, &self.board.totals, self.phase());
        // A net, goals, endings and a count of quiet moves can each outweigh the material.
        let is_plain = self.net.is_none()
            && weights.traits.exchanges
            && weights.goals.is_empty()
            && position.clock() < 20;
        (is_plain && phase >= OPENING / 8)
            .then(|| (taper(totals.score, phase) + totals.positional) * sign(position.side()) + weights.tempo)
    }
}

impl<B: Bits> Tactics for Derived<B> {
    fn describe(&self, position: &Position, moves: &[Move], facts: &mut Vec<MoveFacts>) {
        let side = position.side();
        let royal = self.board.royal(!side).filter(|_| self.board.weights.checks);
        self.board.describe(position, side, royal, moves, facts);
    }

    fn exchange_gains(&self, side: Side, mv: Move, facts: MoveFacts, threshold: i32) -> bool {
        // Nothing is left to recapture after a blast, but the room that it clears can be worth a piece.
        if self.board.weights.blast.is_some() && facts.captures {
            return i32::from(facts.gain) >= threshold - 200;
        }
        !self.board.weights.traits.exchanges || self.board.exchange_gains(side, mv, facts, threshold)
    }

    fn is_about_to_win(&self, side: Side) -> bool {
        let (board, goals) = (&self.board, &self.board.weights.goals);
        goals.races.is_about_to_win(board, side)
            || board.weights.blast.as_ref().is_some_and(|blast| blast.threatens_royal(board, side))
            || goals
                .prey(board, !side)
                .squares()
                .any(|at| board.cheapest_attacker(side, at, board.occupied).is_some())
    }

    fn is_about_to_promote(&self, side: Side) -> bool {
        let board = &self.board;
        (board.pawns & board.sides[side] & B::of(&board.weights.pawns.promoting[side])).any()
            || board.weights.goals.races.is_about_to_win(board, side)
    }

    fn force(&self, side: Side) -> i32 {
        self.board.totals.force[side]
    }

    fn features(&self) -> [u64; 3] {
        let totals = &self.board.totals;
        [totals.pawn_key, totals.officers[Side::White], totals.officers[Side::Black]]
    }
}
