//! The campaign, the daily board and relaxed games.

use lian_tiles::{Game, Grid, Solution, Status};

use super::Lian;
use crate::content::{Content, Library};

impl Lian {
    pub(super) fn clear_board(&mut self) {
        let Solution::Found(moves) = self
            .tiles()
            .grid()
            .solve(self.tiles().shift(), Grid::USUAL_BUDGET)
        else {
            panic!()
        };
        self.take(&moves);
    }
}

#[test]
fn every_shipped_level_is_cleared_by_its_deals() {
    let library = Library::default().reloaded(&Content::default());
    let chapters = &library.campaigns.get("garden-to-summit").unwrap().chapters;
    assert_eq!(
        (
            library.problems.len(),
            chapters.iter().flat_map(|chapter| &chapter.levels).count()
        ),
        (0, 48),
        "{:?}",
        library.problems
    );
    for (name, level) in library.levels.iter() {
        for seed in 0..20 {
            let mut game = Game::new(level, seed).unwrap();
            level
                .deal(seed)
                .unwrap()
                .solution()
                .iter()
                .for_each(|&(a, b)| assert!(!game.take(a, b).unwrap().lost_life));
            assert_eq!(game.status(), Status::Cleared, "{name}");
        }
    }
}

#[test]
fn stars_are_earned_stored_and_open_the_next_levels() {
    let mut lian = Lian::new();
    lian.press("Campaign");
    lian.press("1. ");
    lian.clear_board();
    lian.press("Next level");
    lian.press("Hint");
    lian.wait(25);
    lian.clear_board();
    lian.reopen();
    lian.press("Campaign");
    lian.expect("4 / 144");
    lian.press("4. ");
    assert_eq!(lian.tiles().status(), Status::Playing);
}

#[test]
fn a_relaxed_game_has_a_typed_seed_no_clock_and_undo() {
    let mut lian = Lian::new();
    lian.press("Relaxed");
    lian.type_in("42");
    lian.press("Play");
    let start = lian.tiles();
    (0..2).for_each(|_| lian.take(&lian.tiles().grid().moves()[..1]));
    (0..2).for_each(|_| lian.press("Undo"));
    assert_eq!(
        (lian.tiles().grid(), start.time_limit(), start.seed()),
        (start.grid(), None, 42)
    );

    lian.press("Seed 42");
    lian.type_in("43");
    lian.press("Deal");
    assert!(lian.tiles().seed() == 43 && lian.tiles().grid() != start.grid());
}

#[test]
fn two_players_get_the_same_daily_board() {
    let boards = [(); 2].map(|()| {
        let mut lian = Lian::new();
        lian.press("Daily");
        lian.tiles()
    });
    // Midnight may fall between them.
    assert!(boards[0] == boards[1] || boards[0].seed() < boards[1].seed());
}
