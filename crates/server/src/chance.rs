//! Tokens and rolls that nobody can foresee.

use nightrider::{Position, Rng};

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

/// A generator to use once, so that one roll says nothing about the next.
pub fn chance() -> Rng {
    Rng::with_seed(u64::from_le_bytes(random_bytes()))
}

/// The roll of the die, if one is due.
pub fn roll(position: &Position) -> Option<nightrider::Move> {
    position.awaits_roll().then(|| position.random_move(&mut chance()))?
}
