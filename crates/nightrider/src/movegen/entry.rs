//! The generator's entry points, chosen once for a game's board size and the processor.

use fastrand::Rng;

use super::rules::PieceRules;
use super::{Focus, Isa, PositionRef, Wanted, answers};
use crate::board::{Bits, MAX_WORDS, Move, Side, Square, SquareSet, Wide};
use crate::state::Outcome;

#[derive(Clone, Copy)]
pub(crate) struct EntryPoints {
    /// The tables may rely on a quick `gather`.
    pub gathers: bool,
    pub count: fn(PositionRef) -> usize,
    /// Appends the moves.
    pub list: fn(PositionRef, Wanted, Focus, &mut Vec<Move>),
    pub sample: fn(PositionRef, &mut Rng) -> Option<Move>,
    pub goal: fn(PositionRef) -> Option<Outcome>,
    /// Whether a side's royal is attacked or, if the flag is set, a vital piece either.
    pub in_check: fn(PositionRef, Side, bool) -> bool,
    pub attackers: fn(PositionRef, Square, Side) -> SquareSet,
    pub reach: fn(PositionRef, &PieceRules, Square, &SquareSet) -> (SquareSet, SquareSet),
    #[cfg(target_arch = "x86_64")]
    pub(super) avx2: Option<fearless_simd::Avx2>,
    #[cfg(target_arch = "x86_64")]
    pub(super) avx512: Option<fearless_simd::Avx512>,
}

impl EntryPoints {
    pub fn choose(words: usize) -> EntryPoints {
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::{Avx2, Avx512};
            let (level, cap) =
                (fearless_simd::Level::new(), std::env::var("NIGHTRIDER_CPU").unwrap_or_default());
            let avx2 = level.as_avx2().filter(|_| cap != "baseline");
            let avx512 = level.as_avx512().filter(|_| cap != "avx2");
            if avx2.is_some() {
                let entry = match (avx512, words) {
                    (Some(_), 1) => Self::of::<u64, Avx512>(),
                    (Some(_), 2) => Self::of::<u128, Avx512>(),
                    _ => Self::for_width::<Avx2>(words),
                };
                return EntryPoints { avx2, avx512, gathers: super::isa::gathers_quickly(), ..entry };
            }
        }
        Self::for_width::<fearless_simd::Fallback>(words)
    }

    fn for_width<I: Isa>(words: usize) -> EntryPoints {
        match words {
            1 => Self::of::<u64, I>(),
            2 => Self::of::<u128, I>(),
            4 => Self::of::<Wide<4>, I>(),
            _ => Self::of::<Wide<MAX_WORDS>, I>(),
        }
    }

    fn of<B: Bits, I: Isa>() -> EntryPoints {
        EntryPoints {
            gathers: false,
            count: answers::count::<B, I>,
            list: answers::list::<B, I>,
            sample: answers::sample::<B, I>,
            goal: answers::goal::<B, I>,
            in_check: answers::in_check::<B, I>,
            attackers: |position, square, by| position.attackers::<B>(square, by, None, true).widened(),
            reach: answers::reach::<B, I>,
            #[cfg(target_arch = "x86_64")]
            avx2: None,
            #[cfg(target_arch = "x86_64")]
            avx512: None,
        }
    }
}
