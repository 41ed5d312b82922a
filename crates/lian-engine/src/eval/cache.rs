//! Remembers the network's results. A search meets most positions again, in its next round or by another order of moves.

use super::{Candidate, vector::prefetch};

/// The hash, a check sum of the moves, and a policy for each. That covers all but very crowded boards.
const SLOT: usize = 128;
const HEADER: usize = 5;

/// Plain numbers, so that the system can hand over its memory untouched.
pub(super) struct Cache {
    /// The value in the low 16 bits of the hash.
    values: Vec<u64>,
    policies: Vec<i16>,
}

fn index(hash: u64, length: usize) -> usize {
    ((u128::from(hash) * length as u128) >> u64::BITS) as usize
}

fn header(hash: u64, moves: &[Candidate]) -> [i16; HEADER] {
    let [a, b, c, d]: [i16; 4] = bytemuck::cast(hash);
    let spots: usize = moves.iter().map(|candidate| candidate.spot.index()).sum();
    [a, b, c, d, spots as i16]
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            values: vec![0; bytes / 4 / size_of::<u64>()],
            policies: vec![0; bytes * 3 / 4 / size_of::<[i16; SLOT]>() * SLOT],
        }
    }

    pub(super) fn prefetch(&self, hash: u64, with_policies: bool) {
        self.values
            .get(index(hash, self.values.len()))
            .into_iter()
            .for_each(prefetch);
        if let Some(slot) = self.slot(hash).filter(|_| with_policies) {
            slot.iter().step_by(32).for_each(prefetch);
        }
    }

    fn slot(&self, hash: u64) -> Option<&[i16; SLOT]> {
        let slots = self.policies.as_chunks().0;
        slots.get(index(hash, slots.len()))
    }

    pub(super) fn value(&self, hash: u64) -> Option<i32> {
        let word = *self.values.get(index(hash, self.values.len()))?;
        ((word ^ hash) >> i16::BITS == 0).then_some((word as i16).into())
    }

    pub(super) fn keep_value(&mut self, hash: u64, value: i32) {
        let index = index(hash, self.values.len());
        if let Some(word) = self.values.get_mut(index) {
            *word = hash >> i16::BITS << i16::BITS | u64::from(value as u16);
        }
    }

    /// Says whether it knew them. A position has to list the same moves in the same order.
    pub(super) fn policies(&self, hash: u64, moves: &mut [Candidate]) -> bool {
        let Some(slot) = self
            .slot(hash)
            .filter(|slot| slot[..HEADER] == header(hash, moves))
        else {
            return false;
        };
        for (candidate, &policy) in moves.iter_mut().zip(&slot[HEADER..]) {
            candidate.policy = policy.into();
        }
        true
    }

    pub(super) fn keep_policies(&mut self, hash: u64, moves: &[Candidate]) {
        let slots = self.policies.as_chunks_mut::<SLOT>().0;
        if let Some(slot) = slots
            .get_mut(index(hash, slots.len()))
            .filter(|_| HEADER + moves.len() <= SLOT)
        {
            slot[..HEADER].copy_from_slice(&header(hash, moves));
            for (policy, candidate) in slot[HEADER..].iter_mut().zip(moves) {
                *policy = candidate.policy.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }
}
