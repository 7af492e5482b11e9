//! Tokens and seeds that nobody can foresee.

use nightrider::Rng;

use crate::digest::hex;

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

/// 128 bits that nobody can guess.
pub fn token() -> String {
    hex(&random_bytes::<16>())
}

/// A seed, such as that of a game's dice.
pub fn seed() -> u64 {
    u64::from_le_bytes(random_bytes())
}

/// A generator to use once, so that one draw says nothing about the next.
pub fn chance() -> Rng {
    Rng::with_seed(seed())
}
