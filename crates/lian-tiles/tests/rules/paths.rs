//! Compares the path search with a brute-force walk that tries every line step by step.

use lian_tiles::{Cell, Face, Grid, Pos};
use proptest::prelude::*;

use crate::{game, seeded};

/// The length and the number of turns of the best line from `at` to `goal`.
fn walk(
    grid: &Grid,
    at: Pos,
    goal: Pos,
    heading: Option<(i32, i32)>,
    turns: usize,
) -> Option<(u32, usize)> {
    let step = |(down, right): (i32, i32)| {
        let turns = turns + usize::from(heading.is_some_and(|heading| heading != (down, right)));
        let next = Pos::new(at.row + down, at.col + right);
        let within_ring =
            (-1..=grid.height()).contains(&next.row) && (-1..=grid.width()).contains(&next.col);
        if turns > 2 || heading == Some((-down, -right)) {
            None
        } else if next == goal {
            Some((1, turns))
        } else if within_ring && grid.get(next) == Cell::Empty {
            walk(grid, next, goal, Some((down, right)), turns)
                .map(|(length, turns)| (length + 1, turns))
        } else {
            None
        }
    };
    [(0, 1), (1, 0), (0, -1), (-1, 0)]
        .into_iter()
        .filter_map(step)
        .min()
}

pub fn grids() -> impl Strategy<Value = Grid> {
    let cell = |space| prop_oneof![space => Just(0), 1 => Just(-1), 6 => 1..4];
    let rows = move |(width, height, space)| {
        prop::collection::vec(prop::collection::vec(cell(space), width), height)
    };
    (1..8usize, 1..8usize, 1..12u32)
        .prop_flat_map(rows)
        .prop_map(|mut rows: Vec<Vec<i32>>| {
            for face in 1..4 {
                let mut copies: Vec<_> = rows
                    .iter_mut()
                    .flatten()
                    .filter(|cell| **cell == face)
                    .collect();
                if copies.len() % 2 == 1 {
                    *copies[0] = 0;
                }
            }
            let cells = rows.into_iter().map(|row| {
                row.into_iter()
                    .map(|cell| cell.try_into().unwrap())
                    .collect()
            });
            cells.collect::<Vec<Vec<Cell>>>().try_into().unwrap()
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_search_agrees_with_brute_force(grid in grids()) {
        let tiles: Vec<(Pos, Face)> = grid.tiles().collect();
        let mut moves = Vec::new();
        for (index, &(a, face_a)) in tiles.iter().enumerate() {
            for &(b, face_b) in &tiles[index + 1..] {
                let found = grid.path(a, b).map(|path| (path.length(), path.points().len() - 2));
                prop_assert_eq!(found, walk(&grid, a, b, None, 0), "{:?} to {:?}", a, b);
                if found.is_some() && face_a == face_b {
                    moves.push((a, b));
                }
            }
        }
        let mut listed = grid.moves();
        listed.sort();
        prop_assert_eq!(listed, moves);
    }

    #[test]
    fn a_path_runs_straight_over_empty_cells(grid in grids()) {
        for (a, b) in grid.moves() {
            let path = grid.path(a, b).unwrap();
            let mut at = a;
            for &corner in &path.points()[1..] {
                prop_assert!(at.row == corner.row || at.col == corner.col);
                while at != corner {
                    at = Pos::new(at.row + (corner.row - at.row).signum(), at.col + (corner.col - at.col).signum());
                    prop_assert!(at == b || grid.get(at) == Cell::Empty);
                }
            }
            prop_assert_eq!((path.points()[0], at), (a, b));
        }
    }
}

#[test]
fn a_line_may_use_the_ring_of_the_widest_board() {
    let game = game(&format!("{0}a {0}# {0}a", "#".repeat(63)), "");
    let path = game.grid().path(Pos::new(0, 63), Pos::new(2, 63)).unwrap();
    assert_eq!(
        path.points(),
        [(0, 63), (0, 64), (2, 64), (2, 63)].map(Pos::from)
    );
}
