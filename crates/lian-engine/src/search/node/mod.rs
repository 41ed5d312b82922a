//! The alpha-beta search of one position.
//!
//! A move uses up more depth the less likely the evaluator thinks it is to be best. So forced
//! replies use no depth, and forcing lines are searched much deeper than quiet lines.

mod learning;
mod listing;
mod moves;
mod pruning;
mod reductions;

pub(super) use self::moves::TtMove;
use super::{
    Searcher,
    history::Context,
    table::{Bound, Entry},
    tuning::PLY,
};
use crate::{
    board::{Spot, Urgency},
    eval::{Estimate, Evaluator, SWING_UNIT},
    score::{PROVED, WIN},
};

/// Caps how far a value counts as below alpha or beta, in the reductions and bonuses that grow with
/// that distance.
const MAX_DEFICIT: i32 = 400;

/// The parameters for searching one position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    /// The number of moves since the root.
    pub(super) ply: usize,
    /// Whether this is a cut node, which is expected to fail high.
    pub(super) is_cut: bool,
}

impl Node {
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// 1 at a cut node, and -1 at any other.
    fn cut_sign(self) -> i32 {
        2 * i32::from(self.is_cut) - 1
    }

    fn child(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            is_cut: !self.is_pv() && !self.is_cut,
        }
    }

    /// A child with a null window, for a move that is expected to be no better than alpha.
    fn null_window_child(self, depth: i32) -> Self {
        Self {
            is_cut: true,
            ..self.null_window().child(depth)
        }
    }

    /// The same node with a null window, which only tests whether the value is above alpha.
    fn null_window(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    /// How likely the true value is to lie on the other side of beta from `estimate`. `rise` and
    /// `fall` are the weights for each direction.
    fn swing(self, estimate: Estimate, rise: i32, fall: i32) -> i32 {
        if estimate.value < self.beta {
            i32::from(estimate.rise) * rise / SWING_UNIT
        } else {
            i32::from(estimate.fall) * fall / SWING_UNIT
        }
    }

    /// The value of making five `plies` moves from here.
    fn win_in(self, plies: i32) -> i32 {
        WIN - self.ply as i32 - plies
    }
}

/// Moves the origin of a win's or loss's distance `plies` moves later. The transposition table
/// counts from the stored position, and the search from the root.
fn shift_win_distance(value: i32, plies: i32) -> i32 {
    if value.abs() >= PROVED {
        value + value.signum() * plies
    } else {
        value
    }
}

