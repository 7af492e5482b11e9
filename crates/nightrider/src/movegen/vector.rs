//! Eight words that are worked on at once.

use std::ops::{Add, BitAnd, BitOr};

use crate::compile::lanes::LANES;

pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Add<Output = Self>
{
    fn without(self, other: Self) -> Self;
    /// Rotates each word to the left.
    fn rotated(self, by: Self) -> Self;
    /// Likewise for numbers of 128 bits, as their low and high words.
    fn rotated_pairs(pairs: [Self; 2], by: Self) -> [Self; 2];
    /// How many bits each word has.
    fn counts(self) -> Self;
    fn sum(self) -> u64;
    fn union(self) -> u64;
    /// A bit for each word that is not zero.
    fn lanes(self) -> u8;
    fn words(self) -> [u64; LANES];
}

/// Left to the compiler.
#[derive(Clone, Copy)]
pub(crate) struct Portable(pub [u64; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $join:expr) => {
        impl $trait for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Add, add, u64::wrapping_add);

impl Vector for Portable {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn rotated(self, by: Self) -> Self {
        self.zip(by, |word, by| word.rotate_left(by as u32))
    }

    #[inline(always)]
    fn rotated_pairs([mut low, mut high]: [Self; 2], by: Self) -> [Self; 2] {
        for lane in 0..LANES {
            let pair =
                (u128::from(high.0[lane]) << 64 | u128::from(low.0[lane])).rotate_left(by.0[lane] as u32);
            (low.0[lane], high.0[lane]) = (pair as u64, (pair >> 64) as u64);
        }
        [low, high]
    }

    #[inline(always)]
    fn counts(self) -> Self {
        self.zip(self, |word, _| word.count_ones().into())
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0.iter().sum()
    }

    #[inline(always)]
    fn union(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    fn lanes(self) -> u8 {
        self.0.iter().rev().fold(0, |lanes, &word| lanes << 1 | u8::from(word != 0))
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        self.0
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, kernel, u64x8};

    kernel!(
        #[inline(always)]
        fn rotate(avx512: Avx512, words: __m512i, by: __m512i) -> __m512i {
            _mm512_rolv_epi64(words, by)
        }
    );

    kernel!(
        #[inline(always)]
        fn rotate_pairs(avx512: Avx512, low: __m512i, high: __m512i, by: __m512i) -> [__m512i; 2] {
            let (first, second) = (_mm512_shldv_epi64(low, high, by), _mm512_shldv_epi64(high, low, by));
            let swaps = _mm512_test_epi64_mask(by, _mm512_set1_epi64(64));
            [_mm512_mask_blend_epi64(swaps, first, second), _mm512_mask_blend_epi64(swaps, second, first)]
        }
    );

    kernel!(
        #[inline(always)]
        fn union(avx512: Avx512, words: __m512i) -> u64 {
            _mm512_reduce_or_epi64(words) as u64
        }
    );

    kernel!(
        #[inline(always)]
        fn lanes(avx512: Avx512, words: __m512i) -> u8 {
            _mm512_test_epi64_mask(words, words)
        }
    );

    impl super::Vector for u64x8<Avx512> {
        #[inline(always)]
        fn without(self, other: Self) -> Self {
            self & !other
        }

        #[inline(always)]
        fn rotated(self, by: Self) -> Self {
            rotate(self.simd, self.into(), by.into()).simd_into(self.simd)
        }

        #[inline(always)]
        fn rotated_pairs([low, high]: [Self; 2], by: Self) -> [Self; 2] {
            let [low, high] = rotate_pairs(by.simd, low.into(), high.into(), by.into());
            [low.simd_into(by.simd), high.simd_into(by.simd)]
        }

        #[inline(always)]
        fn counts(self) -> Self {
            self.simd.count_ones_u64x8(self)
        }

        #[inline(always)]
        fn sum(self) -> u64 {
            self.simd.reduce_sum_u64x8(self)
        }

        #[inline(always)]
        fn union(self) -> u64 {
            union(self.simd, self.into())
        }

        #[inline(always)]
        fn lanes(self) -> u8 {
            lanes(self.simd, self.into())
        }

        #[inline(always)]
        fn words(self) -> [u64; 8] {
            self.into()
        }
    }
}
