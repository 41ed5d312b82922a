//! A run of Lianliankan.

use bevy::{prelude::*, window::WindowFocused};
use lian_content::Content;
use lian_tiles::{Game, Pair};

use super::Lian;
use crate::{
    app::features::lianliankan::{Run, StartRun},
    tiles::TileBoard,
};

impl Lian {
    /// Does what `lian tiles --level <level> --seed 1` does, and returns the solution.
    pub(super) fn start_tiles(&mut self, level: &str) -> Vec<Pair> {
        let path = if level.ends_with(".ron") {
            self.folder.path().join(level)
        } else {
            level.into()
        };
        let run = Run::of(&Content::default(), &path, Some(1)).unwrap();
        self.send(StartRun::directly(run));
        Content::default()
            .level_or_file(&path)
            .unwrap()
            .deal(1)
            .unwrap()
            .solution()
            .to_vec()
    }

    pub(super) fn take(&mut self, pairs: &[Pair]) {
        pairs
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .for_each(|pos| self.click_cell(IVec2::new(pos.col, pos.row)));
    }

    pub(super) fn tiles(&self) -> Game {
        self.board::<TileBoard>().game().clone()
    }

    pub(super) fn seconds_left(&self) -> u64 {
        self.tiles().time_left().unwrap().as_secs()
    }

    fn set_focus(&mut self, focused: bool) {
        self.world().write_message(WindowFocused {
            window: Entity::PLACEHOLDER,
            focused,
        });
        self.settle();
    }
}

pub(super) fn with_level(fields: &str) -> Lian {
    Lian::with_files(
        "en",
        &[("mine.ron", &format!("(name: \"Mine\", {fields})"))],
    )
}

#[test]
fn clearing_the_levels_carries_the_score_and_wins_a_place_under_any_name() {
    let mut lian = Lian::new();
    let solution = lian.start_tiles("intermediate");
    lian.take(&solution);
    lian.expect("Well done!|Time bonus|+1100");
    let carried = lian.tiles().score();
    lian.press("Next: Advanced");
    assert_eq!(
        (
            lian.tiles().score(),
            lian.tiles().grid().width(),
            lian.seconds_left()
        ),
        (carried, 12, 300)
    );

    lian.take(
        Content::default()
            .level_or_file("advanced".as_ref())
            .unwrap()
            .deal(1)
            .unwrap()
            .solution(),
    );
    lian.expect("You win!");
    lian.expect("A new record!");
    let (name, score) = ("李白 \"Ян\" علي\\", lian.tiles().score());
    lian.type_in(name);
    lian.reopen();
    lian.press("Leaderboard");
    lian.expect(&format!("1|{name}|Cleared"));
    lian.expect(&score.to_string());
    lian.press("Back");
    assert!(!lian.words().contains("Continue"));
}

#[test]
fn quitting_saves_the_game_and_its_exact_time() {
    let mut lian = Lian::new();
    let solution = lian.start_tiles("beginner");
    lian.take(&solution[..3]);
    lian.press("Hint");
    lian.wait(2);
    let before = lian.tiles();
    lian.reopen();
    lian.press("Continue: Beginner, 45 points");
    assert_eq!(lian.tiles(), before);
}

#[test]
fn opening_another_level_without_playing_keeps_the_saved_game() {
    let mut lian = Lian::new();
    let solution = lian.start_tiles("beginner");
    lian.take(&solution[..1]);
    lian.reopen();
    lian.start_tiles("advanced");
    lian.wait(20);
    lian.reopen();
    lian.expect("Continue: Beginner");
    lian.press("Advanced");
    lian.expect("Start a new game?");
    lian.press("Start");
    assert_eq!(lian.tiles().grid().tiles().count(), 120);
    assert!(lian.file("data/scores.ron").contains("score: 10,"));

    lian.take(&lian.tiles().grid().moves()[..1]);
    lian.reopen();
    let solution = lian.start_tiles("intermediate");
    lian.take(&solution[..1]);
    assert!(lian.file("data/scores.ron").contains("reached: Advanced"));
}

#[test]
fn a_pause_or_a_question_stops_the_clock() {
    let mut lian = Lian::new();
    lian.start_tiles("beginner");
    for (key, close) in [("p", "Resume"), ("r", "Cancel"), ("x", "Cancel")] {
        let before = lian.seconds_left();
        lian.letter(key);
        lian.wait(50);
        assert!(lian.board::<TileBoard>().is_paused());
        lian.press(close);
        lian.wait(1);
        assert_eq!(lian.seconds_left(), before - 1, "{key}");
    }
}

#[test]
fn restart_resets_the_board_the_score_and_the_clock() {
    let mut lian = Lian::new();
    let solution = lian.start_tiles("beginner");
    let fresh = lian.tiles();
    lian.take(&solution[..2]);
    lian.wait(30);
    lian.press("Restart");
    lian.press("Restart");
    assert_eq!(lian.tiles(), fresh);
    lian.wait(1);
    assert_eq!(lian.seconds_left(), 179);
}

#[test]
fn losing_focus_pauses_unless_it_is_switched_off_or_the_level_is_a_file() {
    let level = ("mine.ron", r#"(name: "Mine", layout: ["aa"], seconds: 9)"#);
    for (setting, start, pauses) in [
        (true, "beginner", true),
        (false, "beginner", false),
        (true, "mine.ron", false),
    ] {
        let settings = format!("(pause_on_focus_loss: {setting})");
        let mut lian = Lian::with_files("en", &[level, ("data/settings.ron", &settings)]);
        lian.start_tiles(start);
        lian.set_focus(false);
        assert!(
            !lian.board::<TileBoard>().is_paused(),
            "a window that never had the focus has not lost it"
        );
        lian.set_focus(true);
        lian.set_focus(false);
        assert_eq!(
            lian.board::<TileBoard>().is_paused(),
            pauses,
            "{start} with {settings}"
        );
    }
}

#[test]
fn the_player_is_told_when_help_is_used_up() {
    let mut lian = with_level(r#"layout: ["aabb"], hints: 0, shuffles: 0"#);
    lian.start_tiles("mine.ron");
    lian.press("Hint");
    lian.expect("no hints left");
    lian.press("Shuffle");
    lian.expect("no shuffles left");
}

#[test]
fn each_ending_says_why() {
    let dead_end = [((0, 0).into(), (0, 1).into())];
    let mut lian = with_level(r#"layout: ["aaab", "..ba"], lives: 0, shuffles: 0, seconds: 5"#);
    lian.start_tiles("mine.ron");
    lian.wait(5);
    lian.expect("Time is up");
    lian.press("Try again");
    lian.take(&dead_end);
    lian.expect("no hearts or shuffles left");

    let mut lian = with_level(r#"layout: ["aaab", "..ba"], lives: 1"#);
    lian.start_tiles("mine.ron");
    lian.take(&dead_end);
    lian.expect("That cost a heart");
    lian.press_all(&["End the game", "End it"]);
    lian.expect("Game stopped");
    lian.press("Leaderboard");
    lian.expect("Mine|No.");
    lian.expect("Anonymous|Not cleared");
}

/// A `progress.ron` in which the first `count` levels of the first chapter have two stars each.
pub(super) fn first_levels_cleared(count: usize) -> String {
    let levels = [
        "first-leaves",
        "stepping-stones",
        "teacup",
        "teapot",
        "moon-gate",
        "folding-fan",
    ]
    .map(|stem| format!("{stem:?}: (stars: 2, score: 70)"));
    format!("(version: 1, levels: {{{}}})", levels[..count].join(","))
}