impl<E: Evaluator> Searcher<'_, E> {
    /// The value of the position after `spot`, for the side that plays it.
    fn try_move(&mut self, spot: Spot, child: Node) -> i32 {
        // Prefetching here lets the wait for memory overlap with placing the stone.
        let hash = self.board.hash_after(spot);
        self.table.prefetch(hash);
        if child.depth > 0 && self.tuning.has_shortlists() {
            self.shortlists.prefetch(hash);
        }
        self.board.play(spot);
        let value = -self.search(child);
        self.board.undo();
        value
    }

    fn update_pv(&mut self, ply: usize, spot: Spot) {
        let (line, later) = self.plies.split_at_mut(ply + 1);
        line[ply].line.clear();
        line[ply].line.push(spot);
        line[ply].line.extend(&later[0].line);
    }

    /// The corrected estimate of the position at `ply`, and its surprise: how much better the last
    /// move is than the position before it implied.
    fn static_estimate(&mut self, ply: usize, context: Context) -> (Estimate, i32) {
        const MAX_SURPRISE: i32 = 300;
        let compute = || self.evaluator.estimate(&self.board);
        let mut estimate = self.table.estimate_or(self.board.hash(), compute);
        let tuning = &self.tuning;
        let surprise = (-self.plies[ply - 1].static_value - estimate.value).clamp(0, MAX_SURPRISE);
        estimate.value += self.history.correction(context) * tuning.correction_history_weight / 128
            + surprise * tuning.surprise_discount / 128
            - i32::from(context.is_defending()) * tuning.defence_penalty;
        self.plies[ply].static_value = estimate.value;
        self.plies[ply].rise = estimate.rise;
        (estimate, surprise)
    }

    /// The value of a position below the root. Once the budget is spent, the result is meaningless.
    fn search(&mut self, node: Node) -> i32 {
        self.plies[node.ply].line.clear();
        self.plies[node.ply].best_move = None;
        self.plies[node.ply].follow_up = None;
        if self.budget.count_node() || self.board.is_full() {
            return 0;
        }
        let urgency = self.board.urgency();
        match urgency {
            Urgency::Wins { plies, .. } => return node.win_in(plies),
            Urgency::Lost => return -node.win_in(2),
            // Mate distance pruning: neither side can make five sooner than these bounds.
            _ if node.alpha >= node.win_in(3) => return node.alpha,
            _ if node.beta <= -node.win_in(4) => return node.beta,
            Urgency::Block(spot) => {
                self.plies[node.ply].static_value = -self.plies[node.ply - 1].static_value;
                let value = self.try_move(spot, node.child(node.depth));
                self.plies[node.ply].best_move = Some(spot);
                if node.is_pv() {
                    self.update_pv(node.ply, spot);
                }
                return value;
            }
            Urgency::Defend | Urgency::Free => {}
        }
        let context = Context::of(&self.board, urgency == Urgency::Defend);
        self.history.prefetch(context);
        let stored = self.table.get(self.board.hash()).map(|entry| Entry {
            value: shift_win_distance(entry.value, -(node.ply as i32)),
            ..entry
        });
        if let Some(entry) = stored
            && !node.is_pv()
            && (entry.depth >= node.depth
                || entry.value.abs() >= PROVED && entry.allows_cutoff(-PROVED, PROVED))
            && entry.allows_cutoff(node.alpha, node.beta)
        {
            self.plies[node.ply].best_move = entry.best;
            return entry.value;
        }
        self.plies[node.ply].context = context;
        self.plies[node.ply].threat = None;
        self.plies[node.ply].has_failed_low =
            stored.is_some_and(|entry| entry.bound == Bound::Upper);
        let (mut estimate, surprise) = self.static_estimate(node.ply, context);
        let corrected = estimate.value;
        estimate.value = stored
            .filter(|entry| entry.value.abs() < PROVED && entry.allows_cutoff(corrected, corrected))
            .map_or(corrected, |entry| entry.value);
        if let Some(value) = self.prune(node, urgency, estimate) {
            return value;
        }
        let first = stored
            .and_then(|entry| entry.best)
            .filter(|&spot| self.board.is_vacant(spot));
        let mut depth = self.adjusted_depth(node, estimate, surprise, first.is_some());
        if let Some((entry, first)) = stored.zip(first)
            && self.is_singular(node, entry, first)
        {
            depth += self.tuning.singular_extension;
        }
        self.plies[node.ply].prospect = node.prospect(estimate, context);
        let tt_move = first.map_or(TtMove::Unknown, TtMove::First);
        let (value, best) = self.try_moves(Node { depth, ..node }, tt_move);
        if self.budget.is_spent() {
            return 0;
        }
        // A side with no legal move nearby is not necessarily lost, since it can pass.
        let mut value = value.unwrap_or(if urgency == Urgency::Defend {
            -node.win_in(4)
        } else {
            0
        });
        if !node.is_pv() && -PROVED < node.beta && (node.beta..PROVED).contains(&value) {
            value -= (value - node.beta) * self.tuning.fail_high_blend.min(PLY)
                / (PLY + node.depth.max(0));
        }
        let bound = match value {
            _ if value >= node.beta => Bound::Lower,
            _ if value <= node.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        if bound == Bound::Exact || (bound == Bound::Lower) == (value > corrected) {
            self.history
                .update_correction(context, node.depth, corrected, value);
        }
        let entry = Entry {
            best: best.or(first),
            value: shift_win_distance(value, node.ply as i32),
            depth: node.depth,
            bound,
        };
        let is_stored_deeper =
            stored.is_some_and(|old| old.depth > node.depth + self.tuning.tt_replace_margin);
        if !is_stored_deeper || bound == Bound::Exact || value.abs() >= PROVED {
            self.table.put(self.board.hash(), entry);
        }
        value
    }
}
