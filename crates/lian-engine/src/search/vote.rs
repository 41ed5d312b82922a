//! Chooses among the answers of several threads.
//!
//! The threads search different trees, so the number of iterations says little about whose move is
//! better. The latest value says more, and so do the nodes that all threads have spent on the move.

use std::cmp::Reverse;

use super::root::{Found, Line};
use crate::{
    board::{Spot, Spots},
    score::PROVED,
};

/// The value that a move gains when it has taken e times as many nodes. It is rounded from a logistic
/// regression on moves about which two threads disagreed, judged by longer searches.
const EFFORT_WEIGHT: f64 = 20.0;
/// Added to each move's nodes, since so few say nothing.
const BASE_EFFORT: u64 = 50;

/// What one thread knows at the end of its search.
pub(super) struct Vote {
    pub(super) found: Found,
    /// The most that the thread's best move is worth, if the unfinished iteration has failed low.
    pub(super) ceiling: Option<i32>,
    /// The moves that the thread has proved to lose.
    pub(super) refuted: Spots,
    /// The nodes that the thread has spent on each move.
    pub(super) effort: Vec<(Spot, u64)>,
    pub(super) nodes: u64,
}

impl Vote {
    /// The answer of all threads. It is this one, the main thread's, if that is proved or has
    /// several lines.
    pub(super) fn count_with(self, helpers: &[Self]) -> Found {
        if !matches!(&self.found.lines[..], [line] if line.value.abs() < PROVED) {
            return self.found;
        }
        let votes = || [&self].into_iter().chain(helpers);
        let lines = || votes().filter_map(|vote| Some((vote, vote.found.lines.first()?)));
        let is_open = |line: &Line| {
            line.value > -PROVED && votes().all(|vote| !vote.refuted.contains(line.spots[0]))
        };
        let promise = |vote: &Self, line: &Line| {
            let efforts = votes().flat_map(|vote| &vote.effort);
            let effort = efforts.filter(|(spot, _)| *spot == line.spots[0]);
            let nodes = BASE_EFFORT + effort.map(|(_, nodes)| nodes).sum::<u64>();
            line.value.min(vote.ceiling.unwrap_or(line.value))
                + (EFFORT_WEIGHT * (nodes as f64).ln()) as i32
        };
        // On a busy machine a thread may have had little time, and then its value is only a guess.
        let has_kept_up = |vote: &Self| votes().all(|other| vote.nodes >= other.nodes / 2);
        let win = |line: &Line| (line.value >= PROVED).then_some(line.value);
        let open = || lines().filter(|(_, line)| is_open(line));
        // Of equal lines, `min_by_key` takes the first, which is the main thread's.
        let chosen = open()
            .min_by_key(|(vote, line)| Reverse((win(line), has_kept_up(vote), promise(vote, line))))
            .map(|(_, line)| line.spots[0]);
        // The highest of several values for one move would flatter it, so the deepest is reported.
        let deepest = open()
            .filter(|(_, line)| Some(line.spots[0]) == chosen)
            .min_by_key(|(vote, line)| Reverse((win(line), vote.found.depth)));
        match deepest {
            Some((vote, line)) => Found {
                lines: vec![line.clone()],
                depth: vote.found.depth.max(self.found.depth),
            },
            None => self.found,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    const MAINS: usize = 200;
    const HELPERS: usize = 201;

    fn vote(spot: usize, value: i32, depth: u32) -> Vote {
        let spots = vec![Spot::from_index(spot)];
        Vote {
            found: Found {
                lines: vec![Line { value, spots }],
                depth,
            },
            ceiling: None,
            refuted: Spots::default(),
            effort: Vec::new(),
            nodes: 20_000,
        }
    }

    fn refuting(spot: usize, vote: Vote) -> Vote {
        let refuted = Spots::from_iter([Spot::from_index(spot)]);
        Vote { refuted, ..vote }
    }

    fn answer(main: Vote, helper: Vote) -> (usize, i32, u32) {
        let Found { lines, depth } = main.count_with(&[helper]);
        (lines[0].spots[0].index(), lines[0].value, depth)
    }

    #[test]
    fn the_move_with_the_higher_latest_value_is_chosen_however_deep_the_other_is() {
        let main = || vote(MAINS, 50, 8);
        assert_eq!(answer(main(), vote(HELPERS, 40, 9)), (MAINS, 50, 8));
        assert_eq!(answer(main(), vote(HELPERS, 50, 9)), (MAINS, 50, 8));
        assert_eq!(answer(main(), vote(HELPERS, 60, 7)), (HELPERS, 60, 8));
        let failing = Vote {
            ceiling: Some(30),
            ..main()
        };
        assert_eq!(answer(failing, vote(HELPERS, 40, 9)), (HELPERS, 40, 9));
    }

    #[test]
    fn the_nodes_of_both_threads_can_outweigh_a_small_lead() {
        let spending = |[mains, helpers]: [u64; 2], vote| Vote {
            effort: [(MAINS, mains), (HELPERS, helpers)]
                .map(|(spot, nodes)| (Spot::from_index(spot), nodes))
                .to_vec(),
            ..vote
        };
        for (mains_effort, chosen) in [([9000, 0], MAINS), ([1000, 8000], HELPERS)] {
            let main = spending(mains_effort, vote(MAINS, 50, 8));
            let helper = spending([0, 9000], vote(HELPERS, 20, 8));
            assert_eq!(answer(main, helper).0, chosen);
        }
    }

    #[test]
    fn a_thread_that_had_little_time_is_heard_only_for_a_win() {
        let starved = |vote| Vote { nodes: 900, ..vote };
        for (main, helper, chosen) in [
            (vote(MAINS, -90, 8), starved(vote(HELPERS, 600, 2)), MAINS),
            (starved(vote(MAINS, 600, 2)), vote(HELPERS, -90, 8), HELPERS),
            (
                vote(MAINS, 50, 8),
                starved(vote(HELPERS, WIN - 9, 2)),
                HELPERS,
            ),
        ] {
            assert_eq!(answer(main, helper).0, chosen);
        }
    }

    #[test]
    fn threads_that_agree_report_the_deeper_value_or_the_win() {
        let main = || vote(MAINS, 50, 8);
        assert_eq!(answer(main(), vote(MAINS, 20, 9)), (MAINS, 20, 9));
        assert_eq!(answer(main(), vote(MAINS, 90, 7)), (MAINS, 50, 8));
        assert_eq!(answer(main(), vote(MAINS, WIN - 9, 7)).1, WIN - 9);
    }

    #[test]
    fn no_vote_goes_against_either_threads_proof() {
        let (win, loss) = (WIN - 9, 9 - WIN);
        let (main, helper) = (|it| vote(MAINS, it, 8), |it| vote(HELPERS, it, 8));
        for (main, helper, chosen) in [
            (main(50), helper(win), HELPERS),
            (main(win), helper(50), MAINS),
            (main(loss), helper(50), MAINS),
            (main(50), refuting(MAINS, helper(-500)), HELPERS),
            (refuting(HELPERS, main(-500)), helper(50), MAINS),
            (main(50), refuting(MAINS, helper(loss)), MAINS),
        ] {
            assert_eq!(answer(main, helper).0, chosen);
        }
    }
}
