//! What sweeps need of a vector of eight words, beyond the library's operators.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// Rotates by two shifts, as every instruction set can.
#[inline(always)]
pub(super) fn rotate<S: Simd>(words: u64x8<S>, by: u64x8<S>) -> u64x8<S> {
    funnel(words, words, by)
}

#[inline(always)]
pub(super) fn rotate_pairs<S: Simd>([low, high]: [u64x8<S>; 2], by: u64x8<S>) -> [u64x8<S>; 2] {
    let (first, second) = (funnel(low, high, by), funnel(high, low, by));
    let stays = (by & 64).simd_eq(0);
    [stays.select(first, second), stays.select(second, first)]
}

/// Shifts `words` to the left, and fills them from the top of `below`.
#[inline(always)]
fn funnel<S: Simd>(words: u64x8<S>, below: u64x8<S>, by: u64x8<S>) -> u64x8<S> {
    (words << (by & 63)) | (below >> 1 >> (!by & 63))
}

#[inline(always)]
pub(super) fn union<S: Simd>(words: u64x8<S>) -> u64 {
    let (low, high) = words.simd.split_u64x8(words);
    let (low, high) = words.simd.split_u64x4(low | high);
    let [low, high]: [u64; 2] = (low | high).into();
    low | high
}

/// A bit for each word that is not zero.
#[inline(always)]
pub(super) fn lanes<S: Simd>(words: u64x8<S>) -> u8 {
    !words.simd_eq(0).to_bitmask() as u8
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx512 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, kernel, u64x8};

    kernel!(
        #[inline(always)]
        pub fn rotate(avx512: Avx512, words: u64x8<Avx512>, by: u64x8<Avx512>) -> u64x8<Avx512> {
            _mm512_rolv_epi64(words.into(), by.into()).simd_into(avx512)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn rotate_pairs(
            avx512: Avx512,
            pairs: [u64x8<Avx512>; 2],
            by: u64x8<Avx512>,
        ) -> [u64x8<Avx512>; 2] {
            let (low, high, by) = (pairs[0].into(), pairs[1].into(), by.into());
            let (first, second) = (_mm512_shldv_epi64(low, high, by), _mm512_shldv_epi64(high, low, by));
            let swaps = _mm512_test_epi64_mask(by, _mm512_set1_epi64(64));
            [
                _mm512_mask_blend_epi64(swaps, first, second).simd_into(avx512),
                _mm512_mask_blend_epi64(swaps, second, first).simd_into(avx512),
            ]
        }
    );
}
