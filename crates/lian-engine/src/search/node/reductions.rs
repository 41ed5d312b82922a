//! How much depth a position or a move loses or gains.

use super::{MAX_DEFICIT, Node};
use crate::{
    board::{Spot, Threats},
    eval::{Estimate, SWING_UNIT},
    score::PROVED,
    search::{Searcher, tuning::PLY},
};

/// The usual highest policy among a position's moves, once their adjustments and bonuses are added.
const USUAL_TOP_POLICY: i32 = 80;
/// The usual uncertainty about a position's most promising move.
const USUAL_UNCERTAINTY: i32 = 100;
/// The usual distance of a position from the root.
const USUAL_PLY: i32 = 7;

/// The depths of one position's moves.
#[derive(Default)]
pub(super) struct MoveDepths {
    /// The depth of a move that is not reduced.
    pub(super) full: i32,
    /// A move that is reduced below this may be pruned.
    pub(super) least: i32,
    policy_mul: i32,
    /// What this position adds to `policy_mul`.
    policy_mul_correction: i32,
    top_policy_mul: i32,
    cut_node_reduction: i32,
    rank_step: i32,
    four_rank_step: i32,
}

impl MoveDepths {
    /// The policy from which the gaps of the moves are measured, where the highest is `top`.
    ///
    /// That one move has often succeeded does not make the others worse, and that all have often
    /// failed does not make them better. So this lies between `top` and the usual highest policy.
    #[inline(always)]
    pub(super) fn reference_policy(&self, top: i32) -> i32 {
        top - (top - USUAL_TOP_POLICY).clamp(-220, 180) * self.top_policy_mul / 128
    }

    /// Late move reductions: the depth of a move with this policy `gap`, and a `bonus` for its threats.
    #[inline(always)]
    pub(super) fn reduced(&self, gap: i32, bonus: i32, all_have_lost: bool) -> i32 {
        let reduction = gap.max(0) * self.policy_mul / 128
            + i32::from(!all_have_lost) * self.cut_node_reduction;
        self.full - (reduction - bonus).max(0)
    }

    /// The further reduction of a later move with this policy `gap`. It is negative where the policy
    /// is trusted less than usual. Unlike the reduction in [`Self::reduced`], it stays in force where
    /// a threat's bonus is larger, and lapses while all moves lose. As one term they play worse.
    #[inline(always)]
    pub(super) fn gap_correction(&self, gap: i32) -> i32 {
        gap.clamp(0, 500) * self.policy_mul_correction / 128
    }

    /// The further reduction of a move with these `threats`, after this many moves have `failed`.
    /// The second move gets some of its depth back.
    #[inline(always)]
    pub(super) fn rank_reduction(&self, failed: usize, threats: Threats) -> i32 {
        const STEPS: [i32; 11] = [0, -2, 0, 1, 2, 3, 4, 5, 6, 7, 8];
        let four = i32::from(threats.has(Threats::FOUR)) * failed.min(8) as i32;
        STEPS[failed.min(STEPS.len() - 1)] * self.rank_step + four * self.four_rank_step
    }
}

