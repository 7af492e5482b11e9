//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nightrider::Move;
use zerocopy::FromBytes;

use super::DECIDED;
use super::memory::Pages;

/// Stands for no move. No move has these bits, since its kind would be unknown.
const NO_MOVE: u64 = u64::MAX;
const AGES: u8 = 32;

/// What a score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy)]
pub struct TableEntry {
    /// Possibly of another position, or torn by another thread, so it must be checked before it is played.
    pub mv: Option<Move>,
    pub score: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_pv: bool,
}

impl TableEntry {
    /// Whether the true score is known to lie on the same side of `threshold` as the stored one.
    #[inline]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound == Bound::Exact
            || self.bound == if self.score >= threshold { Bound::Lower } else { Bound::Upper }
    }
}

/// The data, then the move. The data holds, from the lowest bits: key 16, score 16, static score 16, depth 8, bound 2,
/// principal 1, age 5.
type Slot = [AtomicU64; 2];
/// One line of the processor's cache.
type Bucket = [Slot; 4];

/// The table's memory, which is kept from one search to the next.
#[derive(Default)]
pub struct TableMemory {
    pages: Option<Pages>,
    megabytes: usize,
    /// Every page has been written, so the system has handed all of them over.
    is_resident: bool,
    /// Zero while no search has used it.
    age: u8,
}

impl TableMemory {
    /// Takes as much of the size as the system grants.
    pub fn resize(&mut self, megabytes: usize) {
        if megabytes == self.megabytes {
            return;
        }
        *self = TableMemory { megabytes, ..TableMemory::default() };
        let mut sizes =
            std::iter::successors(Some(megabytes), |size| Some(size / 2).filter(|&half| half > 0));
        self.pages = sizes.find_map(|size| Pages::new(size.checked_mul(1 << 20)?));
    }

    /// Writes every page of an unused table, which spares the first search the page faults.
    pub fn make_resident(&mut self) {
        if !self.is_resident && self.age == 0 {
            self.wipe();
        }
    }

    pub fn clear(&mut self) {
        if self.age != 0 {
            self.wipe();
        }
    }

    fn wipe(&mut self) {
        self.pages.iter_mut().for_each(|pages| pages.bytes().fill(0));
        (self.is_resident, self.age) = (true, 0);
    }

    pub fn begin_search(&mut self) -> TranspositionTable<'_> {
        self.age = self.age % AGES + 1;
        let pages = self.pages.as_mut().expect("the system grants a megabyte");
        let buckets = <[Bucket]>::mut_from_bytes(pages.bytes()).expect("whole pages hold whole buckets");
        TranspositionTable {
            buckets,
            age: self.age,
            #[cfg(target_arch = "x86_64")]
            sse2: fearless_simd::Level::new().as_sse2(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct TranspositionTable<'a> {
    buckets: &'a [Bucket],
    age: u8,
    #[cfg(target_arch = "x86_64")]
    sse2: Option<fearless_simd::Sse2>,
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch(sse2: Sse2, bucket: &Bucket) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bucket.as_ptr().cast());
    }
);

fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8) - 2
}

impl TranspositionTable<'_> {
    #[inline]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch what a probe will read.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn prefetch(&self, hash: u64) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = self.sse2 {
            prefetch(sse2, self.bucket(hash));
        }
    }

    #[inline]
    fn staleness(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES)
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<TableEntry> {
        let mut slots = self.bucket(hash).iter().map(|slot| (slot, slot[0].load(Relaxed)));
        let (slot, data) = slots.find(|&(_, data)| data as u16 == hash as u16 && data != 0)?;
        let (mv, score) = (slot[1].load(Relaxed), i32::from((data >> 16) as i16));
        Some(TableEntry {
            mv: (mv != NO_MOVE).then_some(Move::from_bits(mv)),
            score: score - distance_shift(score, ply),
            eval: ((data >> 32) as i16).into(),
            depth: depth_of(data),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56 & 3) as usize],
            was_pv: data >> 58 & 1 != 0,
        })
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, entry: TableEntry) {
        let bucket = self.bucket(hash);
        let (mut slot, mut lowest, mut same) = (&bucket[0], i32::MAX, None);
        for candidate in bucket {
            let data = candidate[0].load(Relaxed);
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
            slot[1].store(entry.mv.map_or(NO_MOVE, Move::to_bits), Relaxed);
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
        slot[0].store(data, Relaxed);
    }

    /// The share of a sample that this search has written, in thousandths.
    pub fn fullness(&self) -> u32 {
        let sample = self.buckets.iter().take(250).flatten().map(|slot| slot[0].load(Relaxed));
        sample.filter(|&data| data != 0 && self.staleness(data) == 0).count() as u32
    }
}

/// A forced end is stored by its distance from the position, not from the root.
#[inline]
fn distance_shift(score: i32, ply: usize) -> i32 {
    if score.abs() >= DECIDED { score.signum() * ply as i32 } else { 0 }
}
