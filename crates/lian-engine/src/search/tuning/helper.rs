//! How a helper thread's search differs from the main thread's.

use super::Tuning;

impl Tuning {
    /// The parameters of a helper thread. A helper is of use where it finds what the main thread
    /// misses. So it relies more on what it has learnt and less on the network, and tries more fours.
    pub(in crate::search) fn for_helper(self) -> Self {
        Self {
            adjustment_rate: self.adjustment_rate + 110,
            adjustment_success_mul: self.adjustment_success_mul + 50,
            opposing_adjustment_weight: self.opposing_adjustment_weight + 15,
            history_weight: self.history_weight + 60,
            correction_history_weight: self.correction_history_weight + 50,
            surprise_discount: self.surprise_discount + 16,
            surprise_extension_mul: self.surprise_extension_mul + 8,
            lmr_policy_mul: self.lmr_policy_mul - 12,
            lmr_rank_step: self.lmr_rank_step - 3,
            qsearch_min_rise: self.qsearch_min_rise.saturating_sub(40),
            qsearch_max_fours: self.qsearch_max_fours + 5,
            // The VCF solver shares nothing, so a helper would only repeat the main thread's work.
            vcf_start_nodes: u64::MAX,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_learns_faster_than_the_main_thread_however_fast_that_learns() {
        for adjustment_rate in [100, 1000] {
            let main = Tuning {
                adjustment_rate,
                ..Tuning::default()
            };
            assert!(main.for_helper().adjustment_rate > adjustment_rate);
        }
    }

    #[test]
    fn a_helper_never_skips_a_quiescence_search_that_the_main_thread_makes() {
        for main in [Tuning::default(), Tuning::CASUAL] {
            assert!(main.for_helper().qsearch_min_rise <= main.qsearch_min_rise);
        }
    }
}
