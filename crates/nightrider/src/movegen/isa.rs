//! The instruction sets that the hot code is compiled for.

use fearless_simd::{Fallback, Simd, u64x8};

use super::vector;

/// Only what is inlined into the closure of `vectorize` gets the instruction set's features.
pub(crate) trait Isa: Simd {
    /// Whether many users have no better, so that it is worth every specialised copy of the code.
    const BEST: bool;
    /// Whether sweeps are quick enough to count moves and to map attacks.
    const SWEEPS: bool = false;

    fn of(entry: &super::EntryPoints) -> Self;

    /// The bits of `value` under `mask`, packed together, if that is a single instruction.
    fn gather(self, value: u64, mask: u64) -> Option<u64>;

    /// Rotates each word to the left.
    #[inline(always)]
    fn rotate(self, words: u64x8<Self>, by: u64x8<Self>) -> u64x8<Self> {
        vector::rotate(words, by)
    }

    /// Rotates numbers of 128 bits, which are given as their low and high words.
    #[inline(always)]
    fn rotate_pairs(self, pairs: [u64x8<Self>; 2], by: u64x8<Self>) -> [u64x8<Self>; 2] {
        vector::rotate_pairs(pairs, by)
    }
}

/// Runs a block with the features of the instruction set `I`.
macro_rules! tuned {
    ($isa:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $isa,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use tuned;

impl Isa for Fallback {
    const BEST: bool = !cfg!(target_arch = "x86_64");

    #[inline(always)]
    fn of(_: &super::EntryPoints) -> Self {
        Fallback::new()
    }

    #[inline(always)]
    fn gather(self, _: u64, _: u64) -> Option<u64> {
        None
    }
}

/// AVX2, with POPCNT, LZCNT and BMI.
#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Avx2 {
    const BEST: bool = true;
    const SWEEPS: bool = true;

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx2.expect("these entry points are chosen only where the processor has AVX2")
    }

    #[inline(always)]
    fn gather(self, value: u64, mask: u64) -> Option<u64> {
        Some(pext(self, value, mask))
    }
}

/// AVX-512 as Ice Lake and Zen 4 have it.
#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Avx512 {
    const BEST: bool = true;
    const SWEEPS: bool = true;

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx512.expect("these entry points are chosen only where the processor has AVX-512")
    }

    #[inline(always)]
    fn rotate(self, words: u64x8<Self>, by: u64x8<Self>) -> u64x8<Self> {
        vector::avx512::rotate(self, words, by)
    }

    #[inline(always)]
    fn rotate_pairs(self, pairs: [u64x8<Self>; 2], by: u64x8<Self>) -> [u64x8<Self>; 2] {
        vector::avx512::rotate_pairs(self, pairs, by)
    }

    #[inline(always)]
    fn gather(self, value: u64, mask: u64) -> Option<u64> {
        fearless_simd::Level::Avx512(self).as_avx2()?.gather(value, mask)
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(avx2: Avx2, value: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pext_u64(value, mask)
    }
);

/// AMD's processors before Zen 3 (family 0x19) work PEXT out in microcode, more slowly than the rays take.
#[cfg(target_arch = "x86_64")]
pub(super) fn gathers_quickly() -> bool {
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let is_intel = std::arch::x86_64::__cpuid(0).ebx.to_le_bytes() == *b"Genu";
        let signature = std::arch::x86_64::__cpuid(1).eax;
        is_intel || (signature >> 8 & 0xf) + (signature >> 20 & 0xff) >= 0x19
    });
    *ANSWER
}
