//! Lazy SMP: every thread searches the same root, and they share the tables.

use std::{sync::Mutex, thread, time::Instant};

use super::{Analysis, Engine, Ply, Query, Report, Searcher, history::History, root::Found};
use crate::{
    Limits, Stop,
    board::{Board, MAX_POINTS, Spots},
    eval::{Evaluator, vector::Instructions},
    limits::Budget,
    score::PROVED,
    threads,
};

impl Engine {
    /// Searches on this thread and on the helpers. This thread reports, and decides when to end.
    pub(super) fn run<E: Evaluator>(
        &mut self,
        query: &Query,
        limits: &Limits,
        report: Option<Report>,
        evaluator: impl Fn() -> E + Sync,
    ) -> Analysis {
        let started = Instant::now();
        let mut board = Board::new(&query.position, query.rule);
        let moves = query.moves(&mut board);
        let searcher = |limits, history| Searcher {
            board: board.clone(),
            evaluator: evaluator(),
            table: &self.table,
            shortlists: &self.shortlists,
            tuning: self.tuning,
            budget: Budget::new(limits, started),
            instructions: Instructions::best(),
            history,
            refuted: Spots::default(),
            effort: Vec::new(),
            plies: vec![Ply::default(); MAX_POINTS + 2],
        };
        let helpers = self.threads.get() - 1;
        self.helper_histories.resize_with(helpers, History::new);
        let (done, histories) = (
            Stop::default(),
            Mutex::new(self.helper_histories.iter_mut()),
        );
        let help = || {
            let history = histories.lock().ok()?.next()?;
            let mut helper = searcher(limits.for_helper(&done), history);
            let found = helper.deepen(&moves, query.variations, None);
            Some((found, helper.budget.nodes))
        };
        let history = &mut self.history;
        thread::scope(|scope| {
            let helpers = threads::start_helpers(scope, helpers, &help);
            let limits = Limits {
                nodes: limits.nodes.map(|nodes| nodes / (helpers.len() as u64 + 1)),
                ..limits.clone()
            };
            let mut main = searcher(limits, history);
            let mut best = main.deepen(&moves, query.variations, report);
            done.raise();
            let mut helpers_nodes = 0;
            for (found, nodes) in helpers.into_iter().filter_map(|helper| helper.join().ok()?) {
                helpers_nodes += nodes;
                if found.replaces(&best, &main.refuted) {
                    best = found;
                }
            }
            let mut analysis = main.analysis(best);
            analysis.nodes += helpers_nodes;
            analysis
        })
    }
}

impl Found {
    /// Whether a helper's answer is better than the `best` so far: it proves a win, or comes from a
    /// deeper search. The main thread has proved that the `refuted` moves lose.
    fn replaces(&self, best: &Self, refuted: &Spots) -> bool {
        let ([own], [other]) = (&self.lines[..], &best.lines[..]) else {
            return false;
        };
        let is_open = own.value > -PROVED && !refuted.contains(own.spots[0]);
        other.value.abs() < PROVED && is_open && (own.value >= PROVED || self.depth > best.depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::Spot, score::WIN, search::root::Line};

    #[test]
    fn a_helpers_answer_is_taken_if_it_is_deeper_or_wins_but_never_against_a_proof() {
        let spot = Spot::from_index(200);
        let found = |(value, depth)| Found {
            lines: vec![Line {
                value,
                spots: vec![spot],
            }],
            depth,
        };
        let (win, loss) = (WIN - 9, 9 - WIN);
        for (helper, main, is_taken) in [
            ((-50, 9), (50, 8), true),
            ((50, 8), (-50, 8), false),
            ((win, 7), (50, 8), true),
            ((loss, 9), (50, 8), false),
            ((50, 9), (win, 8), false),
            ((50, 9), (loss, 8), false),
        ] {
            let replaces = |refuted| found(helper).replaces(&found(main), &refuted);
            assert_eq!(replaces(Spots::default()), is_taken, "{helper:?} {main:?}");
            assert!(!replaces(Spots::from_iter([spot])));
        }
    }
}
