//! The parameters that the lab tunes.

use super::Tuning;

impl Tuning {
    /// The parameters that SPSA tunes together, each with its name and a perturbation that is large
    /// enough to affect play.
    pub(crate) fn tunables(&mut self) -> [(&'static str, &mut i32, f64); 66] {
        macro_rules! named {
            ($($field:ident: $change:literal,)*) => {
                [$((stringify!($field), &mut self.$field, f64::from($change))),*]
            };
        }
        named! {
            depth_step: 24,
            defence_depth_step: 20,
            uncertainty_reduction_mul: 20,
            lmr_policy_mul: 45,
            lmr_pv_policy_mul: 35,
            lmr_cut_node: 45,
            lmr_research_margin: 40,
            lmr_four_bonus: 50,
            lmr_all_losing_mul: 40,
            below_beta_reduction_mul: 35,
            rise_extension: 25,
            fall_extension: 15,
            rise_horizon_extension: 30,
            fall_horizon_extension: 40,
            razoring_rise_mul: 35,
            rfp_fall_mul: 24,
            fail_high_blend: 30,
            defence_horizon_extension: 60,
            lmp_margin: 70,
            rfp_margin: 50,
            rfp_margin_per_ply: 25,
            razoring_margin: 70,
            razoring_margin_per_ply: 50,
            nmp_margin: 80,
            killer_bonus: 25,
            nmp_threat_bonus: 70,
            root_effort_weight: 40,
            history_weight: 90,
            counter_move_bonus: 45,
            refutation_bonus: 50,
            refutation_bonus_mul: 30,
            correction_history_weight: 50,
            singular_extension: 25,
            lmr_defence_policy_mul: 45,
            lmr_top_policy_mul: 30,
            lmr_defending_four_bonus: 50,
            lmr_bare_four: 50,
            lmr_three_bonus: 45,
            unused_four_reduction: 90,
            unused_three_reduction: 55,
            first_four_extension: 25,
            no_tt_move_reduction: 60,
            earlier_killer_bonus: 35,
            adjustment_rate: 70,
            opposing_adjustment_weight: 25,
            surprise_discount: 14,
            surprise_extension_mul: 12,
            research_extension_mul: 14,
            lmr_four_rank_step: 10,
            lmr_pv_rank_step: 14,
            uncertainty_reduction_mul_per_ply: 8,
            uncertainty_reduction_cut_node: 20,
            lmr_policy_depth_mul: 8,
            lmr_policy_rise_mul: 30,
            lmr_policy_uncertainty_mul: 35,
            lmr_policy_ply_mul: 20,
            lmr_failed_low_bonus: 45,
            lmr_below_alpha_mul: 50,
            lmr_below_static_mul: 40,
            unlikely_tt_move_mul: 30,
            pv_reduction: 20,
            pv_horizon_reduction: 75,
            defence_penalty: 28,
            adjustment_cut_node_mul: 45,
            adjustment_rank_mul: 24,
            lmr_rank_step: 14,
        }
    }
}
