//! The campaigns.

use lian_content::{Content, Library};
use lian_tiles::{Cell, Game, Grid, Solution, Status};

use super::Lian;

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
fn the_deals_of_every_built_in_level_can_be_cleared() {
    let library = Library::default().reloaded(&Content::default());
    let campaigns = library.campaigns.iter();
    let chapters: Vec<_> = campaigns.flat_map(|(_, it)| &it.chapters).collect();
    assert_eq!(
        (
            library.problems.len(),
            chapters.iter().flat_map(|chapter| &chapter.levels).count()
        ),
        (0, 96),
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
            assert_eq!(
                (game.status(), game.lives()),
                (Status::Cleared, level.draft().lives),
                "{name}"
            );
        }
    }
}

/// The expected checksum comes from release 0.1.0.
#[test]
fn the_released_levels_are_dealt_and_shuffled_as_they_always_were() {
    let library = Library::default().reloaded(&Content::default());
    let released = library
        .levels
        .iter()
        .filter(|(stem, _)| !stem.starts_with("road-"));
    let mut cells = Vec::new();
    for (_, level) in released {
        for seed in 0..20 {
            let mut game = Game::new(level, seed).unwrap();
            cells.extend(game.grid().cells());
            _ = game.shuffle();
            cells.extend(game.grid().cells());
        }
    }
    let add = |sum: u64, (_, cell): (_, Cell)| {
        sum.wrapping_mul(31)
            .wrapping_add_signed(i32::from(cell).into())
    };
    assert_eq!(cells.into_iter().fold(0, add), 9_590_977_992_522_482_524);
}

#[test]
fn stars_are_earned_stored_and_open_the_next_levels() {
    let mut lian = Lian::new();
    lian.press_all(&["Campaign", "From Garden", "1. "]);
    lian.clear_board();
    lian.press("Next level");
    lian.press("Hint");
    lian.wait(50);
    lian.clear_board();
    lian.reopen();
    lian.press("Campaign");
    lian.expect("4 / 144");
    lian.press_all(&["From Garden", "4. "]);
    assert_eq!(lian.tiles().status(), Status::Playing);
}

#[test]
fn the_second_campaign_opens_after_the_third_level_of_the_first() {
    let mut lian = Lian::new();
    lian.press("Campaign");
    lian.press("The Road Home");
    lian.expect("Clear Teacup to open this campaign.");

    let progress = r#"(levels: {"teacup": (stars: 1, score: 9)})"#;
    let mut lian = Lian::with_files("en", &[("data/progress.ron", progress)]);
    for label in ["Campaign", "The Road Home", "1. "] {
        lian.press(label);
    }
    lian.expect("the crate breaks");
    lian.clear_board();
    lian.press("Next level");
    assert!(
        lian.tiles()
            .grid()
            .cells()
            .any(|(_, cell)| cell == Cell::Crate)
    );
}

#[test]
fn no_level_has_less_than_a_minute_or_half_the_time_of_the_one_before() {
    let library = Library::default().reloaded(&Content::default());
    for (_, campaign) in library.campaigns.iter() {
        let names = campaign.chapters.iter().flat_map(|chapter| &chapter.levels);
        let mut before = 0;
        for name in names {
            let draft = library.levels.get(name).unwrap().draft();
            let seconds = draft.seconds.map_or(0, |seconds| seconds.get());
            // Where matches give time back, the limit is only the start. A hand-set level is a short
            // lesson.
            let least = if draft.seconds_per_match > 0 || draft.kinds.is_none() {
                60
            } else {
                60.max(before / 2)
            };
            assert!(seconds == 0 || seconds >= least, "{name}");
            before = seconds;
        }
    }
}

#[test]
fn choosing_a_half_played_level_on_the_map_continues_it() {
    let mut lian = Lian::new();
    lian.press_all(&["Campaign", "From Garden", "1. "]);
    lian.take_any();
    let pairs = lian.tiles().grid().pairs();
    lian.press_all(&["Map", "1. "]);
    assert_eq!(lian.tiles().grid().pairs(), pairs);
}
