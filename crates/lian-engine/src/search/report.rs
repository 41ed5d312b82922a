//! Turns the lines at the root into an [`Analysis`].

use super::{
    Analysis, Searcher, Variation,
    root::{Found, Line},
};
use crate::{
    Score,
    board::{Board, Spot, Spots},
    score::PROVED,
    solve::line::LineRewriter,
};

/// Rewriting the proved lines may take as many nodes as the search took, within these bounds.
const MIN_REWRITE_NODES: u64 = 2000;
const MAX_REWRITE_NODES: u64 = 50_000;
/// Once the time is up, only this many lines are rewritten. The other lines keep just their first
/// move.
const LATE_LINES: usize = 8;

impl<E> Searcher<'_, E> {
    /// Builds the analysis. This changes no state that the search uses, and its nodes are not
    /// counted.
    pub(super) fn analysis(&mut self, Found { mut lines, depth }: Found) -> Analysis {
        let nodes = self
            .budget
            .nodes
            .clamp(MIN_REWRITE_NODES, MAX_REWRITE_NODES);
        let known_win = |board: &Board| {
            let entry = self.table.get(board.hash())?;
            entry
                .best
                .filter(|_| entry.value >= PROVED && entry.allows_cutoff(-PROVED, PROVED))
        };
        let mut rewriter = LineRewriter {
            known_win: &known_win,
            budget: self.budget.separate(nodes),
        };
        let (own, mut firsts) = (
            self.board.to_move(),
            Spots::from_iter(lines.iter().map(|line| line.spots[0])),
        );
        let proved = lines.iter_mut().filter(|line| line.value.abs() >= PROVED);
        for (count, Line { value, spots }) in proved.enumerate() {
            if count >= LATE_LINES && self.budget.is_timed_out_or_stopped() {
                spots.truncate(1);
                continue;
            }
            let winner = if *value > 0 { own } else { !own };
            let may_start = |spot| self.refuted.contains(spot) && !firsts.contains(spot);
            rewriter.rewrite(&mut self.board, spots, winner, may_start);
            firsts.insert(spots[0]);
        }
        let variations = lines.into_iter().map(|Line { value, spots }| Variation {
            score: Score(value),
            moves: spots.into_iter().filter_map(Spot::point).collect(),
        });
        Analysis {
            variations: variations.collect(),
            depth,
            nodes: self.budget.nodes,
            time: self.budget.elapsed(),
            effort: self.effort.clone(),
        }
    }
}
