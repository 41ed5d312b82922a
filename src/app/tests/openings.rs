//! How a level opens: its card, the clock that waits, and what is new in it.

use lian_tiles::Cell;

use super::{
    Lian,
    tiles::{first_levels_cleared, with_level},
};
use crate::tiles::{TileBoard, TileMark, TileMarks};

impl Lian {
    /// A game in which the player has cleared the first five levels, and sees every opening.
    fn past_five_levels() -> Self {
        let mut lian = Self::with_files("en", &[("data/progress.ron", &first_levels_cleared(5))]);
        lian.is_watching = true;
        lian
    }

    fn marks(&self) -> Vec<TileMark> {
        self.board::<TileMarks>()
            .iter()
            .map(|(_, mark)| mark.clone())
            .collect()
    }
}

#[test]
fn the_clock_waits_behind_the_card_also_after_continue_and_after_the_settings() {
    let mut lian = Lian::past_five_levels();
    lian.press_all(&["Campaign", "From Garden", "6. "]);
    lian.expect("Folding Fan|Level 6 · Time limit: 2:20|Clear the board|No hint or shuffle|At least 0:45 left");
    lian.wait(500);
    assert!(lian.board::<TileBoard>().is_paused());
    lian.press("Start");
    lian.wait(10);
    lian.take_any();
    let game = lian.tiles();
    assert_eq!(lian.seconds_left(), 130);

    for away in [
        &["Settings", "Back"][..],
        &["Help", "Back"],
        &["Map", "Continue"],
    ] {
        lian.press_all(away);
        lian.expect("2:10 left");
        lian.wait(500);
        lian.press("Resume");
        assert_eq!(lian.tiles(), game, "{away:?}");
    }
    lian.press_all(&["Map", "Back", "Back"]);
    assert_eq!(lian.screen(), "TilesMenu");
}

#[test]
fn a_wall_is_pointed_out_until_the_first_match_and_only_the_first_time() {
    let mut lian = Lian::past_five_levels();
    lian.press_all(&["Campaign", "From Garden", "Next", "7. "]);
    lian.expect("New: Walls");
    lian.press("Start");
    let walls = lian
        .tiles()
        .grid()
        .cells()
        .filter(|&(_, cell)| cell == Cell::Wall)
        .count();
    assert_eq!(lian.marks(), vec![TileMark::Frame; walls]);
    lian.wait(500);
    lian.take_any();
    lian.wait(5);
    assert_eq!((lian.marks(), lian.seconds_left()), (Vec::new(), 65));
    lian.reopen();
    lian.press("Continue");
    assert!(!lian.words().contains("New:"));
}

#[test]
fn endless_stops_its_clock_to_show_a_new_shift_and_a_new_special() {
    let mut lian = Lian::new();
    lian.press("Endless");
    lian.clear_board();
    lian.is_watching = true;
    (0..2).for_each(|_| lian.wait(1));
    lian.expect("New: Tiles slide");
    lian.expect("New: Gift");
    let arrows = lian
        .marks()
        .into_iter()
        .filter(|mark| matches!(mark, TileMark::Arrow(_)));
    assert_eq!(arrows.count(), 4);
    let before = lian.seconds_left();
    lian.wait(500);
    assert_eq!(lian.seconds_left(), before);
}

#[test]
fn a_level_from_the_command_line_takes_the_first_click_and_starts_its_clock_with_it() {
    let mut lian = with_level(r#"layout: ["aabb"], seconds: 60"#);
    lian.is_watching = true;
    let solution = lian.start_tiles("mine.ron");
    lian.wait(500);
    lian.take(&solution[..1]);
    lian.wait(5);
    assert_eq!((lian.tiles().grid().pairs(), lian.seconds_left()), (1, 55));
}

#[test]
fn a_relaxed_game_shows_no_limit_and_keeps_its_undo_through_the_settings() {
    let mut lian = Lian::new();
    lian.press_all(&["Relaxed", "Small"]);
    lian.take_any();
    lian.press_all(&["Hint", "Settings", "Back", "Undo"]);
    lian.expect("∞|Hint|H|∞|Shuffle|S|∞");
    assert_eq!(lian.tiles().grid().pairs(), 24);
}

#[test]
fn a_level_that_was_only_looked_at_is_not_saved_and_a_lost_star_shows_on_its_card() {
    let mut lian = Lian::past_five_levels();
    lian.press_all(&["Campaign", "From Garden", "6. ", "Map"]);
    assert!(!lian.words().contains("Continue"));
    lian.press_all(&["6. ", "Start"]);
    lian.expect("Shuffle −★");
    lian.press("Shuffle");
    assert!(!lian.words().contains("−★"));
    lian.press("Map");
    lian.expect("Continue: Folding Fan");
}
