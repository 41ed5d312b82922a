//! Lazy SMP: every thread searches the same root, and they share the tables.

use std::{sync::Mutex, thread, time::Instant};

use super::{
    Analysis, Engine, Ply, Query, Report, Searcher, history::History, root::Found, vote::Vote,
};
use crate::{
    Limits, Stop,
    board::{Board, MAX_POINTS, Spots},
    eval::{Evaluator, vector::Instructions},
    limits::Budget,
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
            ceiling: None,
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
            helper.tuning = helper.tuning.for_helper();
            let found = helper.deepen(&moves, query.variations, None);
            Some(helper.vote(found))
        };
        let history = &mut self.history;
        thread::scope(|scope| {
            let helpers = threads::start_helpers(scope, helpers, &help);
            let limits = Limits {
                nodes: limits.nodes.map(|nodes| nodes / (helpers.len() as u64 + 1)),
                ..limits.clone()
            };
            let mut main = searcher(limits, history);
            let found = main.deepen(&moves, query.variations, report);
            done.raise();
            let joined = helpers.into_iter().filter_map(|helper| helper.join().ok()?);
            let votes: Vec<_> = joined.collect();
            let mut analysis = main.analysis(main.vote(found).count_with(&votes));
            analysis.nodes += votes.iter().map(|vote| vote.nodes).sum::<u64>();
            analysis
        })
    }
}

impl<E> Searcher<'_, E> {
    fn vote(&self, found: Found) -> Vote {
        Vote {
            found,
            ceiling: self.ceiling,
            refuted: self.refuted,
            effort: self.effort.clone(),
            nodes: self.budget.nodes,
        }
    }
}
