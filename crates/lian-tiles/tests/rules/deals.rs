//! Deals and shuffles: clearable, fair and repeatable.

use lian_tiles::{Game, Grid, Pos, Status};
use proptest::prelude::*;

use crate::{SHIFTS, game, level, picture, rectangle, seeded};

const SHAPES: [&str; 4] = [
    "** **",
    "****** **##** *....*",
    "..**.. .****. **##** .****. ..**..",
    "*#*#*#* ******* *#***#*",
];

fn equal_neighbours(grid: &Grid) -> usize {
    let sides = |Pos { row, col }| [Pos::new(row + 1, col), Pos::new(row, col + 1)];
    grid.tiles()
        .flat_map(|(pos, face)| sides(pos).map(|side| grid.get(side).face() == Some(face)))
        .filter(|&equal| equal)
        .count()
}

/// The mean of [`equal_neighbours`] over every arrangement of the same tiles on the same cells.
fn equal_neighbours_by_chance(grid: &Grid) -> f64 {
    let pairs = || {
        grid.tiles()
            .flat_map(|a| grid.tiles().filter(move |b| a.0 < b.0).map(move |b| (a, b)))
    };
    let touching = pairs()
        .filter(|((a, _), (b, _))| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1)
        .count();
    (touching * pairs().filter(|(a, b)| a.1 == b.1).count()) as f64 / pairs().count() as f64
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_deal_is_cleared_by_its_solution(seed: u64, shift in 0..SHIFTS.len(), shape in 0..SHAPES.len() + 1) {
        let (layout, kinds) = SHAPES.get(shape).map_or((rectangle(12, 10), 20), |&shape| (shape.to_owned(), 2));
        let level = level(&layout, &format!("kinds: {kinds}, shift: {}, lives: 0", SHIFTS[shift]));
        let mut game = Game::new(&level, seed).unwrap();
        for &(a, b) in level.deal(seed).unwrap().solution() {
            game.take(a, b).unwrap();
        }
        prop_assert_eq!(game.status(), Status::Cleared);
    }

    #[test]
    fn a_shuffle_keeps_the_cells_and_the_faces(seed: u64, moves in 0..20usize) {
        let level = level(&rectangle(9, 8), "kinds: 12");
        let mut game = Game::new(&level, seed).unwrap();
        for &(a, b) in &level.deal(seed).unwrap().solution()[..moves] {
            game.take(a, b).unwrap();
        }
        let summary = |grid: &Grid| {
            let (cells, mut faces): (Vec<_>, Vec<_>) = grid.tiles().unzip();
            faces.sort();
            (cells, faces)
        };
        let before = game.grid().clone();
        game.shuffle().unwrap();
        prop_assert_ne!(game.grid(), &before);
        prop_assert_eq!(summary(game.grid()), summary(&before));
    }
}

#[test]
fn deals_and_shuffles_have_no_more_equal_neighbours_than_chance_allows() {
    for (width, height, kinds) in [(9, 8, 12), (10, 9, 15), (12, 10, 20)] {
        let level = level(&rectangle(width, height), &format!("kinds: {kinds}"));
        for played in [0, width * height / 4, width * height / 2 - 6] {
            let (mut found, mut by_chance) = (0, 0.0);
            for seed in 0..100 {
                let mut game = Game::new(&level, seed).unwrap();
                for &(a, b) in &level.deal(seed).unwrap().solution()[..played] {
                    game.take(a, b).unwrap();
                }
                if played > 0 {
                    game.shuffle().unwrap();
                }
                found += equal_neighbours(game.grid());
                by_chance += equal_neighbours_by_chance(game.grid());
            }
            let ratio = found as f64 / by_chance;
            println!("{width}x{height} after {played} moves: {ratio:.2}");
            assert!(
                ratio <= 1.25,
                "{width}x{height} after {played} moves: {ratio}"
            );
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_deal() {
    let deal = level(&rectangle(6, 4), "kinds: 6, shift: Down")
        .deal(1)
        .unwrap();
    assert_eq!(picture(deal.grid()), "aecdaa ffbedb bcdeef cfcbda");
}

#[test]
fn pairs_are_spread_evenly_over_the_faces() {
    let game = game(&rectangle(7, 2), "kinds: 3");
    let copies = |face| picture(game.grid()).matches(face).count();
    assert_eq!(['a', 'b', 'c'].map(copies), [6, 4, 4]);
}

#[test]
fn a_walled_in_tile_cannot_be_dealt() {
    assert!(level("###* #*#. ###.", "kinds: 1").deal(0).is_err());
}

#[test]
fn a_hand_set_puzzle_is_kept_and_solved() {
    let puzzle = level("abca cbdd", "");
    assert_eq!(picture(puzzle.deal(9).unwrap().grid()), "abca cbdd");
    let mut game = Game::new(&puzzle, 9).unwrap();
    for &(a, b) in puzzle.deal(9).unwrap().solution() {
        assert!(!game.take(a, b).unwrap().lost_life);
    }
    assert_eq!(game.status(), Status::Cleared);
    assert!(level("ab ba", "").deal(0).is_err());
}

#[test]
fn the_largest_board_is_dealt() {
    assert_eq!(
        level(&rectangle(64, 64), "kinds: 64")
            .deal(1)
            .unwrap()
            .solution()
            .len(),
        2048
    );
}
