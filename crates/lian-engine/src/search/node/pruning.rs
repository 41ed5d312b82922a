//! Pruning of whole positions, and the singular extension.

use super::{Node, TtMove};
use crate::search::{
    Searcher,
    table::{Bound, Entry},
    tuning::PLY,
};
use crate::{
    board::{Spot, Urgency},
    eval::{Estimate, Evaluator},
    score::{PROVED, WIN},
    solve::vcf::VcfSearch,
};

impl<E: Evaluator> Searcher<'_, E> {
    /// The value of a position whose moves need no search, because the depth has run out or the
    /// position can be pruned.
    pub(super) fn prune(
        &mut self,
        node: Node,
        urgency: Urgency,
        estimate: Estimate,
    ) -> Option<i32> {
        let may_prune = !node.is_pv() && node.beta.abs() < PROVED;
        let (tuning, value) = (self.tuning, estimate.value);
        let scale =
            (128 + node.swing(estimate, tuning.razoring_rise_mul, tuning.rfp_fall_mul)).max(32);
        let margin = |base: i32, per_ply: i32| (base + per_ply * node.depth / PLY) * scale / 128;
        // Reverse futility pruning: so large a lead is seldom lost within the remaining depth.
        if may_prune && value - margin(tuning.rfp_margin, tuning.rfp_margin_per_ply) >= node.beta {
            return Some((value + node.beta) / 2);
        }
        // Null-move pruning: an extra stone never hurts, except by a foul, so a side that stays
        // ahead after passing need not try its moves.
        let has_passed = self
            .board
            .last()
            .is_some_and(|(_, color)| color == self.board.to_move());
        if may_prune
            && urgency == Urgency::Free
            && node.depth > PLY
            && value - tuning.nmp_margin >= node.beta
            && !has_passed
            && (node.is_cut || !tuning.nmp_needs_cut_node)
        {
            self.board.pass();
            let after_pass = -self.search(node.child(node.depth - tuning.nmp_reduction));
            self.board.pass();
            if after_pass >= node.beta {
                return Some(after_pass.min(value));
            }
            self.plies[node.ply].threat = self.plies[node.ply + 1].best_move;
        }
        // Razoring: this far behind, only a win by fours can help, and the quiescence search looks
        // for such a win.
        let is_razored =
            value + margin(tuning.razoring_margin, tuning.razoring_margin_per_ply) <= node.alpha;
        let horizon_extension = i32::from(urgency == Urgency::Defend)
            * tuning.defence_horizon_extension
            - i32::from(node.is_pv()) * tuning.pv_horizon_reduction
            + node.swing(
                estimate,
                tuning.rise_horizon_extension,
                tuning.fall_horizon_extension,
            );
        if node.depth + horizon_extension > 0 && !(may_prune && is_razored) {
            return None;
        }
        if value >= node.beta || i32::from(estimate.rise) < tuning.qsearch_min_rise {
            return Some(value);
        }
        let Some(plies) =
            VcfSearch::quick(&mut self.board, &mut self.budget, tuning.qsearch_max_fours)
        else {
            return Some(value);
        };
        if tuning.qsearch_stores_wins {
            let win = Entry {
                best: None,
                value: WIN - plies,
                depth: 0,
                bound: Bound::Lower,
            };
            self.table.put(self.board.hash(), win);
        }
        Some(node.win_in(plies))
    }

    /// Singular extension: whether a shallower search finds every other move clearly worse than the
    /// move from the transposition table.
    pub(super) fn is_singular(&mut self, node: Node, entry: Entry, first: Spot) -> bool {
        let is_trusted = entry.bound != Bound::Upper && entry.depth >= node.depth - 3 * PLY;
        if node.depth < self.tuning.singular_min_depth || !is_trusted || entry.value.abs() >= PROVED
        {
            return false;
        }
        let alpha = entry.value - self.tuning.singular_margin;
        let shallower = Node {
            alpha,
            depth: node.depth / 2,
            ..node
        };
        let (others, _) = self.try_moves(shallower.null_window(), TtMove::Excluded(first));
        others.is_none_or(|value| value <= alpha)
    }
}