impl<E> Searcher<'_, E> {
    /// The depths of the moves, given the `uncertainty` about the most promising one.
    #[inline(always)]
    pub(super) fn move_depths(&self, node: Node, uncertainty: i32) -> MoveDepths {
        let tuning = &self.tuning;
        let (step, policy_mul) = if self.plies[node.ply].context.is_defending() {
            (tuning.defence_depth_step, tuning.lmr_defence_policy_mul)
        } else {
            (tuning.depth_step, tuning.lmr_policy_mul)
        };
        let (policy_mul, rank_step) = if node.is_pv() {
            (tuning.lmr_pv_policy_mul, tuning.lmr_pv_rank_step)
        } else {
            (policy_mul, tuning.lmr_rank_step)
        };
        let further = node.depth.clamp(0, 6 * PLY) - 2 * PLY;
        let uncertainty_mul = tuning.uncertainty_reduction_mul
            + further * tuning.uncertainty_reduction_mul_per_ply / PLY
            - node.cut_sign() * tuning.uncertainty_reduction_cut_node;
        MoveDepths {
            full: node.depth - step - uncertainty * uncertainty_mul / 128,
            least: -step - tuning.lmp_margin,
            policy_mul,
            policy_mul_correction: self.policy_mul_correction(node, uncertainty),
            top_policy_mul: i32::from(node.ply > 0) * tuning.lmr_top_policy_mul,
            rank_step: rank_step + further * tuning.lmr_rank_step_per_ply / PLY,
            four_rank_step: tuning.lmr_four_rank_step,
            cut_node_reduction: i32::from(node.is_cut && node.depth > PLY) * tuning.lmr_cut_node,
        }
    }

    /// How much more than usual the policy is trusted in this position. A sharp position, and one
    /// that is searched deeply or lies near the root, can afford to try more moves.
    #[inline(always)]
    fn policy_mul_correction(&self, node: Node, uncertainty: i32) -> i32 {
        let tuning = &self.tuning;
        let further = node.depth.clamp(0, 8 * PLY) - 2 * PLY;
        let distance = i32::from(node.ply > 0) * (node.ply.min(14) as i32 - USUAL_PLY);
        (uncertainty - USUAL_UNCERTAINTY) * tuning.lmr_policy_uncertainty_mul / 128
            + distance * tuning.lmr_policy_ply_mul / 4
            - further * tuning.lmr_policy_depth_mul / PLY
            - i32::from(self.plies[node.ply].rise) * tuning.lmr_policy_rise_mul / SWING_UNIT
    }

    /// The depth that later moves regain where the likelier ones have done badly, in this search,
    /// whose best value so far is `best`, or in the last one.
    #[inline(always)]
    pub(super) fn disappointment_bonus(&self, node: Node, best: i32) -> i32 {
        const USUAL_DEFICIT: i32 = 40;
        const MOST: i32 = 200;
        let (tuning, ply) = (&self.tuning, &self.plies[node.ply]);
        let below_alpha = (node.alpha - best).clamp(0, MOST) - USUAL_DEFICIT;
        let below_static = (ply.static_value - best).clamp(-MOST, MOST);
        (below_alpha * tuning.lmr_below_alpha_mul + below_static * tuning.lmr_below_static_mul)
            / 128
            + i32::from(ply.has_failed_low) * tuning.lmr_failed_low_bonus
    }

    /// The depth that the first move gains for its `threats`, less what it loses for its policy `gap`.
    #[inline(always)]
    pub(super) fn first_move_extension(&self, node: Node, threats: Threats, gap: i32) -> i32 {
        let is_extended = threats.has(Threats::FOUR) && !node.is_pv();
        i32::from(is_extended) * self.tuning.first_four_extension
            - i32::from(node.ply > 0) * gap.min(300) * self.tuning.unlikely_tt_move_mul / 128
    }

    /// The largest policy gap that the node's depth might reach, bonuses included.
    #[inline(always)]
    pub(super) fn reachable_gap(&self, node: Node) -> i32 {
        let tuning = &self.tuning;
        tuning.shortlist_max_gap + node.depth.max(0) * 128 / tuning.lmr_policy_mul.max(1)
    }

    /// The depth of the second search of a move that has failed high at the `reduced` depth, in
    /// place of the `full` one. `None` if the first search was deep enough.
    pub(super) fn research_depth(&self, node: Node, reduced: i32, full: i32) -> Option<i32> {
        let tuning = &self.tuning;
        let regained = i32::from(!node.is_pv()) * (full - reduced).min(5 * PLY);
        (reduced + tuning.lmr_research_margin < full && full > 0)
            .then_some(full + regained * tuning.research_extension_mul / 128)
    }

    /// The depth that a position with this `estimate` and `surprise` deserves.
    pub(super) fn adjusted_depth(
        &self,
        node: Node,
        estimate: Estimate,
        surprise: i32,
        has_tt_move: bool,
    ) -> i32 {
        /// With more, a line of threats and defences could gain depth as fast as it uses it up.
        const MAX_EXTENSION: i32 = 60;
        let tuning = &self.tuning;
        let extension = node.swing(estimate, tuning.rise_extension, tuning.fall_extension)
            + surprise * tuning.surprise_extension_mul / 128;
        let mut depth = node.depth + extension.min(MAX_EXTENSION)
            - i32::from(node.is_pv()) * tuning.pv_reduction;
        if !node.is_pv() && node.beta.abs() < PROVED {
            let deficit = (node.beta - estimate.value).clamp(0, MAX_DEFICIT);
            depth -= deficit * tuning.below_beta_reduction_mul / 128;
        }
        if !has_tt_move && node.depth > 3 * PLY && (node.is_cut || node.is_pv()) {
            depth -= tuning.no_tt_move_reduction;
        }
        depth
    }

    /// How much less a move is reduced for the `threats` that it makes.
    #[inline(always)]
    pub(super) fn threat_bonus(&self, threats: Threats, is_defending: bool) -> i32 {
        let tuning = &self.tuning;
        let four_bonus = if is_defending {
            tuning.lmr_defending_four_bonus
        } else {
            tuning.lmr_four_bonus
        };
        let bare = i32::from(!threats.has(Threats::FOUR_AND_MORE)) * tuning.lmr_bare_four;
        i32::from(threats.has(Threats::FOUR)) * (four_bonus - bare)
            + i32::from(threats.has(Threats::THREE)) * tuning.lmr_three_bonus
    }

    /// Notes that the move on `spot` is tried, for [`Self::unused_threat_reduction`].
    #[inline(always)]
    pub(super) fn expect_follow_up(&mut self, ply: usize, spot: Spot, is_first: bool) {
        let threats = self.board.threats(spot, self.board.to_move());
        let reduction = if threats.has(Threats::FOUR) {
            i32::from(!is_first) * self.tuning.unused_four_reduction
        } else {
            i32::from(threats.has(Threats::THREE)) * self.tuning.unused_three_reduction
        };
        self.plies[ply].follow_up = (reduction > 0).then_some((spot, reduction));
    }

    /// The reduction of a move that makes no use of the four or three that its side played before it.
    #[inline(always)]
    pub(super) fn unused_threat_reduction(&self, node: Node, spot: Spot) -> i32 {
        let is_free = !node.is_pv() && !self.plies[node.ply].context.is_defending();
        let earlier = node.ply.checked_sub(2).filter(|_| is_free);
        earlier
            .and_then(|ply| self.plies[ply].follow_up)
            .filter(|&(threat, _)| !spot.is_in_line_with(threat) && spot.distance(threat) > 2)
            .map_or(0, |(_, reduction)| reduction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_correction_of_a_reduction_grows_with_the_gap_up_to_a_limit() {
        let sharp = MoveDepths {
            policy_mul_correction: -32,
            ..MoveDepths::default()
        };
        let corrections = [-100, 0, 200, 500, 900].map(|gap| sharp.gap_correction(gap));
        assert_eq!(corrections, [0, 0, -50, -125, -125]);
    }

    #[test]
    fn gaps_are_measured_from_between_the_highest_policy_and_the_usual_one() {
        let halfway = MoveDepths {
            top_policy_mul: 64,
            ..MoveDepths::default()
        };
        let reference =
            |excess| halfway.reference_policy(USUAL_TOP_POLICY + excess) - USUAL_TOP_POLICY;
        assert_eq!([-100, 0, 100].map(reference), [-50, 0, 50]);
        // Far from the usual policy, the reference follows the highest one again.
        assert_eq!(reference(1100) - reference(1000), 100);
        assert_eq!(reference(-1100) - reference(-1000), -100);
    }
}
