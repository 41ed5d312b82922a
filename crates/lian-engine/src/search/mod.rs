//! The engine: a search for the best moves, on one thread or several.

mod adjustments;
mod balance;
mod history;
mod memory;
mod node;
mod opening_step;
mod order;
mod parallel;
mod report;
mod root;
mod shortlists;
mod table;
pub(crate) mod tuning;
mod vote;
#[cfg(feature = "lab")]
mod watch;

use std::{num::NonZeroUsize, sync::Arc, time::Duration};

use lian_gomoku::{Point, Position, Rule};

use self::{
    history::{Context, History},
    shortlists::Shortlists,
    table::TranspositionTable,
    tuning::Tuning,
};
use crate::{
    Limits, Score,
    board::{Board, Spot, Spots, Threats},
    eval::{
        Candidate, handcrafted::Handcrafted, network::Network, vector::Instructions,
        weights::Weights,
    },
    limits::Budget,
    threads,
};

/// A stack that is enough for a search that fills the largest board.
pub const STACK_BYTES: usize = 4 << 20;

/// The most bytes that the shortlists take, beside the transposition table.
const MAX_SHORTLIST_BYTES: usize = 8 << 20;

/// A callback that runs after each iteration of iterative deepening.
type Report<'a> = &'a mut dyn FnMut(&Analysis);

/// What to search.
#[derive(Clone, Debug)]
pub struct Query {
    position: Position,
    rule: Rule,
    variations: usize,
    among: Option<Vec<Point>>,
    without: Vec<Point>,
}

impl Query {
    /// Asks for the best move in `position`.
    pub fn new(position: Position, rule: Rule) -> Self {
        Self {
            position,
            rule,
            variations: 1,
            among: None,
            without: Vec::new(),
        }
    }

    /// Asks for the best `count` moves. The answer has fewer if the other moves lose at once.
    #[must_use]
    pub fn with_variations(self, count: usize) -> Self {
        Self {
            variations: count.max(1),
            ..self
        }
    }

    /// Considers only the legal moves among `points`.
    #[must_use]
    pub fn among(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            among: Some(points.into_iter().collect()),
            ..self
        }
    }

    /// Leaves these moves out.
    #[must_use]
    pub fn without(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            without: points.into_iter().collect(),
            ..self
        }
    }

    fn moves(&self, board: &mut Board) -> Vec<Spot> {
        let spots = |points: &[Point]| Spots::from_iter(points.iter().map(|&point| point.into()));
        let left_out = spots(&self.without);
        let mut sensible = board.sensible_moves();
        sensible.retain(|&mut spot| !left_out.contains(spot));
        // `sensible_moves` lists only one immediate win. If that move is left out, another five may
        // remain.
        if sensible.is_empty() {
            sensible = board.spots_with(board.to_move(), Threats::FIVE);
            sensible.retain(|&mut spot| !left_out.contains(spot));
        }
        let wanted = match &self.among {
            None if !sensible.is_empty() => return sensible.to_vec(),
            None => board.vacant(),
            Some(points) => spots(points),
        };
        let open = board.vacant().without(&left_out);
        open.iter()
            .filter(|&spot| wanted.contains(spot) && !board.is_forbidden(spot))
            .collect()
    }
}

/// A move, the line that is expected to follow, and the score for the side that plays the move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The score for the side to move.
    pub score: Score,
    /// The move itself, then both sides' moves in turn. Never empty.
    pub moves: Vec<Point>,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The variations, best first. Empty only if there is no legal move.
    pub variations: Vec<Variation>,
    /// The number of completed iterations of iterative deepening.
    pub depth: u32,
    /// The positions visited. Until the search ends, only the main thread's positions are counted.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// The nodes spent on each root move. A move that is hard to refute takes many nodes, so the
    /// counts rank all the moves.
    pub(crate) effort: Vec<(Spot, u64)>,
}

impl Analysis {
    /// The best move.
    pub fn best(&self) -> Option<Point> {
        self.variations.first()?.moves.first().copied()
    }

    /// The best move's score, or an even score if there is no legal move.
    pub fn score(&self) -> Score {
        self.variations
            .first()
            .map(|variation| variation.score)
            .unwrap_or_default()
    }
}

/// Searches positions, and keeps what it found from one search to the next. No thread runs between
/// searches.
pub struct Engine {
    table: TranspositionTable,
    shortlists: Shortlists,
    /// The main thread's history tables, and those of each helper.
    history: History,
    helper_histories: Vec<History>,
    threads: NonZeroUsize,
    /// `None` for the handcrafted evaluation.
    pub(crate) weights: Option<Arc<Weights>>,
    pub(crate) tuning: Tuning,
}

impl Default for Engine {
    /// An engine with one thread, and a transposition table of 16 MiB.
    fn default() -> Self {
        Self::new(16 << 20)
    }
}

impl Engine {
    /// An engine with one thread, and a transposition table of `memory` bytes. Its cache of likely
    /// moves takes half as much again, and at most 8 MiB.
    pub fn new(memory: usize) -> Self {
        Self::with(Some(Weights::embedded()), Tuning::default(), memory)
    }

