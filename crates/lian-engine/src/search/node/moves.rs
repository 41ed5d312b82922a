//! The move loop, with late move reductions and late move pruning.

use arrayvec::ArrayVec;

use super::{Node, learning::Trial};
use crate::{
    board::{Spot, Threats},
    eval::{Candidate, Evaluator},
    score::PROVED,
    search::{
        Searcher,
        order::{take_best, top_and_uncertainty},
        shortlists,
    },
};

/// Caps the policy that later moves regain when all the earlier moves lose.
const MAX_ALL_LOSING_BONUS: i32 = 256;

/// What to do with the move from the transposition table, which was best in an earlier search of
/// the position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum TtMove {
    Unknown,
    First(Spot),
    Excluded(Spot),
}

impl<E: Evaluator> Searcher<'_, E> {
    /// Tries the node's moves. Returns the best value, and the best move if its value is above
    /// alpha.
    pub(in crate::search) fn try_moves(
        &mut self,
        node: Node,
        tt_move: TtMove,
    ) -> (Option<i32>, Option<Spot>) {
        self.instructions.run(
            #[inline(always)]
            || self.try_moves_inline(node, tt_move),
        )
    }

    #[inline(always)]
    fn try_moves_inline(&mut self, mut node: Node, tt_move: TtMove) -> (Option<i32>, Option<Spot>) {
        let (color, tuning) = (self.board.to_move(), self.tuning);
        let mut moves = std::mem::take(&mut self.plies[node.ply].moves);
        let context = self.plies[node.ply].context;
        let mut uses_shortlist = node.ply > 0 && node.depth <= tuning.shortlist_max_depth;
        if uses_shortlist {
            self.list_likely(node, &mut moves);
        } else {
            self.list_all(node.ply, &mut moves);
        }
        self.rank(node.ply, &mut moves);
        let mut tried = ArrayVec::<Spot, { shortlists::LENGTH + 1 }>::new();
        if let TtMove::Excluded(spot) = tt_move {
            moves.retain(|candidate| candidate.spot != spot);
        }
        let (mut top, uncertainty) = top_and_uncertainty(&moves);
        let mut tt_move_gap = 0;
        if let TtMove::First(spot) = tt_move {
            match moves.iter_mut().find(|candidate| candidate.spot == spot) {
                Some(candidate) => {
                    tt_move_gap = top - std::mem::replace(&mut candidate.policy, top + 1)
                }
                None if uses_shortlist => moves.push(Candidate {
                    spot,
                    policy: top + 1,
                }),
                None => {}
            }
        }
        let depths = self.move_depths(node, uncertainty);
        let depth = depths.full;
        let (mut best_value, mut best, mut all_losing_bonus) = (None::<i32>, None, 0);
        loop {
            // While all moves so far lose, no move is pruned, so that a loss is always proved.
            let non_losing_value = best_value.filter(|&value| value > -PROVED);
            let has_non_losing_move = non_losing_value.is_some();
            if moves.is_empty() && !has_non_losing_move && std::mem::take(&mut uses_shortlist) {
                self.list_all(node.ply, &mut moves);
                top = top_and_uncertainty(&moves).0;
                moves.retain(|&Candidate { spot, .. }| {
                    !tried.contains(&spot) && tt_move != TtMove::Excluded(spot)
                });
            }
            let Some(Candidate { spot, policy }) = take_best(&mut moves) else {
                break;
            };
            let threats = self.board.threats(spot, color);
            let is_lost = best_value.is_some_and(|value| value <= -PROVED);
            if is_lost {
                all_losing_bonus =
                    (top - policy).clamp(0, MAX_ALL_LOSING_BONUS) * tuning.lmr_all_losing_mul / 128;
            }
            let bonus = self.threat_bonus(threats, context.is_defending());
            let gap = depths.reference_policy(top) - all_losing_bonus - policy;
            let mut reduced = depths.reduced(gap, bonus, is_lost);
            if let Some(best_value) = non_losing_value {
                reduced -= depths.rank_reduction(tried.len(), threats) + depths.gap_correction(gap);
                reduced = (reduced + self.disappointment_bonus(node, best_value)).min(depth);
            }
            // Late move pruning.
            let is_pruned = |reduced| reduced < depths.least && has_non_losing_move;
            if is_pruned(reduced) {
                break;
            }
            let reduced =
                best_value.map_or(depth, |_| reduced) - self.unused_threat_reduction(node, spot);
            if is_pruned(reduced) || self.board.is_forbidden(spot) {
                continue;
            }
            self.expect_follow_up(node.ply, spot, best_value.is_none());
            let nodes = self.budget.nodes;
            let value = match best_value {
                _ if threats.has(Threats::FIVE) => {
                    self.plies[node.ply + 1].line.clear();
                    self.plies[node.ply + 1].best_move = None;
                    node.win_in(1)
                }
                None if reduced == depth => {
                    let extension = self.first_move_extension(node, threats, tt_move_gap);
                    self.try_move(spot, node.child(depth + extension))
                }
                _ => self.try_later_move(spot, node, reduced, depth),
            };
            if self.budget.is_spent() {
                break;
            }
            if !matches!(tt_move, TtMove::Excluded(_)) {
                let trial = Trial {
                    candidate: Candidate { spot, policy },
                    rank: tried.len(),
                    is_tt_move: tt_move == TtMove::First(spot),
                    uncertainty,
                    value,
                };
                self.learn_from(node, &trial);
            }
            if Some(value) > best_value {
                best_value = Some(value);
                self.plies[node.ply].best_move = Some(spot);
            }
            if node.ply == 0 {
                self.record_root_move(spot, value, self.budget.nodes - nodes);
            }
            if value > node.alpha {
                best = Some(spot);
                self.update_pv(node.ply, spot);
                if value >= node.beta {
                    self.plies[node.ply].killer = Some(spot);
                    self.history
                        .update_move_history(context, node.depth, spot, &tried);
                    break;
                }
                node.alpha = value;
            } else {
                self.boost_refutation(node.ply, &mut moves, node.alpha - value, top);
            }
            tried.try_push(spot).ok();
        }
        self.plies[node.ply].moves = moves;
        (best_value, best)
    }

    /// Principal variation search with late move reductions: a null window at reduced depth first,
    /// and a re-search each time that the move fails high.
    fn try_later_move(&mut self, spot: Spot, node: Node, reduced: i32, depth: i32) -> i32 {
        let mut value = self.try_move(spot, node.null_window_child(reduced));
        if value > node.alpha
            && let Some(depth) = self.research_depth(node, reduced, depth)
        {
            value = self.try_move(spot, node.null_window_child(depth));
        }
        if value > node.alpha && node.is_pv() && !self.budget.is_spent() {
            let challenger = (spot, value);
            value = self.try_move(spot, node.child(depth));
            self.plies[node.ply].challenger = self.budget.is_spent().then_some(challenger);
        }
        value
    }
}
