//! Compares the solver with trying every order of moves.

use std::collections::HashSet;

use lian_tiles::{Grid, Outlook, Shift, Solution, Status};
use proptest::{prelude::*, sample::select};

use crate::{game, paths::grids, rectangle, seeded};

fn can_be_cleared(grid: &Grid, shift: Shift, failed: &mut HashSet<Grid>) -> bool {
    let works = |pair| {
        let mut next = grid.clone();
        next.take(pair, shift).unwrap();
        failed.insert(next.clone()) && can_be_cleared(&next, shift, failed)
    };
    grid.is_cleared() || grid.moves().into_iter().any(works)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_solver_agrees_with_brute_force(mut grid in grids(), shift in prop_oneof![Just(Shift::None), select(Shift::ALL)]) {
        if grid.pairs() > 9 {
            return Ok(());
        }
        let expected = can_be_cleared(&grid, shift, &mut HashSet::new());
        match grid.solve(shift, u64::MAX) {
            Solution::Found(moves) => {
                moves.into_iter().for_each(|pair| _ = grid.take(pair, shift).unwrap());
                prop_assert!(grid.is_cleared());
            }
            verdict => prop_assert_eq!((verdict, expected), (Solution::Impossible, false)),
        }
    }
}

#[test]
fn following_hints_clears_a_level_with_no_life_to_spare() {
    for shift in crate::SHIFTS {
        let mut game = game(
            &rectangle(8, 6),
            &format!("kinds: 16, hints: 99, lives: 0, shift: {shift}"),
        );
        while game.status() == Status::Playing {
            let ((a, b), outlook) = game
                .take_hint(&game.grid().solve(game.shift(), Grid::USUAL_BUDGET))
                .unwrap();
            assert_eq!(outlook, Outlook::Clearable, "{shift}");
            game.take(a, b).unwrap();
        }
        assert_eq!(game.status(), Status::Cleared);
    }
}

#[test]
fn a_hint_promises_no_more_than_is_known() {
    let mut game = game("aaabcc ..ba..", "");
    game.take((0, 0).into(), (0, 1).into()).unwrap();
    let only_move = ((0, 4).into(), (0, 5).into());
    assert_eq!(
        game.take_hint(&game.grid().solve(Shift::None, 1)),
        Ok((only_move, Outlook::Unknown))
    );
    assert_eq!(
        game.take_hint(&game.grid().solve(Shift::None, Grid::USUAL_BUDGET)),
        Ok((only_move, Outlook::Hopeless))
    );
}

#[test]
fn a_board_of_equal_tiles_is_solved_at_any_size_and_shift() {
    for (shift, (width, height)) in crate::SHIFTS
        .into_iter()
        .flat_map(|shift| [(shift, (30, 16)), (shift, (64, 64))])
    {
        let level = crate::level(
            &rectangle(width, height).replace('*', "a"),
            &format!("shift: {shift}"),
        );
        let deal = if width == 30 {
            level.deal_quickly(0)
        } else {
            level.deal(0)
        };
        assert_eq!(
            deal.map(|deal| deal.solution().len()),
            Ok(width * height / 2),
            "{shift}, {width} wide"
        );
    }
}

/// With a budget of zero, the solver runs only the check of the walls, which dealing uses too.
#[test]
fn walls_that_keep_a_tile_from_every_partner_need_no_search() {
    let verdict = |picture: &str, shift| {
        let level = crate::level(picture, "");
        level.hand_set_grid().unwrap().solve(shift, 0)
    };
    for &shift in Shift::ALL.iter() {
        assert_eq!(
            verdict("a#aa #a#a a#aa aaaa", shift),
            Solution::Impossible,
            "{shift:?}"
        );
    }
    let winding = "##### #a..# ###.# #...# #.### #a###";
    assert_eq!(verdict(winding, Shift::None), Solution::Impossible);
    assert_eq!(verdict(winding, Shift::Left), Solution::Impossible);
    assert_eq!(verdict(winding, Shift::Right), Solution::Unknown);
    let three_share_one_partner =
        "######### #a.###.a# ##.###.## ##..a..## ####.#### ##...#### ##a###### #########";
    assert_eq!(
        verdict(three_share_one_partner, Shift::None),
        Solution::Impossible
    );
    assert_eq!(
        verdict("##### ##a## #aaa# ##### aa...", Shift::None),
        Solution::Unknown
    );
    assert_eq!(
        verdict("#### #aa# #### aa..", Shift::None),
        Solution::Unknown
    );
}
