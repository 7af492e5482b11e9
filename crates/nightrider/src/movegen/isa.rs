//! The instruction sets that the hot code is compiled for.

/// Only what is inlined into the closure of `run` gets the instruction set's features.
pub(crate) trait Isa: Copy + 'static {
    /// Whether this is the best that its architecture has, and so worth every specialised copy of the code.
    const BEST: bool;

    fn of(entry: &super::EntryPoints) -> Self;
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Isa for Baseline {
    const BEST: bool = !cfg!(target_arch = "x86_64");

    #[inline(always)]
    fn of(_: &super::EntryPoints) -> Self {
        Baseline
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2, with POPCNT, LZCNT and BMI.
#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Avx2 {
    const BEST: bool = true;

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx2.expect("these entry points are chosen only where the processor has AVX2")
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::Simd::vectorize(self, work)
    }
}
