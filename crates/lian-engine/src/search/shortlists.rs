//! Caches the likely moves of positions. A search reaches most positions again, and near the leaves
//! tries only these moves.

use crate::{
    board::{SPOTS, Spot},
    eval::{Candidate, cache::index, vector::prefetch},
};

/// A slot fills a cache line with the low 32 bits of the hash, and then the moves, with zeroes
/// after the last move.
type Slot = [u16; CHECK + LENGTH];
const CHECK: usize = 2;
/// The most moves in a shortlist.
pub(super) const LENGTH: usize = 30;
/// The gap between a move's policy and the highest policy is stored in steps of this size, in the
/// bits above the spot.
const GRAIN: i32 = 16;
const MAX_GAP: i32 = GRAIN * (u16::MAX as usize / SPOTS) as i32;
/// While a list is too long, the lowest policy that is kept rises by this much.
const TRIM: i32 = 8 * GRAIN;

pub(super) struct Shortlists {
    /// Plain zeroed numbers, so that the system can allocate the memory without clearing it first.
    words: Vec<u16>,
    /// Where the first whole cache line starts.
    start: usize,
}

fn check(hash: u64) -> [u16; CHECK] {
    bytemuck::cast(hash as u32)
}

impl Shortlists {
    pub(super) fn new(bytes: usize) -> Self {
        let words = vec![0; bytes.max(2 * size_of::<Slot>()) / size_of::<u16>()];
        let start = words.as_ptr().addr().wrapping_neg() % size_of::<Slot>() / size_of::<u16>();
        Self { words, start }
    }

    /// The number of the position's slot, counted from `start`.
    fn slot_number(&self, hash: u64) -> usize {
        index(hash, (self.words.len() - self.start) / (CHECK + LENGTH))
    }

    fn slot(&self, hash: u64) -> &Slot {
        &self.words[self.start..].as_chunks().0[self.slot_number(hash)]
    }

    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.slot(hash));
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.slot(hash)[..CHECK] == check(hash)
    }

    /// Replaces `moves` with the shortlist of a position for which [`Self::contains`] is true, up
    /// to a policy gap of `max_gap`. The likeliest move has a policy of 0.
    #[inline(always)]
    pub(super) fn read(&self, hash: u64, max_gap: i32, moves: &mut Vec<Candidate>) {
        let (words, mut wanted) = (&self.slot(hash)[CHECK..], 0_u32);
        let gap = |word: u16| GRAIN * i32::from(word / SPOTS as u16);
        for (index, &word) in words.iter().enumerate() {
            wanted |= u32::from((word != 0) & (gap(word) <= max_gap)) << index;
        }
        moves.clear();
        moves.extend((0..wanted.count_ones()).map(|_| {
            let word = words[wanted.trailing_zeros() as usize];
            wanted &= wanted - 1;
            Candidate {
                spot: Spot::from_index(word.into()),
                policy: -gap(word),
            }
        }));
    }

    /// Stores the likeliest of a position's `moves`, in their order.
    #[inline(always)]
    pub(super) fn store(&mut self, hash: u64, moves: &[Candidate]) {
        let policies = || moves.iter().map(|candidate| candidate.policy);
        let top = policies().max().unwrap_or(0);
        let mut least = top - MAX_GAP;
        while least + TRIM < top && policies().filter(|&policy| policy >= least).count() > LENGTH {
            least += TRIM;
        }
        // Every move is written, and the next move overwrites an unlikely move. This avoids a
        // branch.
        let (mut words, mut count) = ([0; LENGTH + 1], 0);
        for Candidate { spot, policy } in moves {
            let steps = (top - policy + GRAIN / 2).cast_unsigned() / GRAIN as u32;
            words[count.min(LENGTH)] = (steps as usize * SPOTS + spot.index()) as u16;
            count += usize::from(*policy >= least);
        }
        words[count.min(LENGTH)] = 0;
        let number = self.slot_number(hash);
        let slot: &mut Slot = &mut self.words[self.start..].as_chunks_mut().0[number];
        slot[..CHECK].copy_from_slice(&check(hash));
        slot[CHECK..].copy_from_slice(&words[..LENGTH]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidates(policies: impl IntoIterator<Item = i32>) -> Vec<Candidate> {
        let spots = (200..).map(Spot::from_index);
        Vec::from_iter(
            spots
                .zip(policies)
                .map(|(spot, policy)| Candidate { spot, policy }),
        )
    }

    fn shortlist(moves: &[Candidate]) -> Vec<Candidate> {
        shortlist_within(moves, MAX_GAP)
    }

    fn shortlist_within(moves: &[Candidate], max_gap: i32) -> Vec<Candidate> {
        let (mut shortlists, mut read) = (Shortlists::new(0), Vec::new());
        shortlists.store(7, moves);
        assert!(shortlists.contains(7) && !shortlists.contains(8));
        shortlists.read(7, max_gap, &mut read);
        read
    }

    #[test]
    fn unlikely_moves_are_left_out_and_the_others_keep_their_policy_gaps() {
        assert_eq!(
            shortlist(&candidates([340, 500, -508, -509])),
            candidates([-160, 0, -1008])
        );
        assert_eq!(shortlist(&[]), []);
    }

    #[test]
    fn only_the_moves_within_the_gap_that_is_asked_for_are_read() {
        let moves = candidates([-176, -160, -400, 0]);
        assert_eq!(shortlist_within(&moves, 160), [moves[1], moves[3]]);
    }

    #[test]
    fn a_list_that_is_too_long_keeps_its_likeliest_moves() {
        let moves = candidates((-99..=0).map(|rank| rank * GRAIN));
        assert_eq!(shortlist(&moves), moves[76..]);
        assert_eq!(shortlist(&candidates([0; 400])).len(), LENGTH);
    }
}
