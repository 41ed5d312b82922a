//! The order in which a position's moves are tried.

use std::sync::LazyLock;

use crate::eval::{Candidate, POLICY_UNIT};

/// Removes and returns the most promising move. Few of a position's moves are ever tried, so this
/// is faster than sorting.
#[inline(always)]
pub(super) fn take_best(moves: &mut Vec<Candidate>) -> Option<Candidate> {
    const INDICES: i32 = 512;
    let best = (0..)
        .zip(moves.iter())
        .map(|(index, candidate)| candidate.policy * INDICES + index)
        .max()?;
    Some(moves.swap_remove(best.rem_euclid(INDICES) as usize))
}

/// The highest policy, and the uncertainty of its move: minus the logarithm of its probability, in
/// the same units.
#[inline(always)]
pub(super) fn top_and_uncertainty(moves: &[Candidate]) -> (i32, i32) {
    const GRAIN: i32 = 16;
    const ONE: f64 = 4096.0;
    static ODDS: LazyLock<[u32; 64]> = LazyLock::new(|| {
        std::array::from_fn(|gap| {
            (ONE * (-(gap as f64) * f64::from(GRAIN) / f64::from(POLICY_UNIT)).exp()) as u32
        })
    });
    let (odds, top) = (
        &*ODDS,
        moves
            .iter()
            .map(|candidate| candidate.policy)
            .max()
            .unwrap_or(0),
    );
    let gaps = moves
        .iter()
        .map(|candidate| ((top - candidate.policy).cast_unsigned() / GRAIN as u32) as usize);
    let total: u32 = gaps.map(|gap| odds[gap.min(odds.len() - 1)]).sum();
    (
        top,
        odds.partition_point(|&odds| u64::from(odds) * u64::from(total) > (ONE * ONE) as u64)
            as i32
            * GRAIN,
    )
}
