//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    Stop,
    board::{SPOTS, Spot},
    eval::{cache::index, vector::prefetch},
};

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) best: Option<Spot>,
    pub(super) value: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

/// How an entry's value relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Entry {
    /// Whether the stored value makes a search between `alpha` and `beta` unnecessary.
    pub(super) fn allows_cutoff(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Lower => self.value >= beta,
            Bound::Upper => self.value <= alpha,
            Bound::Exact => true,
        }
    }
}

// An entry is one word, so no thread can see a half-written entry. From the low end: the value in
// 16 bits, the spot in 10, the depth in 9, the bound in 2, the age in 3, and 24 bits of the hash.
const SPOT_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 26;
const BOUND_SHIFT: u32 = 35;
const AGE_SHIFT: u32 = 37;
const CHECK_SHIFT: u32 = 40;
const DEPTHS: u64 = 1 << (BOUND_SHIFT - DEPTH_SHIFT);
const AGES: u64 = 1 << (CHECK_SHIFT - AGE_SHIFT);
/// Depths are stored in steps of this.
const DEPTH_GRAIN: i32 = 16;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

pub(super) struct TranspositionTable {
    buckets: Box<[Bucket]>,
    age: u64,
}

impl TranspositionTable {
    pub(super) fn new(bytes: usize, stop: &Stop) -> Self {
        const BUCKETS_PER_CHECK: usize = 1 << 15;
        let wanted = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::with_capacity(wanted);
        while buckets.is_empty() || buckets.len() < wanted && !stop.is_raised() {
            buckets.resize_with(
                wanted.min(buckets.len() + BUCKETS_PER_CHECK),
                Bucket::default,
            );
        }
        Self {
            buckets: buckets.into(),
            age: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    /// Ages the stored entries, so that entries from earlier searches are replaced first.
    pub(super) fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, hash: u64) -> &[AtomicU64; 4] {
        &self.buckets[index(hash, self.buckets.len())].0
    }

    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    /// The high bits of the hash choose the bucket, so the low bits identify an entry within the
    /// bucket.
    fn matches(word: u64, hash: u64) -> bool {
        (word ^ hash << CHECK_SHIFT) >> CHECK_SHIFT == 0
    }

    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let word = self
            .bucket(hash)
            .iter()
            .map(|slot| slot.load(Relaxed))
            .find(|&word| Self::matches(word, hash))?;
        let spot = (word >> SPOT_SHIFT) as usize % SPOTS;
        Some(Entry {
            best: (spot != 0).then(|| Spot::from_index(spot)),
            value: (word as i16).into(),
            depth: ((word >> DEPTH_SHIFT) % DEPTHS) as i32 * DEPTH_GRAIN,
            bound: [
                None,
                Some(Bound::Lower),
                Some(Bound::Upper),
                Some(Bound::Exact),
            ][(word >> BOUND_SHIFT) as usize % 4]?,
        })
    }

    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if Self::matches(word, hash) => i64::MIN,
            word => {
                let searches_ago = self.age.wrapping_sub(word >> AGE_SHIFT) % AGES;
                ((word >> DEPTH_SHIFT) % DEPTHS) as i64 - 24 * searches_ago as i64
            }
        };
        let depth = (entry
            .depth
            .max(0)
            .cast_unsigned()
            .div_ceil(DEPTH_GRAIN as u32) as u64)
            .min(DEPTHS - 1);
        let word = u64::from(entry.value as u16)
            | (entry.best.map_or(0, Spot::index) as u64) << SPOT_SHIFT
            | depth << DEPTH_SHIFT
            | (entry.bound as u64) << BOUND_SHIFT
            | self.age << AGE_SHIFT
            | hash << CHECK_SHIFT;
        if let Some(slot) = self.bucket(hash).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }
}
