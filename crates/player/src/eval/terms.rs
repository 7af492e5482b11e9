//! The parts of the derived score, each of which a tuning or a net gives a scale of its own.

use std::ops::{Index, IndexMut};

use super::phased::Phased;

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident,)*) => {
        /// A term counts for White. One that is the mover's or the waiter's counts only the pieces of the side to
        /// move or of the other. Nets hold a scale for each, so a change to what one measures changes their play.
        #[derive(Clone, Copy)]
        pub enum Term { $($(#[$doc])* $term,)* }

        /// The names of the parts of the derived score.
        pub const TERM_NAMES: [&str; TERMS] = [$(stringify!($term),)*];
    };
}

terms! {
    Officers,
    Pawns,
    Hands,
    Placement,
    WeakPawns,
    ConnectedPawns,
    PassedPawns,
    Shelter,
    Castling,
    Mobility,
    Outposts,
    Guarding,
    Closing,
    Files,
    Alignment,
    Colours,
    Control,
    Territory,
    MoverThreats,
    WaiterThreats,
    MoverHanging,
    WaiterHanging,
    MoverAttack,
    WaiterAttack,
    MoverRace,
    WaiterRace,
    FreePassers,
    /// The guard over the squares that the enemy must cross to a goal.
    Cover,
    Moves,
    Tempo,
    Patterns,
    Stocks,
    Checks,
    Points,
    /// The squares that the royal can go to.
    Flights,
    /// The pieces that others of their side guard.
    Defended,
}

pub const TERMS: usize = 36;
/// The phase of a game that has lost none of its force.
pub const OPENING: i32 = 128;

/// A factor for each term in the middle game, and one in the ending.
pub type Scales = [[f32; 2]; TERMS];

#[derive(Clone, Copy)]
pub struct Terms([Phased; TERMS]);

impl Terms {
    pub const ZERO: Terms = Terms([Phased::ZERO; TERMS]);

    /// The sum of the scaled terms. Its order is fixed, so it is the same on every processor.
    #[inline(always)]
    pub fn sum(&self, scales: &Scales, phase: i32) -> i32 {
        let mut lanes = [[0.0_f32; 2]; 4];
        for (terms, scales) in self.0.as_chunks::<4>().0.iter().zip(scales.as_chunks::<4>().0) {
            for ((lane, term), scale) in lanes.iter_mut().zip(terms).zip(scales) {
                *lane = [lane[0] + term.0 as f32 * scale[0], lane[1] + term.1 as f32 * scale[1]];
            }
        }
        let [middle, end] =
            [0, 1].map(|part| (lanes[0][part] + lanes[2][part]) + (lanes[1][part] + lanes[3][part]));
        ((middle * phase as f32 + end * (OPENING - phase) as f32) / OPENING as f32) as i32
    }

    /// What each of the scales is multiplied by in `sign` times the sum.
    pub fn tapered(&self, phase: i32, sign: i32) -> [[i16; 2]; TERMS] {
        let part = |value: i32, share: i32| (sign * value * share / OPENING).clamp(-30_000, 30_000) as i16;
        self.0.map(|term| [part(term.0, phase), part(term.1, OPENING - phase)])
    }
}

impl Index<Term> for Terms {
    type Output = Phased;

    #[inline(always)]
    fn index(&self, term: Term) -> &Phased {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Terms {
    #[inline(always)]
    fn index_mut(&mut self, term: Term) -> &mut Phased {
        &mut self.0[term as usize]
    }
}
