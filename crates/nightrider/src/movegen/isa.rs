//! The instruction sets that the hot code is compiled for.

use super::vector::{Portable, Vector};
use crate::compile::lanes::{Column, LANES};

/// Only what is inlined into the closure of `run` gets the instruction set's features.
pub(crate) trait Isa: Copy + 'static {
    /// Whether many users have no better, so that it is worth every specialised copy of the code.
    const BEST: bool;
    /// Whether a sweep is quicker than going piece by piece even where branches can be foreseen.
    const SWEEPS: bool = false;

    type Vector: Vector;

    fn of(entry: &super::EntryPoints) -> Self;
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, word: u64) -> Self::Vector;
    fn load(self, column: &Column) -> Self::Vector;
    /// The bits of `value` under `mask`, packed together, if that is a single instruction.
    fn gather(self, value: u64, mask: u64) -> Option<u64>;
}

/// Runs a block with the features of the instruction set `I`.
macro_rules! tuned {
    ($isa:expr, $body:expr) => {
        $isa.run(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use tuned;

macro_rules! portable_vectors {
    () => {
        type Vector = Portable;

        #[inline(always)]
        fn splat(self, word: u64) -> Portable {
            Portable([word; LANES])
        }

        #[inline(always)]
        fn load(self, column: &Column) -> Portable {
            Portable(column.0)
        }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Isa for Baseline {
    const BEST: bool = !cfg!(target_arch = "x86_64");

    portable_vectors!();

    #[inline(always)]
    fn of(_: &super::EntryPoints) -> Self {
        Baseline
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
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

    portable_vectors!();

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx2.expect("these entry points are chosen only where the processor has AVX2")
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::Simd::vectorize(self, work)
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

    type Vector = fearless_simd::u64x8<Self>;

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx512.expect("these entry points are chosen only where the processor has AVX-512")
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::Simd::vectorize(self, work)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        fearless_simd::Simd::splat_u64x8(self, word)
    }

    #[inline(always)]
    fn load(self, column: &Column) -> Self::Vector {
        fearless_simd::SimdBase::load_array_ref(self, &column.0)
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
