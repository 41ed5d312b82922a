//! A model of a player who looks two moves ahead, and remembers every hidden tile.

use lian_tiles::{Cell, Game, Grid, Pair, Pos, Shift, Special};

/// How many of the best first moves are searched a second move deep.
const CANDIDATES: usize = 4;
const LIFE_COST: f64 = 1000.0;
/// A line is not followed further once its count of blockers reaches this number.
const MAX_BLOCKERS: u32 = 12;

pub fn choose(game: &Game) -> Option<Pair> {
    let mut moves = outcomes(game.grid(), game.shift());
    moves.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let deeper = moves.iter().take(CANDIDATES).map(|first| {
        let replies = outcomes(&first.board, game.shift());
        let best = replies.iter().map(Outcome::score).reduce(f64::max);
        (first.pair, first.score() + best.unwrap_or(0.0))
    });
    deeper.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

struct Outcome {
    pair: Pair,
    board: Grid,
    explosions: usize,
    evaluation: f64,
}

impl Outcome {
    fn score(&self) -> f64 {
        self.evaluation - LIFE_COST * self.explosions as f64
    }
}

fn outcomes(grid: &Grid, shift: Shift) -> Vec<Outcome> {
    let outcome = |pair: Pair| {
        let mut board = grid.clone();
        board.take(pair, shift).ok()?;
        let goes_off =
            |&(pos, special): &_| special == Special::Fuse(1) && pos != pair.0 && pos != pair.1;
        Some(Outcome {
            pair,
            explosions: grid.specials().filter(goes_off).count(),
            evaluation: evaluation(&board, shift),
            board,
        })
    };
    grid.moves().into_iter().filter_map(outcome).collect()
}

/// Scores a board. Each available move adds to the score. Each fuse, key and frozen tile takes from
/// it, and takes more if it is hard to reach.
fn evaluation(grid: &Grid, shift: Shift) -> f64 {
    let mobility = match grid.moves().len() {
        0 if !grid.is_cleared() => -LIFE_COST,
        moves => moves.min(10) as f64,
    };
    let penalty = |(pos, special): (Pos, Special)| match special {
        Special::Fuse(left) => 10.0 + 200.0 * (1.0 + blockers(grid, pos)) / f64::from(left),
        Special::Key => 6.0 + 2.0 * blockers(grid, pos),
        Special::Ice => {
            let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(down, right)| Pos::new(pos.row + down, pos.col + right));
            let is_alone = sides.iter().all(|&side| grid.get(side).face().is_none());
            if is_alone && shift == Shift::None {
                LIFE_COST
            } else {
                8.0 + 40.0 * f64::from(is_alone)
            }
        }
        _ => 0.0,
    };
    mobility - grid.specials().map(penalty).sum::<f64>()
}

/// The fewest tiles and obstacles on any line from `from` to a partner.
fn blockers(grid: &Grid, from: Pos) -> f64 {
    let weight = |pos: Pos| match grid.get(pos) {
        Cell::Empty => 0,
        Cell::Wall => 20,
        _ => 1 + u32::from(grid.refusal_at(pos).is_some()),
    };
    let cheaper = |least: u32, corners: [Pos; 4]| {
        let (mut pos, mut sum) = (from, 0);
        for corner in corners {
            while pos != corner && sum < least {
                pos.row += (corner.row - pos.row).signum();
                pos.col += (corner.col - pos.col).signum();
                sum += weight(pos);
            }
        }
        sum.min(least)
    };
    let partners = grid
        .tiles()
        .filter(|&(pos, _)| pos != from && grid.get(pos) == grid.get(from));
    let lines = partners.flat_map(|(to, _)| {
        let vertical = (-1..=grid.width())
            .map(move |col| [from, Pos::new(from.row, col), Pos::new(to.row, col), to]);
        let horizontal = (-1..=grid.height())
            .map(move |row| [from, Pos::new(row, from.col), Pos::new(row, to.col), to]);
        vertical.chain(horizontal)
    });
    // Subtract the partner, which was counted but does not block the line.
    f64::from(lines.fold(MAX_BLOCKERS, cheaper) - 1)
}
