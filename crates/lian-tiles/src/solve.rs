//! Looks for a way to clear a given board.
//!
//! The question is NP-complete (de Bondt, arXiv 2010.09014), so the search has a budget and can give up.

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

    /// Searches for moves that clear the board with no fuse going off. `budget` is roughly the number of lines that may
    /// be tried.
    pub fn solve(&self, shift: Shift, budget: u64) -> Solution {
        match shift {
            _ if self.is_walled_in(shift) => Solution::Impossible,
            _ if self.has_obstacles() => take_turns(self, shift, budget),
            Shift::None => pairing::solve(self, budget),
            _ => try_orders(self, shift, budget),
        }
    }
}

/// Playouts find most solutions, and only trying every order proves that there is none.
fn take_turns(grid: &Grid, shift: Shift, mut budget: u64) -> Solution {
    const FIRST_SHARE: u64 = 50_000;
    let (mut playouts, mut share) = (Playouts::new(grid, shift), FIRST_SHARE);
    while budget > 0 {
        share = share.min(budget);
        if let Some(moves) = playouts.search(share - share / 4) {
            return Solution::Found(moves);
        }
        match try_orders(grid, shift, share / 4) {
            Solution::Unknown => (budget, share) = (budget - share, share.saturating_mul(2)),
            decided => return decided,
        }
    }
    Solution::Unknown
}

/// The work of making a move on `board`, and of sorting its tiles.
pub(crate) fn step_cost(board: &Grid) -> u64 {
    (board.width() * board.height() / 2) as u64 + 2 * board.pairs() as u64
}

/// When tiles slide or free each other, the order of moves matters, so orders are tried depth first.
fn try_orders(grid: &Grid, shift: Shift, budget: u64) -> Solution {
    let (mut seen, mut moves, mut work) = (HashSet::new(), Vec::new(), step_cost(grid));
    let mut stack = if work < budget {
        vec![Branching::of(grid.clone())]
    } else {
        Vec::new()
    };
    while work < budget {
        let Some(branching) = stack.last_mut() else {
            return Solution::Impossible;
        };
        if branching.tiles.is_empty() && branching.board.is_cleared() {
            return Solution::Found(moves);
        }
        let Some(pair) = branching.next_move(&mut work) else {
            stack.pop();
            moves.pop();
            continue;
        };
        let mut next = branching.board.clone();
        let is_safe = next.remove_safely(pair, shift);
        work += step_cost(&next);
        if is_safe && seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&next)) {
            moves.push(pair);
            stack.push(Branching::of(next));
        }
    }
    Solution::Unknown
}

/// A board and its untried moves. They are found one by one, since many equal tiles make far more than are ever tried.
struct Branching {
    board: Grid,
    tiles: Vec<(Pos, Face)>,
    /// The last two of `tiles` that were looked at. Both count down.
    first: usize,
    second: usize,
    /// Where the tiles with the first one's face end.
    kin_end: usize,
    /// The looks that the board's own cost has paid for.
    free_looks: usize,
}

impl Branching {
    fn of(board: Grid) -> Self {
        let tiles = board.free_tiles_by_face();
        let count = tiles.len();
        Self {
            board,
            tiles,
            first: count.saturating_sub(1),
            second: count,
            kin_end: count,
            free_looks: count,
        }
    }

    fn next_move(&mut self, work: &mut u64) -> Option<Pair> {
        loop {
            self.second = self.second.checked_sub(1)?;
            if self.second == self.first {
                self.first = self.first.checked_sub(1)?;
                if self.tiles[self.first].1 != self.tiles[self.second].1 {
                    self.kin_end = self.second;
                }
                self.second = self.kin_end;
                continue;
            }
            match self.free_looks.checked_sub(1) {
                Some(left) => self.free_looks = left,
                None => *work += 1,
            }
            let pair = (self.tiles[self.first].0, self.tiles[self.second].0);
            if self.board.connects(pair.0, pair.1) {
                return Some(pair);
            }
        }
    }
}
