//! Zobrist keys.

use crate::board::{Cell, MAX_AREA, MAX_KINDS, Square};

const KEY_COUNT: usize = 1024;
const HAND_KEYS: usize = 300;

const _: () = assert!(MAX_AREA + HAND_KEYS <= KEY_COUNT && MAX_KINDS <= HAND_KEYS);

/// Scatters the bits of a number.
pub(crate) const fn mix(number: u64) -> u64 {
    let x = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The hasher for keys that [`mix`] or Zobrist hashing has scattered already.
#[derive(Default)]
pub(crate) struct Prehashed(u64);

impl std::hash::Hasher for Prehashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

static SQUARE_KEYS: [u64; KEY_COUNT] = {
    let mut keys = [0; KEY_COUNT];
    let mut square = 0;
    while square < keys.len() {
        keys[square] = mix(square as u64) | 1;
        square += 1;
    }
    keys
};

/// A Zobrist key that needs no table for the types: the folded product of a square's key and a cell's. It is zero
/// for an empty square.
#[inline(always)]
pub(crate) fn cell_key(square: Square, cell: Cell) -> u64 {
    let scattered = u64::from(cell.0).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
    let product = u128::from(SQUARE_KEYS[square.index() % KEY_COUNT]) * u128::from(scattered);
    product as u64 ^ (product >> 64) as u64
}

/// The key of a count in a hand. The hands borrow the keys that no square needs, two counts to a key.
pub(super) fn hand_key(index: usize, count: u16) -> u64 {
    let square = Square::from_index(KEY_COUNT - 1 - index % HAND_KEYS);
    cell_key(square, Cell(u32::from(count) << (16 * (index / HAND_KEYS))))
}
