//! Caches the likely moves of positions. A search reaches most positions again, and near the leaves
//! tries only these moves. The threads share the cache, and it lasts from one search to the next.

use std::sync::atomic::Ordering::Relaxed;

use super::memory::Memory;
use crate::{
    board::{SPOTS, Spot},
    eval::Candidate,
};

/// The most moves in a shortlist.
pub(super) const LENGTH: usize = 28;
/// The gap between a move's policy and the highest policy is stored in steps of this size, in the
/// bits above the spot.
const GRAIN: i32 = 16;
const MAX_GAP: i32 = GRAIN * (u16::MAX as usize / SPOTS) as i32;
/// While a list is too long, the lowest policy that is kept rises by this much.
const TRIM: i32 = 8 * GRAIN;

/// The likeliest moves of a position, with zeroes after the last move.
pub(super) struct Shortlist([u16; LENGTH]);

impl Shortlist {
    /// The likeliest of a position's `moves`, in their order. Their highest policy is 0.
    #[inline(always)]
    pub(super) fn of(moves: &[Candidate]) -> Self {
        let policies = || moves.iter().map(|candidate| candidate.policy);
        let mut least = -MAX_GAP;
        while least + TRIM < 0 && policies().filter(|&policy| policy >= least).count() > LENGTH {
            least += TRIM;
        }
        // Every move is written, and the next move overwrites an unlikely move. This avoids a
        // branch.
        let (mut words, mut count) = ([0; LENGTH + 1], 0);
        for Candidate { spot, policy } in moves {
            let steps = (GRAIN / 2 - policy).cast_unsigned() / GRAIN as u32;
            words[count.min(LENGTH)] = (steps as usize * SPOTS + spot.index()) as u16;
            count += usize::from(*policy >= least);
        }
        words[count.min(LENGTH)] = 0;
        let [words @ .., _] = words;
        Self(words)
    }

    /// Replaces `moves` with this list's moves up to a policy gap of `max_gap`. The likeliest move
    /// has a policy of 0.
    #[inline(always)]
    pub(super) fn read(&self, max_gap: i32, moves: &mut Vec<Candidate>) {
        let (words, mut wanted) = (&self.0, 0_u32);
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
}

/// A cache line holds a check, and then a [`Shortlist`].
pub(super) struct Shortlists(Memory);

/// Mixes the list into the hash, so that a line that another thread has half written is not read.
#[inline(always)]
fn check(hash: u64, words: [u64; 7]) -> u64 {
    words.into_iter().fold(hash, u64::wrapping_add)
}

impl Shortlists {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Memory::new(bytes))
    }

    pub(super) fn prefetch(&self, hash: u64) {
        self.0.prefetch(hash);
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64) -> Option<Shortlist> {
        let [stored, words @ ..] = self.0.line(hash).each_ref().map(|word| word.load(Relaxed));
        (stored == check(hash, words)).then(|| Shortlist(bytemuck::cast(words)))
    }

    #[inline(always)]
    pub(super) fn put(&self, hash: u64, shortlist: &Shortlist) {
        let ([stored, slots @ ..], words) = (self.0.line(hash), bytemuck::cast(shortlist.0));
        stored.store(check(hash, words), Relaxed);
        for (slot, word) in slots.iter().zip(words) {
            slot.store(word, Relaxed);
        }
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
        let (shortlists, mut read) = (Shortlists::new(0), Vec::new());
        shortlists.put(7, &Shortlist::of(moves));
        assert!(shortlists.get(8).is_none());
        shortlists.get(7).unwrap().read(max_gap, &mut read);
        read
    }

    #[test]
    fn unlikely_moves_are_left_out_and_the_others_keep_their_policy_gaps() {
        assert_eq!(
            shortlist(&candidates([-160, 0, -1008, -1009])),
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
    fn a_line_that_is_half_overwritten_belongs_to_neither_position() {
        let [shortlists, other] = [(7, 0), (8, -16)].map(|(hash, policy)| {
            let shortlists = Shortlists::new(0);
            shortlists.put(hash, &Shortlist::of(&candidates([policy; LENGTH])));
            shortlists
        });
        for (word, new) in shortlists.0.line(7).iter().zip(other.0.line(8)).take(4) {
            word.store(new.load(Relaxed), Relaxed);
        }
        assert!(shortlists.get(7).is_none() && shortlists.get(8).is_none());
    }

    #[test]
    fn a_list_that_is_too_long_keeps_its_likeliest_moves() {
        let moves = candidates((-99..=0).map(|rank| rank * GRAIN));
        assert_eq!(shortlist(&moves), moves[76..]);
        assert_eq!(shortlist(&candidates([0; 400])).len(), LENGTH);
    }
}
