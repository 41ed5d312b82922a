//! What the game shows and counts in the edge cases of its rules.

use lian_gomoku::{Opening, Rule, Rules};
use lian_tiles::{Pos, Status};

use super::Lian;
use crate::app::{platform::today::Today, play::stats::Stats};

/// Matching the first two tiles leaves no move.
fn dead_end(fields: &str) -> Lian {
    let level = format!(r#"(name: "Dead end", layout: ["AABA", "..AB"], {fields})"#);
    let mut lian = Lian::with_files("en", &[("data/mods/dead-end.ron", &level)]);
    lian.open_loose_levels();
    lian.press("1. Dead end");
    lian.take(&[(Pos::new(0, 0), Pos::new(0, 1))]);
    lian
}

#[test]
fn a_board_with_no_move_and_no_life_left_spends_a_shuffle_and_says_so() {
    let mut lian = dead_end("lives: 0, shuffles: 2, seconds: 120");
    lian.expect("one of your shuffles was used");
    assert_eq!(
        (lian.tiles().status(), lian.tiles().shuffles()),
        (Status::Playing, 1)
    );
}

#[test]
fn a_level_with_a_lost_life_is_not_flawless_and_one_with_no_clock_asks_for_no_speed() {
    let mut lian = dead_end("lives: 1");
    lian.clear_board();
    lian.expect("Well done!|Clear the board|No hint or shuffle|Take your time");
}

#[test]
fn the_menu_shows_a_campaigns_own_stars_under_its_name() {
    let mut lian = Lian::new();
    lian.press_all(&["Campaign", "From Garden", "1. "]);
    lian.clear_board();
    lian.press_all(&["Map", "Back", "Back"]);
    lian.expect("★ 3 / 144");
}

#[test]
fn the_daily_page_follows_the_date() {
    let mut lian = Lian::new();
    lian.press("Daily");
    let next_year = jiff::Zoned::now()
        .checked_add(jiff::Span::new().years(1))
        .unwrap();
    lian.world().insert_resource(Today::at(&next_year));
    lian.settle();
    lian.expect(&next_year.strftime("%-d %B %Y").to_string());
    // A day that is over gives way to the real one.
    lian.world()
        .insert_resource(Today::at(&"2001-01-01T23:59[UTC]".parse().unwrap()));
    lian.settle();
    assert!(
        !lian.words().contains("2001-01-01")
            && !lian
                .words()
                .contains(&next_year.strftime("%-d %B %Y").to_string())
    );
}

#[test]
fn fifth_moves_can_be_taken_back_until_they_are_confirmed() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju).with_opening(Opening::Rif));
    lian.click("h8 h9 i9");
    lian.press("Stay White");
    lian.click("g7 a1 j10");
    lian.expect("2 of 2 are marked");
    lian.click("a1");
    lian.expect("1 of 2 are marked");
    assert!(lian.find_button("Offer these").is_none());
    lian.click("i8");
    lian.expect("2 of 2 are marked");
    assert!(lian.gomoku().offers().is_empty());
    lian.press("Offer these");
    assert_eq!(
        lian.gomoku().offers(),
        ["j10", "i8"].map(|point| point.parse().unwrap())
    );
}

fn in_a_serious_game() -> Lian {
    let mut lian = Lian::with_files("en", &[("data/settings.ron", "(serious: true)")]);
    lian.press_all(&["Play the computer", "Start"]);
    lian
}

#[test]
fn a_serious_game_is_lost_by_restarting_it_before_ones_first_move() {
    let mut lian = in_a_serious_game();
    lian.press_all(&["New game", "Abandon it"]);
    let rating = lian.world().resource::<Stats>().rating;
    assert!(rating.results == 1 && rating.change < 0, "{rating:?}");
}

#[test]
fn the_command_line_asks_before_it_gives_up_a_serious_game() {
    let mut lian = in_a_serious_game();
    lian.click("h8");
    lian.reopen();
    lian.start_gomoku(Rules::default());
    lian.press_all(&["Cancel", "Continue"]);
    lian.expect("Serious game");
    assert_eq!(lian.world().resource::<Stats>().rating.results, 0);
}

#[test]
fn the_tutorial_answers_a_wrong_move_and_says_that_renju_forbids_a_double_three() {
    let mut lian = Lian::new();
    lian.open_named("GomokuMenu");
    lian.press("Tutorial");
    for (moves, answer) in [
        ("a9", "That is not five"),
        ("a9", "play in the gap"),
        ("c5 a9", "gives White time"),
        ("e4 a9", "Make both threes"),
    ] {
        assert!(!lian.words().contains("Not this time"));
        lian.click(moves);
        lian.expect(answer);
        if moves != "e4 a9" {
            lian.press("Next");
        }
    }
    lian.expect("forbidden to Black");
}
