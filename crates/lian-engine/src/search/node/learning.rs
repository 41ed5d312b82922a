//! Says how likely each move was to succeed, so that the adjustments learn only from surprises.
//!
//! A prospect is on about the scale of a policy. Its terms are rounded from a logistic regression
//! on the moves that searches have tried.

use super::Node;
use crate::{
    eval::{Candidate, Estimate},
    search::{
        Searcher,
        adjustments::{Outcome, Slots},
        history::Context,
        tuning::PLY,
    },
};

/// Beyond this alpha a game is decided, and a move's success says little about it.
const DECIDED: i32 = 900;
/// A move's prospect, by the number of moves that have been tried before it.
const BY_RANK: [i32; 8] = [-5, -260, -330, -380, -420, -450, -480, -520];
const TT_MOVE: i32 = 135;
const CUT_NODE: i32 = 150;
const DEFENDING: i32 = -35;

impl Node {
    /// What a position with this `estimate` adds to the prospect of each of its moves.
    pub(super) fn prospect(self, estimate: Estimate, context: Context) -> i32 {
        (estimate.value - self.alpha).clamp(-500, 500) * 6 / 5
            + 2 * (i32::from(estimate.rise) - i32::from(estimate.fall))
            + i32::from(self.is_cut) * CUT_NODE
            + i32::from(context.is_defending()) * DEFENDING
    }
}

/// The `rate` at which to learn from a move whose value was `margin` above alpha. A narrow success
/// or failure could easily have gone the other way, so it counts a sixth as much as a clear one.
fn weighted_by_margin(rate: i32, margin: i32) -> i32 {
    const CLEAR: i32 = 300;
    rate * (CLEAR + 5 * margin.abs().min(CLEAR)) / (3 * CLEAR)
}

/// A move that has been tried.
pub(super) struct Trial {
    /// The move, with its policy relative to the network's highest.
    pub(super) candidate: Candidate,
    /// The number of moves that were tried before it.
    pub(super) rank: usize,
    pub(super) is_tt_move: bool,
    /// The uncertainty about the position's most promising move.
    pub(super) uncertainty: i32,
    pub(super) value: i32,
}

impl<E> Searcher<'_, E> {
    #[inline(always)]
    pub(super) fn learn_from(&mut self, node: Node, trial: &Trial) {
        let (tuning, ply) = (&self.tuning, &self.plies[node.ply]);
        if !tuning.has_adjustments() || node.ply == 0 || node.alpha.abs() >= DECIDED {
            return;
        }
        let outcome = Outcome {
            spot: trial.candidate.spot,
            prospect: ply.prospect + trial.candidate.policy * 3 / 4 - trial.uncertainty * 3 / 4
                + BY_RANK[trial.rank.min(BY_RANK.len() - 1)]
                + i32::from(trial.is_tt_move) * TT_MOVE,
            has_succeeded: trial.value > node.alpha,
        };
        let rate = tuning.adjustment_rate
            + node.depth.clamp(0, 8 * PLY) * tuning.adjustment_rate_per_ply / PLY;
        let successes = i32::from(outcome.has_succeeded) * (1 + i32::from(trial.rank > 0));
        let rate = [
            successes * tuning.adjustment_success_mul,
            node.cut_sign() * tuning.adjustment_cut_node_mul,
            (trial.rank.min(5) as i32 - 1) * tuning.adjustment_rank_mul,
        ]
        .into_iter()
        .fold(
            weighted_by_margin(rate, trial.value - node.alpha),
            |rate, more| rate * (128 + more) / 128,
        );
        let slots = Slots::of(&self.board, ply.context);
        self.history
            .adjustments
            .learn(&self.board, slots, outcome, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_result_counts_a_sixth_as_much_as_a_clear_one_in_either_direction() {
        let rates = [-5000, -300, -60, 0, 60, 300, 5000].map(|it| weighted_by_margin(90, it));
        assert_eq!(rates, [180, 180, 60, 30, 60, 180, 180]);
    }
}
