//! Caches the network's estimates. A search reaches most positions again, in its next iteration or
//! by a transposition.

use super::{Estimate, vector::prefetch};

/// Each word holds the low half of a hash, and an estimate. The high half of the hash chooses the
/// word.
pub(super) struct Cache(Vec<u64>);

/// Maps `hash` to an index below `length`, by the hash's high bits.
pub(crate) fn index(hash: u64, length: usize) -> usize {
    ((u128::from(hash) * length as u128) >> u64::BITS) as usize
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![0; bytes / size_of::<u64>()])
    }

    pub(super) fn prefetch(&self, hash: u64) {
        self.0
            .get(index(hash, self.0.len()))
            .into_iter()
            .for_each(prefetch);
    }

    pub(super) fn get(&self, hash: u64) -> Option<Estimate> {
        let word = *self.0.get(index(hash, self.0.len()))?;
        (word as u32 == hash as u32).then_some(Estimate {
            value: ((word >> 32) as i16).into(),
            rise: (word >> 48) as i8,
            fall: (word >> 56) as i8,
        })
    }

    pub(super) fn store(&mut self, hash: u64, Estimate { value, rise, fall }: Estimate) {
        let index = index(hash, self.0.len());
        if let Some(word) = self.0.get_mut(index) {
            *word = u64::from(hash as u32)
                | u64::from(value as u16) << 32
                | u64::from(rise as u8) << 48
                | u64::from(fall as u8) << 56;
        }
    }
}
