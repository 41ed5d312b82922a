//! The first minute of play, the end of a game, and rewards.

use std::time::Duration;

use bevy::{input::keyboard::Key, prelude::*, time::TimeUpdateStrategy};
use lian_content::{Icon, Part, Theme, graphic::Graphic};
use lian_engine::Level;
use lian_runtime::Wake;
use lian_ui::Controls;

use super::{Lian, tiles::first_levels_cleared};
use crate::app::{
    play::{
        computer::portrait::{Mood, portrait},
        stats::{Stat, Stats},
    },
    shell::illustrations::illustration,
};

impl Lian {
    /// Lets time pass in frames of a twentieth of a second.
    fn watch(&mut self, millis: u64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                50,
            )));
        (0..millis / 50).for_each(|_| self.app.update());
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    fn choices(&self) -> usize {
        let controls = &self.app.world().resource::<Controls>().0;
        controls
            .iter()
            .filter(|(_, control)| control.focusable)
            .count()
    }

    fn stats(&self) -> &Stats {
        self.app.world().resource()
    }

    /// Clears the first level, without waiting for the celebration.
    fn watching_a_win() -> Self {
        let mut lian = Self::new();
        lian.press("Play level 1");
        lian.is_watching = true;
        lian.clear_board();
        lian
    }
}

#[test]
fn the_first_screen_has_at_most_eight_choices_and_continues_the_last_game() {
    let mut lian = Lian::new();
    lian.press("Beginner");
    lian.take(&lian.tiles().grid().moves()[..1]);
    lian.press_all(&["Menu", "Two players, 15"]);
    lian.click("h8");
    lian.reopen();
    assert_eq!(lian.choices(), 8);
    lian.expect("Continue: Freestyle, move 2");
}

#[test]
fn a_newcomer_is_on_a_board_in_two_clicks_and_is_guided_for_three_matches() {
    let mut lian = Lian::new();
    for label in ["Lianliankan", "Play level 1"] {
        assert!(lian.find_button(label).is_some(), "{label}");
        lian.press(label);
    }
    lian.wait(600);
    for step in 0..3 {
        let grid = lian.tiles().grid().clone();
        let paths = grid
            .moves()
            .into_iter()
            .filter_map(|(a, b)| grid.path(a, b));
        let has_example = paths
            .map(|path| path.points().len() - 2)
            .any(|turns| turns == step);
        if step == 0 || has_example {
            lian.expect(["A clear line", "turn a corner", "turn twice"][step]);
        }
        lian.press("Pause");
        assert!(!lian.words().contains("Match quickly"));
        lian.press("Resume");
        lian.take(&lian.tiles().grid().moves()[..1]);
    }
    lian.expect("Match quickly");
    lian.press_all(&["Restart", "Restart"]);
    assert!(!lian.words().contains("Match quickly"));
}

#[test]
fn a_cleared_board_is_celebrated_before_the_results_card_and_then_all_animation_stops() {
    let mut lian = Lian::watching_a_win();
    lian.watch(1500);
    assert!(!lian.words().contains("Perfect!") && lian.choices() == 0);
    lian.watch(300);
    let bonus = format!("|+{}|", lian.tiles().time_bonus());
    assert!(lian.words().contains("Perfect!") && !lian.words().contains(&bonus));
    lian.watch(1000);
    lian.expect(&bonus);
    lian.watch(15_000);
    let world = lian.world();

    assert_eq!(world.resource::<Wake>().delay(), None);
}

#[test]
fn the_results_card_ignores_rapid_keys_and_a_key_after_a_pause_skips_to_the_card() {
    let mut lian = Lian::watching_a_win();
    for _ in 0..12 {
        lian.key(KeyCode::Enter, Key::Enter);
        lian.watch(250);
    }
    assert!(lian.tiles().grid().is_cleared() && lian.choices() == 0);
    // A player who keeps pressing reaches the card eventually.
    lian.key(KeyCode::Enter, Key::Enter);
    lian.watch(300);
    lian.key(KeyCode::Enter, Key::Enter);
    lian.expect("Stepping Stones");

    let mut lian = Lian::watching_a_win();
    lian.watch(600);
    lian.key(KeyCode::Enter, Key::Enter);
    assert!(!lian.words().contains("Perfect!"));
    lian.watch(600);
    lian.key(KeyCode::Enter, Key::Enter);
    lian.expect("Perfect!");
    assert!(lian.tiles().grid().is_cleared());
}

#[test]
fn a_chapter_and_a_campaign_each_have_an_ending() {
    for (level, title, words, onward) in [
        (
            "folding-fan",
            "Tea Garden: finished!",
            "The baskets are full",
            "Old Walls",
        ),
        (
            "road-reunion",
            "The end of The Road Home",
            "The dumplings are hot",
            "New Year's Eve",
        ),
    ] {
        let mut lian = Lian::new();
        let solution = lian.start_tiles(level);
        lian.take(&solution);
        lian.press("Finish the chapter");
        lian.expect(title);
        lian.expect(words);
        lian.key(KeyCode::Enter, Key::Enter);
        lian.expect(onward);
    }
}

