//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nightrider::Move;

use super::DECIDED;

/// Stands for no move. No move has these bits, since its kind would be unknown.
const NO_MOVE: u64 = u64::MAX;
const AGES: u8 = 32;

/// What a stored score says about the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// Possibly of another position, or torn by another thread, so it must be checked before it is played.
    pub mv: Option<Move>,
    pub score: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the true score is known to lie on the same side of `threshold` as the stored one.
    #[inline]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound == Bound::Exact
            || self.bound == if self.score >= threshold { Bound::Lower } else { Bound::Upper }
    }
}

/// From the lowest bits: key 16, score 16, static score 16, depth 8, bound 2, principal 1, age 5.
#[derive(Default)]
struct Slot {
    data: AtomicU64,
    mv: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    megabytes: usize,
    age: u8,
}

fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8) - 2
}

impl Table {
    /// Takes as much of the size as the system grants.
    pub fn resize(&mut self, megabytes: usize) {
        if megabytes == self.megabytes && !self.buckets.is_empty() {
            return;
        }
        *self = Table { megabytes, ..Table::default() };
        let mut count = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1024);
        while self.buckets.try_reserve_exact(count).is_err() {
            count /= 2;
        }

        self.buckets.resize_with(count, Bucket::default);
    }

    pub fn clear(&mut self) {
        if self.age != 0 {
            self.buckets.fill_with(Bucket::default);
            self.age = 0;
        }
    }

    /// Age 0 is kept for a table that no search has used.
    pub fn begin_search(&mut self) {
        self.age = self.age % AGES + 1;
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[Slot; 4] {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize].0
    }

    #[inline]
    fn staleness(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES)
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.bucket(hash).iter().map(|slot| (slot, slot.data.load(Relaxed)));
        let (slot, data) = slots.find(|&(_, data)| data as u16 == hash as u16 && data != 0)?;
        let (mv, score) = (slot.mv.load(Relaxed), i32::from((data >> 16) as i16));
        Some(Entry {
            mv: (mv != NO_MOVE).then_some(Move::from_bits(mv)),
            score: score - distance_shift(score, ply),
            eval: ((data >> 32) as i16).into(),
            depth: depth_of(data),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56 & 3) as usize],
            was_pv: data >> 58 & 1 != 0,
        })
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, entry: Entry) {
        let bucket = self.bucket(hash);
        let (mut slot, mut lowest, mut same) = (&bucket[0], i32::MAX, None);
        for candidate in bucket {
            let data = candidate.data.load(Relaxed);
            if data as u16 == hash as u16 && data != 0 {
                (slot, same) = (candidate, Some(data));
                break;
            }
            let worth = if data == 0 { i32::MIN } else { depth_of(data) - 4 * self.staleness(data) };
            if worth < lowest {
                (slot, lowest) = (candidate, worth);
            }
        }
        if entry.mv.is_some() || same.is_none() {
            slot.mv.store(entry.mv.map_or(NO_MOVE, Move::to_bits), Relaxed);
        }
        let is_better =
            |old| depth_of(old) >= entry.depth + 4 + 2 * i32::from(entry.was_pv) && self.staleness(old) == 0;
        if entry.bound != Bound::Exact && same.is_some_and(is_better) {
            return;
        }
        let data = u64::from(hash as u16)
            | u64::from((entry.score + distance_shift(entry.score, ply)) as u16) << 16
            | u64::from(entry.eval as u16) << 32
            | u64::from((entry.depth + 2) as u8) << 48
            | (entry.bound as u64) << 56
            | u64::from(entry.was_pv) << 58
            | u64::from(self.age % AGES) << 59;
        slot.data.store(data, Relaxed);
    }

    /// The share of a sample that this search has written, in thousandths.
    pub fn fullness(&self) -> u32 {
        let sample =
            self.buckets.iter().take(250).flat_map(|bucket| &bucket.0).map(|slot| slot.data.load(Relaxed));
        sample.filter(|&data| data != 0 && self.staleness(data) == 0).count() as u32
    }
}

/// A forced end is stored by its distance from the position, not from the root.
#[inline]
fn distance_shift(score: i32, ply: usize) -> i32 {
    if score.abs() >= DECIDED { score.signum() * ply as i32 } else { 0 }
}
