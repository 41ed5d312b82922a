//! The search's tunable parameters.

mod casual;
mod helper;
#[cfg(feature = "lab")]
mod tunables;

use serde::Deserialize;

/// The depth of one move. Depth is counted in fractions of a move.
pub(super) const PLY: i32 = 128;

/// The search's parameters. A depth of [`PLY`] is one move, and factors are in 128ths. Values and
/// policy are in the evaluator's units. A move's policy gap is how far its policy is below the
/// position's highest.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tuning {
    /// The depth that any unforced move uses up.
    pub(super) depth_step: i32,
    /// The depth that a move uses up when it has to prevent an open four.
    pub(super) defence_depth_step: i32,
    /// The depth that each iteration of iterative deepening adds.
    pub(super) iteration_step: i32,
    /// Every move is reduced by this factor times the uncertainty about the most promising move.
    pub(super) uncertainty_reduction_mul: i32,
    /// How much `uncertainty_reduction_mul` grows for each move of depth beyond two.
    pub(super) uncertainty_reduction_mul_per_ply: i32,
    /// How much smaller `uncertainty_reduction_mul` is at a cut node, and how much larger elsewhere.
    pub(super) uncertainty_reduction_cut_node: i32,
    /// Late move reductions (LMR): a move is reduced by this factor times its policy gap.
    pub(super) lmr_policy_mul: i32,
    /// Replaces `lmr_policy_mul` on the principal variation.
    pub(super) lmr_pv_policy_mul: i32,
    /// Replaces `lmr_policy_mul` for a side that has to prevent an open four.
    pub(super) lmr_defence_policy_mul: i32,
    /// How much less a policy gap counts for each move of depth beyond two.
    pub(super) lmr_policy_depth_mul: i32,
    /// How much less a policy gap counts where the value is expected to rise e times as far as
    /// usual.
    pub(super) lmr_policy_rise_mul: i32,
    /// A policy gap counts more by this factor times the uncertainty about the most promising move.
    pub(super) lmr_policy_uncertainty_mul: i32,
    /// How much more a policy gap counts for every four moves from the root.
    pub(super) lmr_policy_ply_mul: i32,
    /// The factor by which the policy gaps narrow where the search has raised the highest policy,
    /// and widen where it has lowered it.
    pub(super) lmr_top_policy_mul: i32,
    /// The extra reduction of later moves at a cut node.
    pub(super) lmr_cut_node: i32,
    /// Later moves are reduced by this much less where the last search of the position failed low.
    pub(super) lmr_failed_low_bonus: i32,
    /// Later moves regain this factor times how far the best value so far is below alpha.
    pub(super) lmr_below_alpha_mul: i32,
    /// Later moves regain this factor times how far the best value so far is below the static value.
    pub(super) lmr_below_static_mul: i32,
    /// Each move that has failed makes it likelier that all will. So from the fourth move on, each is
    /// reduced by this much more than the move before it, at a depth of two moves.
    pub(super) lmr_rank_step: i32,
    /// How much `lmr_rank_step` grows for each further move of depth.
    pub(super) lmr_rank_step_per_ply: i32,
    /// Replaces `lmr_rank_step` on the principal variation.
    pub(super) lmr_pv_rank_step: i32,
    /// A four is reduced by this much more for each move that has failed.
    pub(super) lmr_four_rank_step: i32,
    /// A move that fails high is searched again only if it was reduced by more than this.
    pub(super) lmr_research_margin: i32,
    /// Outside the principal variation, that second search gains this factor times the move's
    /// reduction. A move that succeeds against the policy deserves a closer look.
    pub(super) research_extension_mul: i32,
    /// A move that makes a four is reduced by this much less.
    pub(super) lmr_four_bonus: i32,
    /// Replaces `lmr_four_bonus` for a side that has to prevent an open four.
    pub(super) lmr_defending_four_bonus: i32,
    /// A four that prepares no other threat is reduced by this much more.
    pub(super) lmr_bare_four: i32,
    /// A move that makes an open three is reduced by this much less.
    pub(super) lmr_three_bonus: i32,
    /// After a four that was not the first move tried, the reduction of a next move that lies apart
    /// from the four. That move has been searched without the four, and seldom gains by it.
    pub(super) unused_four_reduction: i32,
    /// The same after any open three.
    pub(super) unused_three_reduction: i32,
    /// The depth that the first move gains if it makes a four, outside the principal variation.
    pub(super) first_four_extension: i32,
    /// The move from the transposition table is reduced by this factor times its policy gap.
    pub(super) unlikely_tt_move_mul: i32,
    /// Internal iterative reduction: the depth that a position loses if it is expected to have a good
    /// move, and the transposition table has none.
    pub(super) no_tt_move_reduction: i32,
    /// The depth that a position on the principal variation loses. Its moves are reduced less than
    /// others, so it would take too much of the search.
    pub(super) pv_reduction: i32,
    /// How far above depth 0 the search stops on the principal variation.
    pub(super) pv_horizon_reduction: i32,
    /// If all earlier moves lose, this factor times a move's policy gap is taken off the gaps of
    /// that move and the later moves.
    pub(super) lmr_all_losing_mul: i32,
    /// A position is reduced by this factor times how far its value is below beta.
    pub(super) below_beta_reduction_mul: i32,
    /// The depth that a position below beta gains when its value is expected to rise e times as far
    /// as usual.
    pub(super) rise_extension: i32,
    /// The depth that a position above beta gains when its value is expected to fall e times as far
    /// as usual.
    pub(super) fall_extension: i32,
    /// A position gains depth by this factor times how far its static value is below what the
    /// position before it implied: the last move was better than the network expected.
    pub(super) surprise_extension_mul: i32,
    /// Such a position's static value is raised by this factor times the same distance.
    pub(super) surprise_discount: i32,
    /// What is taken off the static value of a side that has to prevent an open four.
    pub(super) defence_penalty: i32,
    /// How far below depth 0 the search continues for such a rise.
    pub(super) rise_horizon_extension: i32,
    /// How far below depth 0 the search continues for such a fall.
    pub(super) fall_horizon_extension: i32,
    /// The factor by which the razoring margin grows for such a rise.
    pub(super) razoring_rise_mul: i32,
    /// The factor by which the reverse futility margin grows for such a fall.
    pub(super) rfp_fall_mul: i32,
    /// The quiescence search is skipped where the expected rise, in the evaluator's units, is below
    /// this.
    pub(super) qsearch_min_rise: i32,
    /// Moves a value that fails high towards beta, by the fraction
    /// `fail_high_blend / (depth + PLY)` of its lead.
    pub(super) fail_high_blend: i32,
    /// Up to this depth, a position takes its moves from a shortlist. Above, the policy of every
    /// move is computed.
    pub(super) shortlist_max_depth: i32,
    /// At depth 0, a shortlist's moves with a larger policy gap than this are left out.
    pub(super) shortlist_max_gap: i32,
    /// How far below depth 0 the search continues for a side that has to prevent an open four.
    pub(super) defence_horizon_extension: i32,
    /// Late move pruning (LMP): a move is skipped when its reduction takes the depth further below
    /// 0 than this.
    pub(super) lmp_margin: i32,
    /// Reverse futility pruning (RFP): a position fails high if its static value is above beta by
    /// this, plus `rfp_margin_per_ply` for each move of depth.
    pub(super) rfp_margin: i32,
    pub(super) rfp_margin_per_ply: i32,
    /// Razoring: a position gets only the quiescence search if its value is below alpha by this,
    /// plus `razoring_margin_per_ply` for each move of depth.
    pub(super) razoring_margin: i32,
    pub(super) razoring_margin_per_ply: i32,
    /// Null-move pruning (NMP): where the value is above beta by this, the side tries passing, with
    /// `nmp_reduction` less depth.
    pub(super) nmp_margin: i32,
    pub(super) nmp_reduction: i32,
    /// Whether only a cut node tries passing.
    pub(super) nmp_needs_cut_node: bool,
    /// The policy added to the killer move, which last caused a beta cutoff at the same ply.
    pub(super) killer_bonus: i32,
    /// The policy added to the killer move from two moves before.
    pub(super) earlier_killer_bonus: i32,
    /// How fast the policy's [adjustments](super::adjustments) are learnt at depth 0, and how much
    /// faster for each move of depth.
    pub(super) adjustment_rate: i32,
    pub(super) adjustment_rate_per_ply: i32,
    /// The factor by which a success counts for more than a failure, and twice that after the first
    /// move. It costs more to overlook a good move than to try a bad one.
    pub(super) adjustment_success_mul: i32,
    /// The factor by which a result counts for more at a cut node, and for less elsewhere.
    pub(super) adjustment_cut_node_mul: i32,
    /// The factor by which a result counts for more with each move that was tried before it.
    pub(super) adjustment_rank_mul: i32,
    /// The factor by which the opponent's adjustments count.
    pub(super) opposing_adjustment_weight: i32,
    /// The factor by which the adjustments carry over to the next search.
    pub(super) adjustment_retention: i32,
    /// The policy added to the point on which the opponent has refuted a null move.
    pub(super) nmp_threat_bonus: i32,
    /// The factor by which a root move's policy rises towards the policy that its share of the
    /// nodes implies.
    pub(super) root_effort_weight: i32,
    /// History heuristic: the most policy that a move gains or loses by its history score.
    pub(super) history_weight: i32,
    /// The factor by which history scores carry over to the next search.
    pub(super) history_retention: i32,
    /// The policy added to the counter move, which last caused a beta cutoff after the same two
    /// moves.
    pub(super) counter_move_bonus: i32,
    /// The policy added to the point on which the opponent has just refuted another move.
    pub(super) refutation_bonus: i32,
    /// The point that gets `refutation_bonus` also gains this factor times how far below alpha the
    /// refuted move was.
    pub(super) refutation_bonus_mul: i32,
    /// The factor by which the correction history is added to the static value.
    pub(super) correction_history_weight: i32,
    /// The factor by which the correction history carries over to the next search.
    pub(super) correction_history_retention: i32,
    /// The depth that is added where the move from the transposition table is better than all other
    /// moves by `singular_margin`.
    pub(super) singular_extension: i32,
    pub(super) singular_margin: i32,
    /// The least depth at which a move is tested for the singular extension.
    pub(super) singular_min_depth: i32,
    /// An entry in the transposition table is kept if it is deeper than a new bound by more than
    /// this.
    pub(super) tt_replace_margin: i32,
    /// Quiescence search: the most fours in a row that are tried where the depth runs out.
    pub(super) qsearch_max_fours: u32,
    /// Whether the wins that the quiescence search finds go into the transposition table.
    pub(super) qsearch_stores_wins: bool,
    /// Whether fouls are left out before the policies are compared. The network has not learnt a
    /// foul's policy, and a high one would reduce every legal move.
    pub(super) drops_fouls: bool,
    /// The VCF solver first runs at the root after this many nodes. Below level 7, the search for
    /// an ordinary move ends before then.
    pub(super) vcf_start_nodes: u64,
    /// The VCF solver may use this factor times the nodes of the main search.
    pub(super) vcf_node_share: u64,
    /// Whether the search answers with a move that has beaten the best one, though the budget ran out
    /// before its exact value was known.
    pub(super) trusts_unfinished_move: bool,
    /// Half the width of the first aspiration window around the last iteration's value.
    pub(super) aspiration_window: i32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            depth_step: 86,
            defence_depth_step: 32,
            uncertainty_reduction_mul: 45,
            lmr_policy_mul: 194,
            lmr_pv_policy_mul: 145,
            lmr_defence_policy_mul: 186,
            lmr_top_policy_mul: 46,
            lmr_four_bonus: 55,
            lmr_all_losing_mul: 50,
            below_beta_reduction_mul: 31,
            rise_extension: 22,
            fall_extension: 15,
            rise_horizon_extension: 80,
            fall_horizon_extension: 48,
            razoring_rise_mul: 45,
            rfp_fall_mul: 24,
            qsearch_min_rise: -30,
            fail_high_blend: 80,
            shortlist_max_depth: 6 * PLY,
            refutation_bonus_mul: 40,
            defence_horizon_extension: 125,
            lmp_margin: 235,
            rfp_margin: 190,
            rfp_margin_per_ply: 50,
            razoring_margin: 275,
            razoring_margin_per_ply: 78,
            nmp_margin: 245,
            killer_bonus: 60,
            nmp_threat_bonus: 130,
            root_effort_weight: 88,
            lmr_research_margin: 95,
            history_weight: 80,
            history_retention: 80,
            counter_move_bonus: 75,
            refutation_bonus: 113,
            lmr_cut_node: 62,
            correction_history_weight: 185,
            correction_history_retention: 100,
            singular_extension: 100,
            tt_replace_margin: 240,
            qsearch_stores_wins: true,
            vcf_node_share: 384,
            drops_fouls: true,
            lmr_defending_four_bonus: 125,
            lmr_bare_four: 70,
            lmr_three_bonus: 133,
            unused_four_reduction: 160,
            unused_three_reduction: 70,
            first_four_extension: 28,
            no_tt_move_reduction: 80,
            earlier_killer_bonus: 45,
            adjustment_rate: 290,
            adjustment_success_mul: 24,
            adjustment_rate_per_ply: 18,
            opposing_adjustment_weight: 38,
            adjustment_retention: 120,
            singular_margin: 90,
            aspiration_window: 55,
            iteration_step: 163,
            lmr_rank_step: 35,
            lmr_rank_step_per_ply: 3,
            lmr_pv_rank_step: 20,
            lmr_four_rank_step: 10,
            research_extension_mul: 20,
            surprise_extension_mul: 18,
            surprise_discount: 20,
            shortlist_max_gap: 420,
            singular_min_depth: 5 * PLY + PLY / 2,
            uncertainty_reduction_mul_per_ply: 3,
            uncertainty_reduction_cut_node: 5,
            lmr_policy_depth_mul: 6,
            lmr_policy_rise_mul: 22,
            lmr_policy_uncertainty_mul: 26,
            lmr_policy_ply_mul: 8,
            lmr_failed_low_bonus: 38,
            lmr_below_alpha_mul: 30,
            lmr_below_static_mul: 14,
            unlikely_tt_move_mul: 10,
            pv_reduction: 8,
            pv_horizon_reduction: 55,
            defence_penalty: 24,
            nmp_needs_cut_node: true,
            adjustment_cut_node_mul: 20,
            adjustment_rank_mul: 10,
            trusts_unfinished_move: true,
            ..Self::CASUAL
        }
    }
}

impl Tuning {
    /// Whether any position takes its moves from a shortlist.
    pub(super) fn has_shortlists(&self) -> bool {
        self.shortlist_max_depth > i32::MIN
    }

    pub(super) fn has_adjustments(&self) -> bool {
        self.adjustment_rate > 0
    }
}