#[test]
fn stored_progress_is_credited_and_its_stars_earn_a_reward() {
    let mut lian = Lian::with_files(
        "en",
        &[
            ("data/progress.ron", &first_levels_cleared(6)),
            (
                "data/gomoku.ron",
                include_str!("../../../tests/data/version-2/gomoku.ron"),
            ),
        ],
    );
    let earned: Vec<_> = lian.stats().achievements.keys().collect();
    assert_eq!(earned, ["beat-1", "chapter", "first-board", "gomoku-1"]);
    assert!(lian.stats().get(Stat::new("Boards")) > 0);
    lian.expect("You have earned 4 of them.");

    lian.press_all(&["Achievements", "Rewards", "Plum blossom"]);
    assert!(lian.find_button("Tea leaves").is_none());
    lian.reopen();
    let spark = lian
        .world()
        .resource::<Theme>()
        .artwork(Part::Icon(Icon::Spark))
        .clone();
    assert_eq!(spark, illustration("rewards/spark-blossom"));
    assert_eq!(lian.stats().get(Stat::new("Stars")), 12);
}

#[test]
fn what_is_undone_and_done_again_counts_once() {
    let mut lian = Lian::new();
    lian.press_all(&["Relaxed", "Medium"]);
    for _ in 0..3 {
        lian.take_any();
        lian.press("Undo");
    }
    assert_eq!(lian.stats().get(Stat::new("Pairs")), 1);

    let mut lian = Lian::against_after("h8 a1 h9 a2 h10 a3 h11 a4", default());
    let figures = |lian: &Lian| {
        [Stat::new("GomokuGames"), Stat::new("ComputerWins")].map(|it| lian.stats().get(it))
    };
    lian.click("o15");
    assert_eq!(figures(&lian), [1, 0]);
    lian.press("Undo");
    lian.click("h12");
    lian.press_all(&["See the board", "Undo"]);
    lian.click("h12");
    assert_eq!(figures(&lian), [1, 1]);
}

#[test]
fn an_abandoned_game_is_counted() {
    let mut lian = Lian::new();
    lian.press("Two players, 15");
    lian.click("h8 h9");
    lian.press_all(&["New game", "Abandon"]);
    assert_eq!(lian.stats().get(Stat::new("GomokuGames")), 1);
}

#[test]
fn continuing_the_campaign_passes_over_a_skipped_level() {
    let progress = r#"(levels: {"stepping-stones": (stars: 1, score: 70)})"#;
    let mut lian = Lian::with_files("en", &[("data/progress.ron", progress)]);
    lian.press("Lianliankan");
    lian.expect("Play level 3");
}

#[test]
fn fireworks_do_not_cover_the_next_endless_board() {
    let mut lian = Lian::new();
    lian.press("Endless");
    lian.is_watching = true;
    lian.clear_board();
    let drawn = |lian: &Lian| lian.board::<Children>().len();
    lian.watch(500);
    assert!(drawn(&lian) > 100);
    lian.watch(800);
    assert!(!lian.tiles().grid().is_cleared());
    let soon_after = drawn(&lian);
    lian.watch(1500);
    assert_eq!(soon_after, drawn(&lian));
}

#[test]
fn every_achievement_has_its_words_in_both_languages() {
    let stats = "(figures: {Pairs: 99999, Boards: 999, Ice: 999, Crates: 999, Gifts: 99, StrongestBeaten: 8, EndlessBoard: 7})";
    let [english, chinese] = ["en", "zh"].map(|language| {
        let mut lian = Lian::with_files(language, &[("data/stats.ron", stats)]);
        lian.open_named("Achievements");
        let mut words = lian.words();
        for (code, key) in [(KeyCode::Digit2, "2"), (KeyCode::Digit3, "3")] {
            lian.key(code, Key::Character(key.into()));
            words = format!("{words}|{}", lian.words());
        }
        words
    });
    assert!(english.split('|').count() > 64 && chinese.contains("99999"));
    // A message that Chinese lacks is shown in English.
    let is_prose =
        |text: &&str| *text != "Esc" && text.chars().filter(char::is_ascii_lowercase).count() > 1;
    let untranslated = chinese
        .split('|')
        .filter(is_prose)
        .filter(|text| english.split('|').any(|own| own == *text));
    assert_eq!(Vec::from_iter(untranslated), [""; 0]);
}

#[test]
fn each_portrait_looks_different_in_each_mood() {
    use Mood::*;
    let mut seen = std::collections::HashSet::new();
    for level in Level::all() {
        for mood in [Calm, Thinking, Alarmed, Pleased, Beaten, Happy] {
            let image = Graphic::from(portrait(level, mood, 48.0)).rasterise(1.0);
            assert!(seen.insert(image), "{level} {mood:?}");
        }
    }
}
