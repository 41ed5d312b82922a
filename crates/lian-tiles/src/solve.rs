//! Looks for a way to clear a given board.
//!
//! The question is NP-complete (de Bondt, arXiv 2010.09014), so the search has a budget and can give up.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{Grid, Pair, Shift, pairing};

/// What is known about clearing a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// These moves clear it.
    Found(Vec<Pair>),
    /// No moves do.
    Impossible,
    /// The budget ran out.
    Unknown,
}

impl Grid {
    /// A budget for [`Self::solve`] that takes a few tenths of a second at most.
    pub const USUAL_BUDGET: u64 = 10_000_000;

    /// Searches for moves that clear the board. `budget` is roughly the number of lines that may be tried.
    pub fn solve(&self, shift: Shift, budget: u64) -> Solution {
        if shift == Shift::None { pairing::solve(self, budget) } else { try_orders(self, shift, budget) }
    }
}

/// When tiles slide, the order of moves matters, so orders are tried depth first.
fn try_orders(grid: &Grid, shift: Shift, budget: u64) -> Solution {
    let tiles_of_a_face = grid.tiles_by_face().chunk_by(|a, b| a.1 == b.1).map(<[_]>::len).max().unwrap_or(0);
    let cost = |board: &Grid| (board.width() * board.height()) as u64 + (board.pairs() * tiles_of_a_face) as u64;
    let (mut seen, mut moves, mut work) = (HashSet::new(), Vec::new(), cost(grid));
    let mut stack = if work < budget { vec![(grid.clone(), grid.moves())] } else { Vec::new() };
    while work < budget {
        let Some((board, untried)) = stack.last_mut() else { return Solution::Impossible };
        if board.is_cleared() {
            return Solution::Found(moves);
        }
        let Some(pair) = untried.pop() else {
            stack.pop();
            moves.pop();
            continue;
        };
        let mut next = board.clone();
        next.remove(pair, shift, |_| {});
        work += cost(&next);
        if seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&next)) {
            let untried = next.moves();
            moves.push(pair);
            stack.push((next, untried));
        }
    }
    Solution::Unknown
}
