//! Looks for a solution with random playouts: it plays to the end, takes back some moves, and plays
//! on again. This search cannot prove that there is no solution.
//!
//! Playouts suit fuses. A bad move makes a fuse go off only much later, and a depth-first search
//! would try every order of the moves in between.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{Grid, Pair, Pos, Shift, Special, solve::step_cost};

pub(crate) struct Playouts {
    start: Grid,
    shift: Shift,
    rng: ChaCha8Rng,
    /// The longest line of play so far, with the board after each move.
    best: Vec<(Pair, Grid)>,
}

impl Playouts {
    pub(crate) fn new(grid: &Grid, shift: Shift) -> Self {
        Self {
            start: grid.clone(),
            shift,
            rng: ChaCha8Rng::seed_from_u64(0),
            best: Vec::new(),
        }
    }

    /// Continues the search, doing about `budget` work.
    pub(crate) fn search(&mut self, mut budget: u64) -> Option<Vec<Pair>> {
        while budget > 0 && self.best.len() < self.start.pairs() {
            // Choose how many moves to take back on a logarithmic scale, so that short and long
            // distances are both tried often.
            let most = 2 << self.rng.random_range(0..=(self.best.len() + 1).ilog2());
            let back = self.rng.random_range(0..=most);
            let kept = self.best.len().saturating_sub(back);
            let from = self.best[..kept].last().map_or(&self.start, |step| &step.1);
            let rest = play(from, self.shift, &mut self.rng, &mut budget);
            if kept + rest.len() >= self.best.len() {
                self.best.truncate(kept);
                self.best.extend(rest);
            }
        }
        let moves = self.best.iter().map(|&(pair, _)| pair);
        (self.best.len() == self.start.pairs()).then(|| moves.collect())
    }
}

/// Plays until no move is left, a fuse would go off, or the budget is spent.
fn play(from: &Grid, shift: Shift, rng: &mut ChaCha8Rng, budget: &mut u64) -> Vec<(Pair, Grid)> {
    let (mut line, mut board) = (Vec::new(), from.clone());
    loop {
        let tiles = board.tiles_by_face();
        let same_face = tiles.chunk_by(|a, b| a.1 == b.1).map(<[_]>::len);
        let lines = same_face.map(|count| count * count / 2).sum::<usize>() as u64;
        *budget = budget.saturating_sub(1 + step_cost(&board) + lines);
        if *budget == 0 {
            return line;
        }
        let (moves, goals) = (board.moves(), goals(&board));
        let weighed = moves
            .iter()
            .map(|&pair| (pair, weight(&board, pair, &goals)));
        let weighed: Vec<_> = weighed.collect();
        let Ok(&(pair, _)) = weighed.choose_weighted(rng, |&(_, weight)| weight) else {
            return line;
        };
        if !board.remove_safely(pair, shift) {
            return line;
        }
        line.push((pair, board.clone()));
    }
}

/// The tile with the shortest fuse, and its nearest partner.
fn goals(board: &Grid) -> Vec<Pos> {
    let Some((fuse, _)) = board.fuses().min_by_key(|&(_, matches)| matches) else {
        return Vec::new();
    };
    let same_face = board.tiles().map(|(pos, _)| pos);
    let partners = same_face.filter(|&pos| pos != fuse && board.get(pos) == board.get(fuse));
    let nearest = partners.min_by_key(|pos| pos.distance(fuse));
    [fuse].into_iter().chain(nearest).collect()
}

/// How likely a playout is to choose a pair. Firecrackers weigh most, then tiles near the
/// firecracker with the shortest fuse or near its partner, and then tiles that free others.
fn weight(board: &Grid, (a, b): Pair, goals: &[Pos]) -> f32 {
    let of_tile = |pos: Pos| {
        let distance = goals.iter().map(|goal| goal.distance(pos)).min();
        match board.special(pos) {
            Some(Special::Fuse(_)) => 300.0,
            _ => {
                let nearness = distance.map_or(0.0, |steps| 20.0 / steps.max(1).pow(2) as f32);
                1.0 + nearness + 4.0 * f32::from(u8::from(board.frees_others(pos)))
            }
        }
    };
    of_tile(a) + of_tile(b)
}
