//! A player who looks two moves ahead, and remembers every hidden tile.

use lian_tiles::{Cell, Game, Grid, Pair, Pos, Shift, Special};

/// How many first moves get a second look.
const CANDIDATES: usize = 4;
const LIFE: f64 = 1000.0;
/// With more than this in the way, a line is not followed further.
const HOPELESS: u32 = 12;

pub fn choose(game: &Game) -> Option<Pair> {
    let mut moves = outcomes(game.grid(), game.shift());
    moves.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    let deeper = moves.iter().take(CANDIDATES).map(|first| {
        let replies = outcomes(&first.board, game.shift());
        let best = replies.iter().map(Outcome::worth).reduce(f64::max);
        (first.pair, first.worth() + best.unwrap_or(0.0))
    });
    deeper.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

struct Outcome {
    pair: Pair,
    board: Grid,
    blasts: usize,
    promise: f64,
}

impl Outcome {
    fn worth(&self) -> f64 {
        self.promise - LIFE * self.blasts as f64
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
            blasts: grid.specials().filter(goes_off).count(),
            promise: promise(&board, shift),
            board,
        })
    };
    grid.moves().into_iter().filter_map(outcome).collect()
}

/// Moves are good to have. Fuses, keys and ice are better gone, the more so the harder they are to reach.
fn promise(grid: &Grid, shift: Shift) -> f64 {
    let freedom = match grid.moves().len() {
        0 if !grid.is_cleared() => -LIFE,
        moves => moves.min(10) as f64,
    };
    let worry = |(pos, special): (Pos, Special)| match special {
        Special::Fuse(left) => 10.0 + 200.0 * (1.0 + in_the_way(grid, pos)) / f64::from(left),
        Special::Key => 6.0 + 2.0 * in_the_way(grid, pos),
        Special::Ice => {
            let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(down, right)| Pos::new(pos.row + down, pos.col + right));
            let is_alone = sides.iter().all(|&side| grid.get(side).face().is_none());
            if is_alone && shift == Shift::None {
                LIFE
            } else {
                8.0 + 40.0 * f64::from(is_alone)
            }
        }
        _ => 0.0,
    };
    freedom - grid.specials().map(worry).sum::<f64>()
}

/// The fewest tiles and obstacles on any line from `from` to a partner.
fn in_the_way(grid: &Grid, from: Pos) -> f64 {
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
        let upright = (-1..=grid.width())
            .map(move |col| [from, Pos::new(from.row, col), Pos::new(to.row, col), to]);
        let level = (-1..=grid.height())
            .map(move |row| [from, Pos::new(row, from.col), Pos::new(row, to.col), to]);
        upright.chain(level)
    });
    // The partner itself is not in the way.
    f64::from(lines.fold(HOPELESS, cheaper) - 1)
}
