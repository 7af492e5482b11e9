//! Seeded draws that are the same on every machine. The generator's own `usize` draws differ on 32 bits.

use nightrider::Rng;

/// A random index into a list of this length, which must not be zero.
pub fn index(rng: &mut Rng, length: usize) -> usize {
    rng.u64(..length as u64) as usize
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index(rng, last + 1));
    }
}
