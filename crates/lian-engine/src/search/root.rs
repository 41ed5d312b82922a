//! Iterative deepening at the root, and the decision to stop.

use super::{
    Report, Searcher,
    history::Context,
    node::{Node, TtMove},
    order::take_best,
};
use crate::{
    board::{Spot, Urgency},
    eval::{Candidate, Evaluator, MAX_VALUE},
    score::{PROVED, WIN},
    solve::{line::finish_line, vcf::Solver},
};

const MAX_DEPTH: u32 = 60;
/// The iterations that are spent looking for a quicker win, or a slower loss, once the result is
/// proved.
const ITERATIONS_AFTER_PROOF: u32 = 3;

/// A move at the root with its value, and the moves expected after it.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) value: i32,
    pub(super) spots: Vec<Spot>,
}

/// What one thread has found.
pub(super) struct Found {
    /// The best moves' lines, best first.
    pub(super) lines: Vec<Line>,
    /// The number of completed iterations.
    pub(super) depth: u32,
}

/// The search for a win by fours at the root, which alternates with the iterations of the main
/// search.
#[derive(Default)]
struct RootVcf {
    solver: Solver,
    nodes: u64,
    win: Option<Line>,
}

impl RootVcf {
    fn is_settled(&self) -> bool {
        self.win.is_some() || self.solver.has_ruled_out_win()
    }
}

