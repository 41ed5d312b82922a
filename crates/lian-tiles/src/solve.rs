//! Looks for a way to clear a given board.
//!
//! The question is NP-complete (de Bondt, arXiv 2010.09014), so the search has a budget and can give up.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{Grid, Pair, Shift};

/// The work allowed, counted as the tiles and moves of every board that is looked at.
const BUDGET: usize = 20_000_000;

/// Moves that clear the board, or `None` if there are none or the budget ran out.
pub(crate) fn solve(grid: &Grid, shift: Shift) -> Option<Vec<Pair>> {
    let fingerprints = BuildHasherDefault::<DefaultHasher>::default();
    let mut seen = HashSet::new();
    let mut work = 0;
    let mut solution = Vec::new();
    let mut stack = vec![(grid.clone(), candidates(grid, shift, &mut work))];
    while work < BUDGET {
        let (board, untried) = stack.last_mut()?;
        if board.is_cleared() {
            return Some(solution);
        }
        let Some(pair) = untried.pop() else {
            stack.pop();
            solution.pop();
            continue;
        };
        let mut next = board.clone();
        next.remove(pair, shift, |_| {});
        work += (next.width() * next.height()) as usize;
        if seen.insert(fingerprints.hash_one(&next)) {
            let moves = candidates(&next, shift, &mut work);
            solution.push(pair);
            stack.push((next, moves));
        }
    }
    None
}

/// The moves worth trying.
fn candidates(grid: &Grid, shift: Shift, work: &mut usize) -> Vec<Pair> {
    let moves = grid.moves();
    *work += moves.len();
    // When nothing slides, taking the last two of a face only makes room, so there is no need to try anything else.
    let is_last_pair = |&&(a, _): &&Pair| grid.cells().filter(|&(_, cell)| cell == grid.get(a)).nth(2).is_none();
    let safe = (shift == Shift::None).then(|| moves.iter().find(is_last_pair)).flatten();
    safe.map(|&pair| vec![pair]).unwrap_or(moves)
}
