//! Items that last, the second chance, and what earns the stars.

use lian_tiles::{Item, Status};

use super::Lian;
use crate::app::play::tiles::progress::Progress;

/// The first campaign's second level, played by someone with this further progress.
fn second_level(progress: &str) -> Lian {
    let progress = format!(r#"(levels: {{"first-leaves": (stars: 1, score: 9)}}, {progress})"#);
    let mut lian = Lian::with_files("en", &[("data/progress.ron", &progress)]);
    lian.press_all(&["Campaign", "From Garden", "2. "]);
    lian
}

impl Lian {
    fn items(&self) -> [u32; 4] {
        Item::ALL.map(|item| self.tiles().items(item))
    }

    fn stars_of(&mut self, level: &str) -> u8 {
        self.world().resource::<Progress>().levels[level].stars
    }
}

#[test]
fn earned_items_last_through_a_campaign_up_to_the_limit_and_the_daily_board_gets_none() {
    let full = r#"bags: {"garden-to-summit": (hints: 5, shuffles: 5, hammers: 5, clocks: 5)}"#;
    let mut lian = second_level(full);
    assert_eq!(lian.items(), [8, 7, 5, 5]);
    lian.clear_board();
    assert_eq!(lian.items().iter().sum::<u32>(), 26);
    lian.press("Next level");
    assert_eq!(lian.items(), [8, 7, 5, 5]);

    // The level's own two shuffles go first, and a restart gives back none from the bag.
    lian.press_all(&[
        "Shuffle", "Shuffle", "Shuffle", "Clock", "Restart", "Restart",
    ]);
    lian.reopen();
    lian.press("Play level 3");
    assert_eq!(lian.items(), [8, 6, 5, 4]);
    lian.press_all(&["Map", "Back", "Back", "Daily", "Play"]);
    assert_eq!(lian.items(), [3, 2, 0, 0]);
}

#[test]
fn earned_items_last_through_the_classic_run_and_not_into_the_next() {
    let mut lian = Lian::new();
    let solution = lian.start_tiles("intermediate");
    lian.take(&solution);
    lian.press("Next: Advanced");
    assert_eq!(lian.items(), [4, 3, 1, 1]);
    lian.press_all(&["End the game", "End it", "Play again"]);
    assert_eq!(lian.items(), [3, 2, 0, 0]);
}

#[test]
fn a_clock_costs_no_star_a_shuffle_does_and_stars_that_were_earned_stay() {
    let mut lian = second_level(r#"bags: {"garden-to-summit": (clocks: 1)}"#);
    lian.press("Clock");
    lian.clear_board();
    assert_eq!(lian.stars_of("stepping-stones"), 3);
    lian.press_all(&["Play again", "Shuffle"]);
    lian.clear_board();
    assert_eq!(lian.stars_of("stepping-stones"), 3);
    lian.press_all(&["Next level", "Shuffle"]);
    lian.clear_board();
    assert_eq!(lian.stars_of("teacup"), 2);
}

#[test]
fn while_a_clock_stops_the_time_the_bar_still_shows_the_time_left() {
    let mut lian = second_level(r#"bags: {"garden-to-summit": (clocks: 1)}"#);
    lian.wait(3);
    let left = crate::board::clock_face(lian.tiles().time_left().unwrap());
    lian.press("Clock");
    lian.wait(5);
    lian.expect("Stopped: 10");
    lian.expect(&left);
    lian.clear_board();
    assert!(!lian.words().contains("Stopped"));
}

#[test]
fn a_clock_buys_a_second_chance_also_after_a_restart_of_the_program() {
    let mut lian = second_level(r#"bags: {"garden-to-summit": (clocks: 2)}"#);
    lian.wait(500);
    lian.reopen();
    lian.press_all(&["Continue", "Use a clock"]);
    lian.wait(29);
    assert_eq!(
        (lian.tiles().status(), lian.items()[3]),
        (Status::Playing, 1)
    );
    lian.wait(2);
    lian.press("Use a clock");
    lian.clear_board();
    assert_eq!(lian.stars_of("stepping-stones"), 2);

    let mut lian = second_level(r#"bags: {"garden-to-summit": (clocks: 1)}"#);
    lian.wait(500);
    lian.press_all(&["Give up", "Try again"]);
    assert_eq!(lian.items()[3], 1);
}

#[test]
fn with_no_clock_the_third_star_is_for_losing_no_life() {
    let level = r#"(name: "Tight", layout: ["aaab", "..ba"], lives: 1, seconds: 5)"#;
    let files = [
        ("levels/tight.ron", level),
        ("data/progress.ron", "(no_clock: true)"),
    ];
    let mut lian = Lian::with_files("en", &files);
    lian.open_loose_levels();
    lian.press("1. ");
    lian.wait(500);
    lian.take(&[(lian_tiles::Pos::new(0, 0), lian_tiles::Pos::new(0, 1))]);
    assert_eq!(lian.tiles().lives(), 0);
    lian.clear_board();
    lian.expect("Keep all your hearts");
    lian.press("Map");
    lian.expect("2 / 3");
    lian.press("1. ");
    lian.clear_board();
    lian.press("Map");
    lian.expect("3 / 3");
}

#[test]
fn the_last_daily_board_of_a_month_earns_its_trophy() {
    let today = jiff::Zoned::now().date();
    let month = today.first_of_month().yesterday().unwrap().first_of_month();
    let days = month
        .series(jiff::Span::new().days(1))
        .take(month.days_in_month() as usize);
    let days = days
        .filter(|day| day.day() != 14)
        .map(|day| format!(r#""{day}": (stars: 1, score: 9),"#));
    let progress = format!("(days: {{{}}})", String::from_iter(days));
    let mut lian = Lian::with_files("en", &[("data/progress.ron", &progress)]);
    lian.press_all(&["Daily", "‹", "14"]);
    lian.expect("for its trophy");
    lian.press("Play");
    lian.clear_board();
    lian.expect("The trophy is yours");
    lian.press_all(&["Calendar", "Back", "Achievements", "Rewards"]);
    lian.expect(&month.strftime("%B %Y").to_string());
}