impl<E: Evaluator> Searcher<'_, E> {
    /// Searches `moves` by iterative deepening for the best `count` moves, and reports after each
    /// iteration.
    pub(super) fn deepen(
        &mut self,
        moves: &[Spot],
        count: usize,
        mut report: Option<Report>,
    ) -> Found {
        self.history.new_search(&self.tuning);
        self.evaluator.start(&self.board);
        let is_defending = self.board.urgency() == Urgency::Defend;
        self.plies[0].context = Context::of(&self.board, is_defending);
        let mut lines = self.first_guesses(moves, count);
        let (mut depth, mut proved_iterations, mut instability) = (0, 0, 1.0_f64);
        let mut root_vcf = RootVcf::default();
        while !lines.is_empty()
            && depth
                < self
                    .budget
                    .limits()
                    .depth
                    .unwrap_or(MAX_DEPTH)
                    .min(MAX_DEPTH)
        {
            let before = lines[0].clone();
            self.search_iteration(moves, &mut lines, depth + 1);
            self.run_vcf_solver(&mut root_vcf, moves, &mut lines);
            if self.budget.is_spent() {
                self.avoid_refuted(moves, &mut lines, before.value);
                break;
            }
            depth += 1;
            if let Some(report) = &mut report {
                let lines = lines.clone();
                report(&self.analysis(Found { lines, depth }));
            }
            proved_iterations = if lines.iter().all(|line| line.value.abs() >= PROVED) {
                proved_iterations + 1
            } else {
                0
            };
            let is_unstable =
                lines[0].spots[0] != before.spots[0] || lines[0].value < before.value - 40;
            instability = instability * 0.6 + if is_unstable { 1.0 } else { 0.0 };
            let limits = self.budget.limits();
            let is_past_soft_time = limits.soft_time.is_some_and(|soft_time| {
                self.budget.elapsed() > soft_time.mul_f64(0.5 + instability)
            });
            // On a clock, a move is also forced if every other move has been proved to lose.
            let is_open =
                |&&spot: &&Spot| limits.soft_time.is_none() || !self.refuted.contains(spot);
            let is_only_move =
                moves.iter().filter(is_open).count() == 1 && limits.time.is_some() && depth >= 4;
            // A forced move may start a long win by fours, which the answer should announce.
            let is_forced =
                is_only_move && (lines[0].value.abs() >= PROVED || root_vcf.is_settled());
            if proved_iterations > ITERATIONS_AFTER_PROOF || is_past_soft_time || is_forced {
                break;
            }
        }
        Found { lines, depth }
    }

    /// Runs the VCF solver for its share of the nodes, and adds any win that it has found to the
    /// `lines`.
    ///
    /// The main search can miss such wins. It prunes the fours that the evaluator thinks unlikely,
    /// and its leaves try only a few fours, each in line with the previous four and each preparing
    /// another. A long win is made of fours that each look pointless alone.
    fn run_vcf_solver(&mut self, root_vcf: &mut RootVcf, moves: &[Spot], lines: &mut Vec<Line>) {
        let (before, count) = (self.budget.nodes, lines.len());
        let is_due = before >= self.tuning.vcf_start_nodes
            && root_vcf.win.is_none()
            && lines[0].value < PROVED;
        if is_due && !self.budget.is_spent() {
            let nodes = ((before - root_vcf.nodes) * self.tuning.vcf_node_share / 128)
                .saturating_sub(root_vcf.nodes);
            let win = self.budget.run_limited(nodes, |budget| {
                root_vcf.solver.resume(&mut self.board, budget)
            });
            root_vcf.nodes += self.budget.nodes - before;
            root_vcf.win = win.map(|mut spots| {
                spots.reverse();
                finish_line(&mut self.board, &mut spots);
                Line {
                    value: WIN - spots.len() as i32,
                    spots,
                }
            });
        }
        let Some(win) = root_vcf
            .win
            .as_ref()
            .filter(|win| win.spots.first().is_some_and(|first| moves.contains(first)))
        else {
            return;
        };
        if !lines
            .iter()
            .any(|line| line.spots[0] == win.spots[0] && line.value >= win.value)
        {
            lines.retain(|line| line.spots[0] != win.spots[0]);
            lines.insert(
                lines.partition_point(|line| line.value >= win.value),
                win.clone(),
            );
            lines.truncate(count);
        }
    }

    /// Records the value and the node count of a search of a root move.
    pub(super) fn record_root_move(&mut self, spot: Spot, value: i32, nodes: u64) {
        if value <= -PROVED {
            self.refuted.insert(spot);
        }
        match self.effort.iter_mut().find(|(known, _)| *known == spot) {
            Some((_, effort)) => *effort += nodes,
            None => self.effort.push((spot, nodes)),
        }
    }

    /// An iteration that was cut short may have refuted the best move and tried no other. Any move
    /// that is not refuted is then better.
    fn avoid_refuted(&mut self, moves: &[Spot], lines: &mut Vec<Line>, estimate: i32) {
        let unrefuted: Vec<_> = moves
            .iter()
            .copied()
            .filter(|&spot| !self.refuted.contains(spot))
            .collect();
        if self.refuted.contains(lines[0].spots[0]) && !unrefuted.is_empty() {
            lines.retain(|line| !self.refuted.contains(line.spots[0]));
            if lines.is_empty() {
                *lines = self.first_guesses(&unrefuted, 1);
                lines[0].value = lines[0].value.min(estimate.max(1 - PROVED));
            }
        }
    }

    /// The moves with the highest policy, which are the answer if the search is stopped at once.
    fn first_guesses(&mut self, moves: &[Spot], count: usize) -> Vec<Line> {
        let mut moves: Vec<_> = moves.iter().copied().map(Candidate::from).collect();
        self.evaluator.set_policies(&self.board, &mut moves);
        let value = self.evaluator.estimate(&self.board).value;
        let best_first = std::iter::from_fn(|| take_best(&mut moves));
        best_first
            .take(count)
            .map(|candidate| Line {
                value,
                spots: vec![candidate.spot],
            })
            .collect()
    }

    /// Finds the best move, then the best of the rest, and so on. A line that the search had no
    /// time for stays unchanged.
    fn search_iteration(&mut self, moves: &[Spot], lines: &mut Vec<Line>, depth: u32) {
        let count = lines.len();
        for rank in 0..count {
            let is_open = |spot: &Spot| lines[..rank].iter().all(|line| line.spots[0] != *spot);
            let rest: Vec<_> = moves.iter().copied().filter(is_open).collect();
            let found = self.aspiration_search(&rest, lines[rank].clone(), depth);
            lines.retain(|line| line.spots[0] != found.spots[0]);
            lines.insert(rank, found);
            lines.truncate(count);
            if self.budget.is_spent() {
                return;
            }
        }
        lines.sort_by_key(|line| -line.value);
    }

    /// Searches with a narrow window around the value of `best`, and widens the window until the
    /// value lies inside.
    fn aspiration_search(&mut self, moves: &[Spot], mut best: Line, depth: u32) -> Line {
        let mut width = if depth < 4 || best.value.abs() >= PROVED {
            2 * WIN
        } else {
            self.tuning.aspiration_window
        };
        let (mut alpha, mut beta) = (
            (best.value - width).max(-WIN),
            (best.value + width).min(WIN),
        );
        self.plies[0].static_value = best.value.clamp(-MAX_VALUE / 2, MAX_VALUE / 2);
        loop {
            self.plies[0].moves = moves.iter().copied().map(Candidate::from).collect();
            let node = Node {
                alpha,
                beta,
                depth: depth as i32 * self.tuning.iteration_step,
                ply: 0,
                is_cut: false,
            };
            let (Some(value), spot) = self.try_moves(node, TtMove::First(best.spots[0])) else {
                return best;
            };
            let challenger = self.plies[0].challenger;
            self.ceiling = (spot.is_none() && challenger.is_none()).then_some(value);
            if let Some((spot, value)) = challenger
                && self.tuning.trusts_unfinished_move
            {
                let spots = vec![spot];
                return Line { value, spots };
            }
            if spot.is_some() {
                best = Line {
                    value,
                    spots: self.plies[0].line.clone(),
                };
            }
            width = if value.abs() >= PROVED {
                2 * WIN
            } else {
                (width * 2).min(2 * WIN)
            };
            match value {
                _ if self.budget.is_spent() => return best,
                _ if value <= alpha => alpha = (value - width).max(-WIN),
                _ if value >= beta => beta = (value + width).min(WIN),
                _ => return best,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};

    use crate::{Analysis, Engine, Limits, Query, board::Board, search::table::Bound};

    #[test]
    fn a_move_that_has_beaten_the_best_one_is_played_though_its_search_was_cut_short() {
        let mut position = Position::empty(Size::STANDARD);
        for point in ["c3", "e4", "f3", "d5"] {
            position.play(point.parse().unwrap()).unwrap();
        }
        let query = Query::new(position, Rule::Freestyle);
        let answer = |nodes, trusts| {
            let mut engine = Engine::new(1 << 16);
            engine.tuning.trusts_unfinished_move = trusts;
            let analysis = engine.search(&query, &Limits::default().with_nodes(nodes));
            (analysis, engine.table)
        };
        let (board, mut changes) = (Board::new(&query.position, query.rule), 0);
        for nodes in (0..60).map(|step| 20 + step * step) {
            let [(with, table), (without, _)] = [true, false].map(|trusts| answer(nodes, trusts));
            if with.best() == without.best() {
                continue;
            }
            assert_eq!((with.depth, with.nodes), (without.depth, without.nodes));
            assert_eq!(with.variations[0].moves.len(), 1);
            // The table has the opponent's values, from the last searches that were finished.
            let stored = |analysis: &Analysis| table.get(board.hash_after(analysis.best()?.into()));
            if let Some((new, old)) = stored(&with).zip(stored(&without)) {
                changes += 1;
                assert!(new.bound != Bound::Lower && old.bound != Bound::Upper);
                assert!(new.value < old.value, "{nodes} nodes");
                assert_eq!(with.score().0, -new.value);
            }
        }
        assert!(changes > 0);
    }
}
