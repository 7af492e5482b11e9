//! The instruction sets that the hot code is compiled for.

/// Only what is inlined into the closure of `run` gets the instruction set's features.
pub(crate) trait Isa: Copy + 'static {
    /// Whether this is the best that its architecture has, and so worth every specialised copy of the code.
    const BEST: bool;

    /// Whether `gather` is a single instruction.
    const GATHERS: bool;

    fn of(entry: &super::EntryPoints) -> Self;
    /// The bits of `value` under `mask`, packed together.
    fn gather(self, value: u64, mask: u64) -> u64;
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Isa for Baseline {
    const BEST: bool = !cfg!(target_arch = "x86_64");
    const GATHERS: bool = false;

    fn gather(self, value: u64, mask: u64) -> u64 {
        (0..64)
            .rev()
            .filter(|bit| mask >> bit & 1 != 0)
            .fold(0, |packed, bit| packed << 1 | (value >> bit & 1))
    }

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
    const GATHERS: bool = true;

    #[inline(always)]
    fn gather(self, value: u64, mask: u64) -> u64 {
        pext(self, value, mask)
    }

    #[inline(always)]
    fn of(entry: &super::EntryPoints) -> Self {
        entry.avx2.expect("these entry points are chosen only where the processor has AVX2")
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::Simd::vectorize(self, work)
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
