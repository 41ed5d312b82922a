//! Looks for a way to clear a given board.
//!
//! The problem is NP-complete (de Bondt, arXiv 2010.09014), so the search has a budget and can give
//! up.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{Face, Grid, Pair, Pos, Shift, Solution, pairing, playout::Playouts};

impl Grid {
    /// A budget for [`Self::solve`] that takes a few tenths of a second at most.
    pub const USUAL_BUDGET: u64 = 10_000_000;

    /// A budget for a few playouts, which takes less than a frame.
    pub(crate) fn quick_budget(&self) -> u64 {
        (4 * self.pairs() as u64 * step_cost(self)).clamp(150_000, 700_000)
    }

    /// Searches for moves that clear the board with no fuse going off. `budget` is roughly the
    /// number of lines that may be tried.
    pub fn solve(&self, shift: Shift, budget: u64) -> Solution {
        match shift {
            _ if self.is_walled_in(shift) => Solution::Impossible,
            _ if self.has_obstacles() => alternate_searches(self, shift, budget),
            Shift::None => pairing::solve(self, budget),
            _ => try_orders(self, shift, budget),
        }
    }
}

/// Alternates between playouts, which find most solutions, and the depth-first search, which alone
/// can prove that there is no solution.
fn alternate_searches(grid: &Grid, shift: Shift, mut budget: u64) -> Solution {
    const FIRST_BUDGET: u64 = 50_000;
    let (mut playouts, mut attempt_budget) = (Playouts::new(grid, shift), FIRST_BUDGET);
    while budget > 0 {
        attempt_budget = attempt_budget.min(budget);
        if let Some(moves) = playouts.search(attempt_budget - attempt_budget / 4) {
            return Solution::Found(moves);
        }
        match try_orders(grid, shift, attempt_budget / 4) {
            Solution::Unknown => {
                (budget, attempt_budget) =
                    (budget - attempt_budget, attempt_budget.saturating_mul(2))
            }
            decided => return decided,
        }
    }
    Solution::Unknown
}

/// The work of making a move on `board`, and of sorting its tiles.
pub(crate) fn step_cost(board: &Grid) -> u64 {
    (board.width() * board.height() / 2) as u64 + 2 * board.pairs() as u64
}

/// Tries every order of moves, depth first. The order matters when tiles slide or free each other.
fn try_orders(grid: &Grid, shift: Shift, budget: u64) -> Solution {
    let (mut seen, mut moves, mut work) = (HashSet::new(), Vec::new(), step_cost(grid));
    let mut stack = if work < budget {
        vec![SearchNode::of(grid.clone())]
    } else {
        Vec::new()
    };
    while work < budget {
        let Some(node) = stack.last_mut() else {
            return Solution::Impossible;
        };
        if node.tiles.is_empty() && node.board.is_cleared() {
            return Solution::Found(moves);
        }
        let Some(pair) = node.next_move(&mut work) else {
            stack.pop();
            moves.pop();
            continue;
        };
        let mut next = node.board.clone();
        let is_safe = next.remove_safely(pair, shift);
        work += step_cost(&next);
        if is_safe && seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&next)) {
            moves.push(pair);
            stack.push(SearchNode::of(next));
        }
    }
    Solution::Unknown
}

/// A board and its untried moves. The moves are generated one at a time, because a board with many
/// equal tiles has far more moves than are ever tried.
struct SearchNode {
    board: Grid,
    tiles: Vec<(Pos, Face)>,
    /// `first` and `second` are the indexes in `tiles` of the pair that was checked last. Both
    /// count down.
    first: usize,
    second: usize,
    /// The index after the last tile that has the same face as the tile at `first`.
    same_face_end: usize,
    /// How many more pairs can be checked without adding to the work, because [`step_cost`] already
    /// covers them.
    prepaid_checks: usize,
}

impl SearchNode {
    fn of(board: Grid) -> Self {
        let tiles = board.free_tiles_by_face();
        let count = tiles.len();
        Self {
            board,
            tiles,
            first: count.saturating_sub(1),
            second: count,
            same_face_end: count,
            prepaid_checks: count,
        }
    }

    fn next_move(&mut self, work: &mut u64) -> Option<Pair> {
        loop {
            self.second = self.second.checked_sub(1)?;
            if self.second == self.first {
                self.first = self.first.checked_sub(1)?;
                if self.tiles[self.first].1 != self.tiles[self.second].1 {
                    self.same_face_end = self.second;
                }
                self.second = self.same_face_end;
                continue;
            }
            match self.prepaid_checks.checked_sub(1) {
                Some(left) => self.prepaid_checks = left,
                None => *work += 1,
            }
            let pair = (self.tiles[self.first].0, self.tiles[self.second].0);
            if self.board.connects(pair.0, pair.1) {
                return Some(pair);
            }
        }
    }
}
