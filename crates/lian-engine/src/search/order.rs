//! The order in which a position's moves are tried.

use std::sync::LazyLock;

use lian_gomoku::Color;

use crate::{
    board::{SPOTS, Spot},
    eval::{Candidate, POLICY_UNIT},
};

/// How well each move has done in this search, whatever the position.
pub(super) struct History(Box<[[i16; SPOTS]; 2]>);

impl History {
    pub(super) const MOST: i32 = 1 << 12;

    pub(super) fn new() -> Self {
        Self(Box::new([[0; SPOTS]; 2]))
    }

    pub(super) fn get(&self, color: Color, spot: Spot) -> i32 {
        self.0[color as usize][spot.index()].into()
    }

    /// Adds `change`, less of it the nearer the record is to [`Self::MOST`].
    pub(super) fn note(&mut self, color: Color, spot: Spot, change: i32) {
        let record = self.get(color, spot);
        self.0[color as usize][spot.index()] =
            (record + change - record * change.abs() / Self::MOST) as i16;
    }
}

/// Removes and returns the most promising move. Few of a position's moves are ever tried, so this beats sorting.
pub(super) fn take_best(moves: &mut Vec<Candidate>) -> Option<Candidate> {
    const INDICES: i32 = 512;
    let best = (0..)
        .zip(moves.iter())
        .map(|(index, candidate)| candidate.policy * INDICES + index)
        .max()?;
    Some(moves.swap_remove(best.rem_euclid(INDICES) as usize))
}

/// The highest policy, and the uncertainty of its move: minus the logarithm of its probability, in the same units.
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
