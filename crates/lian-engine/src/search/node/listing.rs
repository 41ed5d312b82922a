//! Lists a position's moves, and scores them for move ordering.

use super::{MAX_DEFICIT, Node};
use crate::{
    board::Threats,
    eval::{Candidate, Evaluator, POLICY_UNIT},
    search::{Ply, Searcher, adjustments::Slots, history::History, shortlists::Shortlist},
};

impl<E: Evaluator> Searcher<'_, E> {
    /// Lists the position's moves with their policies, of which the highest is 0. At the root, `moves`
    /// is already filled.
    #[inline(always)]
    pub(super) fn list_all(&mut self, ply: usize, moves: &mut Vec<Candidate>) {
        if ply > 0 {
            moves.clear();
            if self.plies[ply].context.is_defending() {
                moves.extend(self.board.defences().iter().copied().map(Candidate::from));
            } else {
                moves.extend(self.board.neighbourhood().iter().map(Candidate::from));
            }
            let color = self.board.to_move();
            if self.tuning.drops_fouls
                && self.board.has_fouls(color)
                && self.board.all_threats(color).has(Threats::FOUL)
            {
                moves.retain(|candidate| !self.board.is_foul(candidate.spot));
            }
        }
        self.evaluator.set_policies(&self.board, moves);
        let top = moves.iter().map(|candidate| candidate.policy).max();
        for candidate in moves {
            candidate.policy -= top.unwrap_or(0);
        }
    }

    /// Lists only the moves on the position's shortlist that this depth might reach.
    #[inline(always)]
    pub(super) fn list_likely(&mut self, node: Node, moves: &mut Vec<Candidate>) {
        let hash = self.board.hash();
        let shortlist = if let Some(shortlist) = self.shortlists.get(hash) {
            self.evaluator.expect_children(&self.board);
            shortlist
        } else {
            self.list_all(node.ply, moves);
            let shortlist = Shortlist::of(moves);
            self.shortlists.put(hash, &shortlist);
            shortlist
        };
        shortlist.read(self.reachable_gap(node), moves);
    }

    /// Adds to each move's policy its adjustment, its history score, and the killer, threat and
    /// counter-move bonuses.
    #[inline(always)]
    pub(super) fn rank(&self, ply: usize, moves: &mut [Candidate]) {
        let Ply {
            context,
            killer,
            threat,
            ..
        } = self.plies[ply];
        let (scores, counter_move) = (
            self.history.scores(context),
            self.history.counter_move(context),
        );
        let tuning = &self.tuning;
        let earlier_killer = ply.checked_sub(2).and_then(|ply| self.plies[ply].killer);
        // The default spot is no move.
        let [killer, earlier_killer, threat] =
            [killer, earlier_killer, threat].map(Option::unwrap_or_default);
        for Candidate { spot, policy } in &mut *moves {
            *policy += i32::from(scores[spot.index()]) * tuning.history_weight / History::MAX_SCORE;
            *policy += i32::from(*spot == killer) * tuning.killer_bonus;
            *policy += i32::from(*spot == earlier_killer) * tuning.earlier_killer_bonus;
            *policy += i32::from(*spot == threat) * tuning.nmp_threat_bonus;
            *policy += i32::from(*spot == counter_move) * tuning.counter_move_bonus;
        }
        if tuning.has_adjustments() {
            let (adjustments, slots) = (&self.history.adjustments, Slots::of(&self.board, context));
            for Candidate { spot, policy } in &mut *moves {
                *policy +=
                    adjustments.of(&self.board, slots, *spot, tuning.opposing_adjustment_weight);
            }
        }
        if ply == 0 {
            self.boost_root_moves_by_effort(moves);
        }
    }

    /// Raises the policy of the point on which the opponent has just refuted a move, leaving it
    /// `deficit` below alpha. The opponent's best point is often a good move for this side too.
    #[inline(always)]
    pub(super) fn boost_refutation(
        &self,
        ply: usize,
        moves: &mut [Candidate],
        deficit: i32,
        top: i32,
    ) {
        if let Some(refutation) = self.plies[ply + 1].best_move
            && let Some(candidate) = moves.iter_mut().find(|other| other.spot == refutation)
        {
            let bonus = self.tuning.refutation_bonus
                + deficit.min(MAX_DEFICIT) * self.tuning.refutation_bonus_mul / 128;
            candidate.policy = (candidate.policy + bonus).min(top);
        }
    }

    /// Raises the policy of a root move that took many nodes to refute. The move's share of the
    /// nodes estimates its chance of being best.
    fn boost_root_moves_by_effort(&self, moves: &mut [Candidate]) {
        /// Fewer nodes than this say nothing about a move.
        const MIN_EFFORT: u64 = 100;
        let top = moves.iter().map(|candidate| candidate.policy).max();
        let most = self.effort.iter().map(|&(_, nodes)| nodes).max();
        let Some((top, most @ MIN_EFFORT..)) = top.zip(most) else {
            return;
        };
        for Candidate { spot, policy } in moves {
            if let Some(&(_, nodes)) = self.effort.iter().find(|(known, _)| known == spot) {
                let share = (nodes + 1) as f64 / most as f64;
                let earned = top + (share.ln() * f64::from(POLICY_UNIT)) as i32;
                *policy += (earned - *policy).max(0) * self.tuning.root_effort_weight / 128;
            }
        }
    }
}