    /// The engine of the levels below the strongest, with the casual network or with the
    /// handcrafted evaluation.
    pub(crate) fn casual(memory: usize, uses_network: bool) -> Self {
        Self::with(uses_network.then(Weights::casual), Tuning::CASUAL, memory)
    }

    fn with(weights: Option<Arc<Weights>>, tuning: Tuning, memory: usize) -> Self {
        let shortlist_bytes = if tuning.has_shortlists() {
            (memory / 2).min(MAX_SHORTLIST_BYTES)
        } else {
            0
        };
        Self {
            table: TranspositionTable::new(memory),
            shortlists: Shortlists::new(shortlist_bytes),
            history: History::new(),
            helper_histories: Vec::new(),
            threads: NonZeroUsize::MIN,
            weights,
            tuning,
        }
    }

    /// The size of transposition table that a search of this `time` can fill. A larger table would
    /// only cause more page faults and cache misses.
    pub(crate) fn useful_memory(time: Duration, threads: NonZeroUsize) -> usize {
        const BYTES_PER_MILLISECOND: usize = 16 << 10;
        (time.as_millis().min(1 << 16) as usize * BYTES_PER_MILLISECOND)
            .saturating_mul(threads.get())
            .clamp(1 << 20, 1 << 28)
            .next_power_of_two()
    }

    pub(crate) fn memory(&self) -> usize {
        self.table.bytes()
    }

    /// Sets the number of threads that a search runs on. A search uses at most one thread for each
    /// core, since more would only make it slow to stop. If the system refuses a thread, the search
    /// runs with fewer.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads.min(threads::cores());
    }

    /// Searches until a limit is met. Whatever the limits, the answer has a legal move if there is
    /// one.
    pub fn search(&mut self, query: &Query, limits: &Limits) -> Analysis {
        self.search_with(query, limits, None)
    }

    /// Like [`Self::search`], and calls `report` after each iteration of iterative deepening.
    pub fn search_reporting(
        &mut self,
        query: &Query,
        limits: &Limits,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.search_with(query, limits, Some(&mut report))
    }

    fn search_with(&mut self, query: &Query, limits: &Limits, report: Option<Report>) -> Analysis {
        self.table.new_search();
        match self.weights.clone() {
            Some(weights) => self.run(query, limits, report, || {
                Network::new(weights.clone(), Instructions::best())
            }),
            None => self.run(query, limits, report, || Handcrafted),
        }
    }
}

/// One thread's search.
struct Searcher<'a, E> {
    board: Board,
    evaluator: E,
    table: &'a TranspositionTable,
    shortlists: &'a Shortlists,
    tuning: Tuning,
    budget: Budget,
    instructions: Instructions,
    history: &'a mut History,
    /// The best value at the root, while its search is failing low.
    ceiling: Option<i32>,
    /// The moves at the root that are proved to lose.
    refuted: Spots,
    effort: Vec<(Spot, u64)>,
    plies: Vec<Ply>,
}

/// The search stack's entry for one distance from the root.
#[derive(Clone, Default)]
struct Ply {
    /// The moves that are still to be tried.
    moves: Vec<Candidate>,
    /// The principal variation from this position.
    line: Vec<Spot>,
    /// The last move that caused a beta cutoff at this ply.
    killer: Option<Spot>,
    /// The opponent's move that refuted a null move at this ply.
    threat: Option<Spot>,
    context: Context,
    /// The position's corrected static value. At the root it is the last iteration's value.
    static_value: i32,
    /// The logarithm of how far that value is expected to rise.
    rise: i8,
    /// Whether the last search of the position failed low.
    has_failed_low: bool,
    /// What the position adds to the prospect of each of its moves.
    prospect: i32,
    /// The four or three that is being tried, and the reduction of a next move that does not use it.
    follow_up: Option<(Spot, i32)>,
    /// The move that gave the value, even if the value is only a bound.
    best_move: Option<Spot>,
    /// The move that had beaten alpha when the budget ran out, and its least value.
    challenger: Option<(Spot, i32)>,
}

#[cfg(test)]
mod tests {
    use lian_gomoku::Size;

    use super::*;
    use crate::eval::{Estimate, Evaluator};

    /// Gives the first listed move such a high policy that no other move gets on the shortlist.
    struct FirstMoveOnly;

    impl Evaluator for FirstMoveOnly {
        fn start(&mut self, _: &Board) {}

        fn estimate(&mut self, _: &Board) -> Estimate {
            Estimate::default()
        }

        fn set_policies(&mut self, _: &Board, moves: &mut [Candidate]) {
            moves[0].policy = 5000;
        }
    }

    #[test]
    fn a_defence_that_is_not_on_the_shortlist_is_found() {
        let mut position = Position::empty(Size::STANDARD);
        for point in ["h8", "a1", "i8", "o1", "j11", "a15"] {
            position.play(point.parse().unwrap()).unwrap();
        }
        // This threatens a double-three on j8, which White can stop.
        let query = Query::new(position, Rule::Freestyle).among(["j10".parse().unwrap()]);
        let limits = Limits::default().with_depth(2);
        let analysis = Engine::new(1 << 16).run(&query, &limits, None, || FirstMoveOnly);
        assert_eq!((analysis.depth, analysis.score().wins_in()), (2, None));
        assert!(analysis.nodes > 10, "White's likeliest move did not lose");
    }
}
