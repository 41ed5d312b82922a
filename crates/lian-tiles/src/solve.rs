//! Looks for a way to clear a given board.
//!
//! The question is NP-complete (de Bondt, arXiv 2010.09014), so the search has a budget and can give up.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{Face, Grid, Pair, Pos, Shift, Solution, pairing};

impl Grid {
    /// A budget for [`Self::solve`] that takes a few tenths of a second at most.
    pub const USUAL_BUDGET: u64 = 10_000_000;

    /// Searches for moves that clear the board. `budget` is roughly the number of lines that may be tried.
    pub fn solve(&self, shift: Shift, budget: u64) -> Solution {
        match shift {
            _ if self.is_walled_in(shift) => Solution::Impossible,
            Shift::None => pairing::solve(self, budget),
            _ => try_orders(self, shift, budget),
        }
    }
}

/// When tiles slide, the order of moves matters, so orders are tried depth first.
fn try_orders(grid: &Grid, shift: Shift, budget: u64) -> Solution {
    let cost =
        |board: &Grid| (board.width() * board.height() / 2) as u64 + 2 * board.pairs() as u64;
    let (mut seen, mut moves, mut work) = (HashSet::new(), Vec::new(), cost(grid));
    let mut stack = if work < budget {
        vec![Branching::of(grid.clone())]
    } else {
        Vec::new()
    };
    while work < budget {
        let Some(branching) = stack.last_mut() else {
            return Solution::Impossible;
        };
        if branching.tiles.is_empty() {
            return Solution::Found(moves);
        }
        let Some(pair) = branching.next_move(&mut work) else {
            stack.pop();
            moves.pop();
            continue;
        };
        let mut next = branching.board.clone();
        next.remove(pair, shift, |_| {});
        work += cost(&next);
        if seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&next)) {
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
        let tiles = board.tiles_by_face();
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
            self.second -= 1;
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
