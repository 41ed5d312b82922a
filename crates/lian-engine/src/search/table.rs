//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::Memory;
use crate::{
    board::{SPOTS, Spot},
    eval::Estimate,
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

/// The first words of a cache line are a bucket of entries. The others cache the evaluator's
/// estimates, since a search reaches many positions again.
const BUCKET: usize = 4;

pub(super) struct TranspositionTable {
    memory: Memory,
    age: u64,
}

impl TranspositionTable {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            memory: Memory::new(bytes),
            age: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// Ages the stored entries, so that entries from earlier searches are replaced first.
    pub(super) fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, hash: u64) -> &[AtomicU64] {
        &self.memory.line(hash)[..BUCKET]
    }

    pub(super) fn prefetch(&self, hash: u64) {
        self.memory.prefetch(hash);
    }

    /// The position's estimate, which is computed only if the table does not hold it.
    #[inline(always)]
    pub(super) fn estimate_or(&self, hash: u64, compute: impl FnOnce() -> Estimate) -> Estimate {
        // A word holds the low half of the hash, and then the estimate.
        let words = &self.memory.line(hash)[BUCKET..];
        let slot = &words[(hash >> 32) as usize % words.len()];
        let word = slot.load(Relaxed);
        if word as u32 == hash as u32 {
            return Estimate {
                value: ((word >> 32) as i16).into(),
                rise: (word >> 48) as i8,
                fall: (word >> 56) as i8,
            };
        }
        let estimate = compute();
        let word = u64::from(hash as u32)
            | u64::from(estimate.value as u16) << 32
            | u64::from(estimate.rise as u8) << 48
            | u64::from(estimate.fall as u8) << 56;
        slot.store(word, Relaxed);
        estimate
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
            0 => i64::MIN + 1,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_computed_once_and_leaves_the_entries_of_its_line_alone() {
        let table = TranspositionTable::new(0);
        let entry = Entry {
            best: None,
            value: -7,
            depth: 0,
            bound: Bound::Exact,
        };
        let hashes = [1, 2, 3, 4].map(|number| number << 32 | number);
        let estimate = |hash: u64| Estimate {
            value: -i32::from(hash as u8),
            rise: -3,
            fall: 5,
        };
        for hash in hashes {
            table.put(hash, entry);
            table.estimate_or(hash, || estimate(hash));
        }
        for hash in hashes {
            assert_eq!(table.estimate_or(hash, Estimate::default), estimate(hash));
            assert_eq!(table.get(hash), Some(entry));
        }
        assert_eq!(table.estimate_or(5, Estimate::default), Estimate::default());
    }
}
