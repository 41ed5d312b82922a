//! The alpha-beta search of one position.
//!
//! Depth is spent by probability: a move takes more of it the less likely the evaluator thinks it is to be best. So
//! forced replies cost nothing, and sharp lines are followed much further than quiet ones.

mod pruning;

use super::{
    Searcher,
    order::{History, take_best, top_and_uncertainty},
    table::{Bound, Entry},
    tuning::PLY,
};
use crate::{
    board::{Spot, Threats, Urgency},
    eval::{Candidate, Evaluator},
    score::{PROVED, WIN},
};

/// A position's part in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    /// The number of moves since the root.
    pub(super) ply: usize,
}

impl Node {
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn child(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
        }
    }

    /// Asks only whether the value is above alpha.
    fn narrowed(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    /// The value of making five `plies` moves from here.
    fn win_in(self, plies: i32) -> i32 {
        WIN - self.ply as i32 - plies
    }
}

/// Counts a win or loss from `plies` moves later. The table counts from its position, the search from the root.
fn rebased(value: i32, plies: i32) -> i32 {
    if value.abs() >= PROVED {
        value + value.signum() * plies
    } else {
        value
    }
}

impl<E: Evaluator> Searcher<'_, E> {
    /// The value of the position after `spot`, for the side that plays it.
    fn try_move(&mut self, spot: Spot, child: Node) -> i32 {
        // The wait for memory then overlaps with placing the stone.
        let hash = self.board.hash_after(spot);
        self.table.prefetch(hash);
        self.evaluator.expect(hash, child.depth > 0);
        self.board.play(spot);
        let value = -self.search(child);
        self.board.undo();
        value
    }

    fn note_line(&mut self, ply: usize, spot: Spot) {
        let (line, later) = self.plies.split_at_mut(ply + 1);
        line[ply].line.clear();
        line[ply].line.push(spot);
        line[ply].line.extend(&later[0].line);
    }

    /// The value of a position below the root. Once the budget is spent, the result means nothing.
    fn search(&mut self, node: Node) -> i32 {
        self.plies[node.ply].line.clear();
        if self.budget.spend() || self.board.is_full() {
            return 0;
        }
        let urgency = self.board.urgency();
        match urgency {
            Urgency::Wins { plies, .. } => return node.win_in(plies),
            Urgency::Lost => return -node.win_in(2),
            // Mate distance pruning: no five is possible sooner than that.
            _ if node.alpha >= node.win_in(3) => return node.alpha,
            _ if node.beta <= -node.win_in(4) => return node.beta,
            Urgency::Block(spot) => {
                self.evaluator.follow(&self.board);
                let value = self.try_move(spot, node.child(node.depth));
                if node.is_principal() {
                    self.note_line(node.ply, spot);
                }
                return value;
            }
            Urgency::Defend | Urgency::Free => {}
        }
        let stored = self.table.get(self.board.hash()).map(|entry| Entry {
            value: rebased(entry.value, -(node.ply as i32)),
            ..entry
        });
        if let Some(entry) = stored
            && !node.is_principal()
            && (entry.depth >= node.depth
                || entry.value.abs() >= PROVED && entry.settles(-PROVED, PROVED))
            && entry.settles(node.alpha, node.beta)
        {
            return entry.value;
        }
        if let Some(value) = self.prune(node, urgency, stored) {
            return value;
        }
        let first = stored
            .and_then(|entry| entry.best)
            .filter(|&spot| self.board.is_vacant(spot));
        let depth = match stored.zip(first) {
            Some((entry, first)) if self.is_singular(node, urgency, entry, first) => {
                node.depth + self.tuning.singular
            }
            _ => node.depth,
        };
        self.list_moves(node.ply, urgency);
        let (value, best) = self.try_moves(Node { depth, ..node }, first);
        if self.budget.is_spent() {
            return 0;
        }
        // The side need not be lost just because it has no legal move nearby: it can pass.
        let value = value.unwrap_or(if urgency == Urgency::Defend {
            -node.win_in(4)
        } else {
            0
        });
        let bound = match value {
            _ if value >= node.beta => Bound::AtLeast,
            _ if value <= node.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let entry = Entry {
            best: best.or(first),
            value: rebased(value, node.ply as i32),
            depth: node.depth,
            bound,
        };
        let is_outweighed =
            stored.is_some_and(|old| old.depth > node.depth + self.tuning.overwrite);
        if !is_outweighed || bound == Bound::Exact || value.abs() >= PROVED {
            self.table.put(self.board.hash(), entry);
        }
        value
    }

    fn list_moves(&mut self, ply: usize, urgency: Urgency) {
        let moves = &mut self.plies[ply].moves;
        moves.clear();
        match urgency {
            Urgency::Defend => {
                moves.extend(self.board.defences().iter().copied().map(Candidate::from))
            }
            _ => moves.extend(self.board.neighbourhood().iter().map(Candidate::from)),
        }
    }

    /// Tries the moves listed for the node, `first` first. Gives their best value, and the move if it is above alpha.
    pub(super) fn try_moves(
        &mut self,
        mut node: Node,
        first: Option<Spot>,
    ) -> (Option<i32>, Option<Spot>) {
        let (color, tuning) = (self.board.to_move(), self.tuning);
        let mut moves = std::mem::take(&mut self.plies[node.ply].moves);
        self.evaluator.weigh(&self.board, &mut moves);
        let killer = self.plies[node.ply].killer;
        for Candidate { spot, policy } in &mut moves {
            *policy += self.history.get(color, *spot) * tuning.history / History::MOST;
            *policy += if Some(*spot) == killer {
                tuning.killer
            } else {
                0
            };
        }
        let (top, uncertainty) = top_and_uncertainty(&moves);
        if let Some(candidate) = moves
            .iter_mut()
            .find(|candidate| Some(candidate.spot) == first)
        {
            candidate.policy = top + 1;
        }
        let step = if self.board.all_threats(!color).has(Threats::OPEN_FOUR) {
            tuning.defence_step
        } else {
            tuning.step
        };
        let depth = node.depth - step - uncertainty * tuning.uncertainty / 128;
        let factor = if node.is_principal() {
            tuning.principal_reduction
        } else {
            tuning.reduction
        };
        let (mut best_value, mut best) = (None, None);
        let mut tried = arrayvec::ArrayVec::<Spot, 16>::new();
        while let Some(Candidate { spot, policy }) = take_best(&mut moves) {
            let reduced = depth - (top - policy).max(0) * factor / 128;
            // Late move pruning. Every move is tried for as long as all lose, so a loss is never a guess.
            if reduced + step < -tuning.slack && best_value.is_some_and(|value| value > -PROVED) {
                break;
            }
            if self.board.is_forbidden(spot) {
                continue;
            }
            let nodes = self.budget.nodes;
            let value = match best_value {
                _ if self.board.threats(spot, color).has(Threats::FIVE) => {
                    self.plies[node.ply + 1].line.clear();
                    node.win_in(1)
                }
                None => self.try_move(spot, node.child(depth)),
                Some(_) => self.try_later_move(spot, node, reduced, depth),
            };
            if self.budget.is_spent() {
                break;
            }
            best_value = best_value.max(Some(value));
            if node.ply == 0 {
                self.note_root_move(spot, value, self.budget.nodes - nodes);
            }
            if value > node.alpha {
                best = Some(spot);
                self.note_line(node.ply, spot);
                if value >= node.beta {
                    self.reward(node, spot, &tried);
                    break;
                }
                node.alpha = value;
            }
            tried.try_push(spot).ok();
        }
        self.plies[node.ply].moves = moves;
        (best_value, best)
    }

    /// Principal variation search with late move reductions: a null window at reduced depth first, and a re-search
    /// each time that the move fails high.
    fn try_later_move(&mut self, spot: Spot, node: Node, reduced: i32, depth: i32) -> i32 {
        let mut value = self.try_move(spot, node.narrowed().child(reduced));
        if value > node.alpha && reduced < depth && depth > 0 {
            value = self.try_move(spot, node.narrowed().child(depth));
        }
        if value > node.alpha && node.is_principal() {
            value = self.try_move(spot, node.child(depth));
        }
        value
    }

    fn reward(&mut self, node: Node, spot: Spot, failed: &[Spot]) {
        let (color, change) = (
            self.board.to_move(),
            (node.depth + PLY / 2).min(History::MOST / 4),
        );
        self.plies[node.ply].killer = Some(spot);
        self.history.note(color, spot, change);
        failed
            .iter()
            .for_each(|&other| self.history.note(color, other, -change));
    }
}
