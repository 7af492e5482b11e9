//! What a [`Policy`] knows of a move, and what is assumed of it without one.
//!
//! Policies are stored by these hashes, so a change to one needs a new format of nets.

use super::surroundings::{BARRED, BLACK, BREATH, Breath, EMPTY, Mark, PIECE, Pattern, marks};
use crate::net::Policy;

/// An index into a policy's weights.
pub type Feature = u32;

pub fn feature(family: u64, value: u64) -> Feature {
    let mixed = (value ^ family << 56).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as Feature % Policy::WEIGHTS as Feature
}

/// The pattern that has this mark at each step.
const fn every(mark: Mark) -> Pattern {
    0x1111_1111 * mark as Pattern
}

/// The surroundings of one end of a move.
#[derive(Clone, Copy)]
pub struct Spot {
    pub pattern: Pattern,
    /// The step to the move's other end or, for a drop, to the last move. 8 if that is no neighbour.
    pub pointer: u8,
    pub black_moves: bool,
    pub is_origin: bool,
}

impl Spot {
    /// A number that is not 0, and differs between spots.
    #[inline(always)]
    pub fn key(self) -> u64 {
        u64::from(self.pattern)
            | u64::from(self.pointer + 1) << 32
            | u64::from(self.black_moves) << 36
            | u64::from(self.is_origin) << 37
    }

    /// The pattern, where `BLACK` stands for the enemy.
    #[inline]
    fn seen(self) -> Pattern {
        self.pattern ^ if self.black_moves { (self.pattern & every(PIECE)) >> 1 } else { 0 }
    }

    /// From the general to the particular. Where the game is `symmetric`, all turns of a pattern are one.
    #[inline]
    pub fn features(self, symmetric: bool) -> [Feature; 5] {
        const SIDES: Pattern = 0x0f0f_0f0f;
        let flipped = |pattern: Pattern| {
            let bytes = pattern.swap_bytes();
            ((bytes & SIDES) << 4 | bytes >> 4 & SIDES).rotate_left(4)
        };
        let (seen, pointer) = (self.seen(), Pattern::unbounded_shl(1, 4 * u32::from(self.pointer)));
        let mut codes = [u64::MAX; 5];
        for turn in 0..if symmetric { 8 } else { 1 } {
            let turned =
                |pattern| if turn % 2 == 0 { pattern } else { flipped(pattern) }.rotate_left(turn / 2 * 8);
            let (whole, pointer) = (turned(seen), u64::from(turned(pointer).trailing_zeros()) << 32);
            let colours = u64::from(whole & !(((whole & every(PIECE)) >> 3) * Pattern::from(BREATH)));
            let sides = u64::from(whole & SIDES);
            for (code, turned) in
                codes.iter_mut().zip([sides, colours, sides | pointer, colours | pointer, whole.into()])
            {
                *code = turned.min(*code);
            }
        }
        let role = 16 * u64::from(self.is_origin) + 32 * u64::from(self.black_moves && !symmetric);
        std::array::from_fn(|family| feature(role + family as u64, codes[family]))
    }

    /// Whether a drop here fills an eye of its own side, where groups need liberties.
    #[inline]
    pub fn fills_eye(self) -> bool {
        let seen = marks(self.seen());
        let corners =
            |test: fn(Mark) -> bool| seen.into_iter().skip(1).step_by(2).filter(|&mark| test(mark)).count();
        let is_safe = |mark: Mark| {
            mark == BARRED || mark & !BREATH == PIECE && mark & BREATH < Breath::LoneAtari as Mark
        };
        seen.into_iter().step_by(2).all(is_safe)
            && corners(|mark| mark == PIECE | BLACK) + corners(|mark| mark == BARRED).min(1) < 2
    }

    /// What any player would assume of a drop where groups need liberties, as a logarithm of odds.
    #[inline]
    pub fn instinct(self) -> f32 {
        let (seen, mut liberties, mut captures, mut rescues) = (marks(self.seen()), 0, false, false);
        for mark in seen.into_iter().step_by(2) {
            let is_in_atari = mark >= PIECE && mark & BREATH >= Breath::LoneAtari as Mark;
            match (mark, mark & !BREATH == PIECE) {
                (EMPTY, _) => liberties += 1,
                (_, true) if is_in_atari => rescues = true,
                (_, true) => liberties += 2 - (mark & BREATH),
                _ => captures |= is_in_atari,
            }
        }
        match () {
            _ if captures => 3.0,
            _ if liberties < 2 => -2.0,
            _ if rescues => 3.0,
            _ if self.is_idle_on_edge() => -3.0,
            _ if self.pointer < 8 => 1.2,
            _ => 0.0,
        }
    }

    /// Whether it is on the edge, and touches no group that is short of liberties.
    pub fn is_calm_on_edge(self) -> bool {
        let marks = marks(self.pattern);
        marks.contains(&BARRED)
            && marks.iter().all(|&mark| mark < PIECE || mark & BREATH == Breath::Free as Mark)
    }

    /// Whether it is on the edge, and touches no piece.
    pub fn is_idle_on_edge(self) -> bool {
        self.pattern != 0 && self.pattern & every(PIECE) == 0
    }
}
