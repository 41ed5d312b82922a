//! Files that are damaged, newer, old or unwritable.

use std::fs;

use bevy::{
    prelude::*,
    window::{WindowMode, WindowResized},
};
use lian_content::Library;
use lian_tiles::Item;

use super::Lian;
use crate::{
    app::shell::{
        rewards::{Reward, UsedRewards},
        settings::Settings,
    },
    board::ReducedMotion,
    tiles::TileBoard,
};

/// A file that the game has written in this version of its format.
macro_rules! fixture {
    ($version:literal, $name:literal) => {
        include_str!(concat!(
            "../../../tests/data/version-",
            $version,
            "/",
            $name
        ))
    };
}

const FILES: [&str; 16] = [
    "data/settings.ron",
    "data/scores.ron",
    "data/tiles.ron",
    "data/gomoku.ron",
    "data/progress.ron",
    "data/editor.ron",
    "data/online.ron",
    "data/puzzles.ron",
    "data/stats.ron",
    "data/course.ron",
    "data/encodings.ron",
    "data/window.ron",
    "data/players.ron",
    "data/rewards.ron",
    "data/clubs.ron",
    "data/openings.ron",
];

impl Lian {
    fn uses(&mut self, reward: Reward) -> bool {
        self.world().resource::<UsedRewards>().has(reward)
    }
}

#[test]
fn a_damaged_file_is_set_aside_and_the_player_is_told() {
    for file in FILES {
        let earlier = format!("{file}.damaged-1");
        let mut lian = Lian::with_files("en", &[(file, "(version: 1, oops"), (&earlier, "older")]);
        lian.expect("A file was damaged");
        lian.expect(".ron.damaged-2:1:");
        assert_eq!(
            [lian.file(&earlier), lian.file(&format!("{file}.damaged-2"))],
            ["older", "(version: 1, oops"]
        );
        lian.press("OK");
        lian.press("Beginner");
        lian.expect("Level 1 of 3");
    }
}

#[test]
fn a_wrong_setting_is_named_and_the_other_features_keep_theirs() {
    for (mistake, message) in [
        ("serious: 3", "damaged-1:2:9: expected `true` or `false`"),
        (
            "srious: true",
            "damaged-1:2:1: unknown field `srious`; the nearest is `serious`",
        ),
    ] {
        let stored = format!("(theme: \"dark\", study_room: true, name: \"a//b\",\n{mistake})");
        let mut lian = Lian::with_files("en", &[(FILES[0], &stored)]);
        lian.expect(message);
        assert_eq!(lian.file("data/settings.ron.damaged-1"), stored);
        let kept = lian.file(FILES[0]);
        for field in ["theme: \"dark\"", "study_room: true", "serious: false"] {
            assert!(kept.contains(field), "{field} is not in: {kept}");
        }
        lian.reopen();
        assert!(!lian.words().contains("damaged"));
    }
}

#[test]
fn a_newer_file_is_never_overwritten() {
    let newer = "(version: 99, theme: Night)";
    let mut lian = Lian::with_files("en", &FILES.map(|file| (file, newer)));
    for _ in FILES {
        lian.expect("Saved by a newer Lian");
        lian.press("OK");
    }
    lian.press("Two players, 19");
    lian.click("h8");
    lian.press("Menu");
    lian.press("Beginner");
    lian.reopen();
    assert_eq!(FILES.map(|file| lian.file(file)), [newer; FILES.len()]);
}

#[test]
fn an_unwritable_folder_is_reported_once_and_written_when_it_can_be() {
    let mut lian = Lian::with_files("en", &[("data", "a file where the folder should be")]);
    lian.press("Two players, 19");
    lian.expect("Lian cannot save");
    lian.press("OK");
    lian.click("h8");
    assert!(!lian.words().contains("cannot save"));

    fs::remove_file(lian.folder.path().join("data")).unwrap();
    lian.reopen();
    lian.press("Continue");
    assert!(lian.file("data/settings.ron").contains("size: 19"));
}

/// These files represent what players have stored, so they never change. A new version of a format
/// adds new files.
#[test]
fn version_1_of_every_file_opens_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[0], fixture!(1, "settings.ron")),
            (FILES[1], fixture!(1, "scores.ron")),
            (FILES[2], fixture!(1, "tiles.ron")),
            (FILES[3], fixture!(1, "gomoku.ron")),
            (FILES[4], fixture!(1, "progress.ron")),
            (FILES[5], fixture!(1, "editor.ron")),
            (FILES[6], fixture!(1, "online.ron")),
        ],
    );
    lian.press("Campaign");
    lian.expect("3 / 144");
    lian.press("Back");
    lian.press("Level editor");
    lian.expect("* My level");
    lian.press("Menu");
    lian.press("Leaderboard");
    lian.expect("1|李白|Beginner|25 December 2026|45");
    lian.press("Back");
    lian.press("Continue: Beginner, 25 points");
    assert_eq!(lian.tiles().grid().pairs(), 34);
    lian.press("Menu");
    lian.press("Continue: Renju, move 2");
    lian.expect("Game 2");
    lian.expect("Taraguchi-10");
    lian.press("Redo");
    assert_eq!(lian.gomoku().moves().len(), 2);
}

#[test]
fn two_copies_on_one_folder_keep_each_others_scores_settings_and_games() {
    let mut first = Lian::new();
    let mut second = first.twin();
    second.expect("Lian is already open");
    for (lian, name, setting, stones) in [
        (&mut first, "Ann", &["Theme", "Lamplight", "OK"][..], "h8"),
        (&mut second, "Bo", &["150%"], "a1 a2"),
    ] {
        lian.press("Beginner");
        let (a, b) = lian.board::<TileBoard>().game().grid().moves()[0];
        [a, b]
            .into_iter()
            .for_each(|pos| lian.click_cell(IVec2::new(pos.col, pos.row)));
        ["End the game", "End it"]
            .into_iter()
            .for_each(|label| lian.press(label));
        lian.type_in(name);
        [&["Menu", "Settings"], setting, &["Back", "Two players, 15"]]
            .concat()
            .into_iter()
            .for_each(|label| lian.press(label));
        lian.click(stones);
    }
    first.reopen();
    second.reopen();
    first.expect("move 2");
    second.expect("move 3");
    first.press("Leaderboard");
    first.expect("1|Ann|");
    first.expect("2|Bo|");
    assert_eq!(first.file("data/scores.ron").matches("score:").count(), 2);
    let settings = first.file("data/settings.ron");
    assert!(
        settings.contains("theme: \"dark\"") && settings.contains("interface_percent: 150"),
        "{settings}"
    );
}

#[test]
fn version_2_and_the_history_and_the_puzzles_open_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[0], fixture!(2, "settings.ron")),
            (FILES[3], fixture!(2, "gomoku.ron")),
            (FILES[6], fixture!(2, "online.ron")),
            (FILES[7], fixture!(1, "puzzles.ron")),
            (
                "data/history/2026-12-25-120000-00000000.sgf",
                fixture!(1, "history.sgf"),
            ),
            ("data/mods/level.ron", fixture!(1, "level.ron")),
        ],
    );
    assert!(
        lian.world()
            .resource::<Library>()
            .levels
            .get("level")
            .is_some()
    );
    assert!(lian.world().resource::<ReducedMotion>().0);
    for (way, words) in [
        ("Puzzles", "Forks|1 / 14"),
        ("Play the computer", "Sparrow|Won 1 · Lost 0"),
        ("Play the computer", "other"),
        ("Game records", "Player – Sparrow"),
    ] {
        lian.press(way);
        lian.expect(words);
        lian.press("Back");
    }
    lian.press("Continue: Freestyle, move 3");
    lian.expect("Phoenix");
}

#[test]
fn the_formats_with_looks_and_specials_open_whole() {
    let level = fixture!(2, "level.ron");
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[0], fixture!(3, "settings.ron")),
            (FILES[1], fixture!(2, "scores.ron")),
            (FILES[2], fixture!(2, "tiles.ron")),
            (FILES[4], fixture!(2, "progress.ron")),
            (FILES[5], fixture!(2, "editor.ron")),
            (
                "data/mods/holiday/campaigns/holiday.ron",
                fixture!(2, "campaign.ron"),
            ),
            ("data/mods/holiday/levels/shell.ron", level),
            ("data/mods/holiday/levels/castle.ron", level),
            ("data/mods/holiday/levels/moon.ron", level),
        ],
    );
    for (way, words, back) in [
        (
            &["Leaderboard", "Endless"][..],
            "1|Ann|Board 6|29 December 2026|5000",
            &["Back"][..],
        ),
        (
            &["Continue: Board 2, 940 points"],
            "Board 2|1:30|Score|940",
            &["Menu"],
        ),
        (
            &["Relaxed", "Continue: Relaxed"],
            "20 pairs left",
            &["Menu"],
        ),
        (&["Level editor"], "Moon", &["Menu"]),
        (&["Campaign", "Holiday", "2. Castle"], "Castle", &[]),
    ] {
        lian.press_all(way);
        lian.expect(words);
        lian.press_all(back);
    }
    assert_eq!(lian.tiles().grid().specials().count(), 4);
}

#[test]
fn the_formats_with_lessons_and_ratings_open_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[3], fixture!(3, "gomoku.ron")),
            (FILES[7], fixture!(2, "puzzles.ron")),
            (FILES[9], fixture!(1, "course.ron")),
        ],
    );
    for (way, words) in [("Puzzles", "820"), ("Course", "Go on with the course")] {
        lian.press(way);
        lian.expect(words);
        lian.press("Back");
    }
    lian.press("Continue: Freestyle, move 3");
    lian.expect("Serious game");
}

#[test]
fn the_first_format_of_missed_openings_opens_whole() {
    let mut lian = Lian::with_files("en", &[(FILES[15], fixture!(1, "openings.ron"))]);
    lian.press_all(&["Openings", "Missed positions: 1"]);
    lian.expect("Yusei");
    assert_eq!(lian.gomoku().moves().len(), 4);
}

#[test]
fn the_formats_with_mod_ids_open_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[1], fixture!(3, "scores.ron")),
            (FILES[2], fixture!(3, "tiles.ron")),
            (FILES[4], fixture!(3, "progress.ron")),
            (FILES[6], fixture!(3, "online.ron")),
            ("data/mods/my-levels/mod.ron", fixture!(2, "mod.ron")),
            (
                "data/mods/my-levels/levels/my-level.ron",
                fixture!(2, "my-level.ron"),
            ),
        ],
    );
    lian.press_all(&["Leaderboard", "My level"]);
    lian.expect("1|Ann|");
    lian.expect("31 December 2026|1020");
    lian.press_all(&["Back", "Play together"]);
    lian.type_in("another.example");
    assert!(
        lian.file(FILES[6]).contains("takes_anyone: true")
            && lian.file(FILES[6]).contains("another")
    );
    lian.press("Back");
    lian.open_loose_levels();
    lian.expect("3 / 3");
    lian.press("Continue: My level");
    lian.expect("23 pairs left");
}

#[test]
fn the_keys_to_clubs_open_whole() {
    let _turn = super::online::turn();
    let stored = fixture!(1, "clubs.ron");
    let mut lian = Lian::with_files("en", &[(FILES[14], stored)]);
    lian.press("Play together");
    lian.host();
    let written = lian.file(FILES[14]);
    assert!(
        written.len() > stored.len()
            && stored
                .lines()
                .all(|line| line.contains("hosting") || written.contains(line))
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(
            &lian.folder.path().join(FILES[14]).metadata().unwrap()
        ) & 0o777,
        0o600
    );
}

#[test]
fn the_formats_with_players_bags_and_rewards_open_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[0], fixture!(4, "settings.ron")),
            (FILES[2], fixture!(3, "tiles-with-bag.ron")),
            (FILES[4], fixture!(3, "progress-with-bag.ron")),
            (FILES[7], fixture!(3, "puzzles.ron")),
            (FILES[8], fixture!(2, "stats.ron")),
            (FILES[12], fixture!(1, "players.ron")),
            (FILES[13], fixture!(1, "rewards.ron")),
        ],
    );
    lian.expect("Who is playing?");
    lian.expect("Bo");
    lian.press("Ann");
    assert!(lian.uses(Reward::Porcelain));
    for (way, words, back) in [
        (&["Campaign"][..], "5 / 144", &["Back"][..]),
        (&["Puzzles"], "862", &["Back"]),
        (
            &["Achievements", "Statistics"],
            "24|Pairs matched",
            &["Back"],
        ),
        (&["Continue: Teacup"], "Teacup", &[]),
    ] {
        lian.press_all(way);
        lian.expect(words);
        lian.press_all(back);
    }
    assert_eq!(lian.tiles().items(Item::Hint), 4);
}

#[test]
fn the_spark_that_the_settings_held_becomes_the_first_players_reward() {
    let stored = fixture!(3, "settings.ron").replace("mods:", "charm: Some(Blossom), mods:");
    let mut lian = Lian::with_files("en", &[(FILES[0], &stored)]);
    assert!(lian.uses(Reward::Blossom));
    lian.reopen();
    assert!(lian.uses(Reward::Blossom) && !lian.file(FILES[0]).contains("Blossom"));
}

#[test]
fn the_chosen_encodings_open_whole() {
    let mut lian = Lian::new();
    let record = lian.folder.path().canonicalize().unwrap().join("gbk.sgf");
    fs::write(&record, b"(;CA[cp1251]PB[\xC0\xEE\xCB\xC4];B[hh])").unwrap();
    let chosen_at = std::time::UNIX_EPOCH + std::time::Duration::new(1_798_709_662, 652_644_161);
    fs::File::options()
        .write(true)
        .open(&record)
        .unwrap()
        .set_modified(chosen_at)
        .unwrap();
    let moved = fixture!(1, "encodings.ron").replace(r#""/games/gbk.sgf""#, &format!("{record:?}"));
    fs::write(lian.folder.path().join(FILES[10]), moved).unwrap();
    lian.reopen();
    lian.drop_files(&["gbk.sgf"]);
    lian.expect("李四");
}

#[test]
fn the_statistics_and_achievements_open_whole() {
    let mut lian = Lian::with_files("en", &[(FILES[8], fixture!(1, "stats.ron"))]);
    lian.press("Achievements");
    lian.expect("Achievements 5 / 39");
    lian.press("Statistics");
    lian.expect("83|Pairs matched");
    lian.expect("6115|Best score");
}

#[test]
fn a_number_out_of_range_is_corrected_and_reported_and_the_other_settings_are_kept() {
    let mut lian = Lian::with_files(
        "en",
        &[(
            FILES[0],
            "(version: 2, interface_percent: 0, reduced_motion: true)",
        )],
    );
    lian.expect("interface_percent is 0, and must be from 75 to 200");
    assert_eq!(
        lian.world().resource::<lian_ui::LargestScale>().0,
        Some(0.75)
    );
    assert!(lian.world().resource::<ReducedMotion>().0);
}

/// Variants of `text`, in which each named number in turn is set to the limits of every type that
/// it might have.
fn with_extreme_numbers(text: &str) -> Vec<String> {
    let extremes = [
        0,
        u8::MAX.into(),
        u16::MAX.into(),
        u32::MAX.into(),
        u64::MAX,
    ];
    let numbers = text
        .match_indices(": ")
        .map(|(at, _)| text.split_at(at + 2))
        .filter_map(|(before, number)| {
            let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
            (after.len() < number.len() && !before.ends_with("version: "))
                .then_some((before, after))
        });
    numbers
        .flat_map(|(before, after)| extremes.map(|extreme| format!("{before}{extreme}{after}")))
        .collect()
}

#[test]
fn no_stored_number_stops_the_game() {
    for (file, text, way) in [
        (FILES[1], fixture!(2, "scores.ron"), "Leaderboard"),
        (FILES[2], fixture!(2, "tiles.ron"), "Continue"),
        (FILES[2], fixture!(3, "tiles.ron"), "Continue"),
        (FILES[4], fixture!(2, "progress.ron"), "Daily"),
        (FILES[0], fixture!(3, "settings.ron"), "Settings"),
        (FILES[1], fixture!(1, "scores.ron"), "Leaderboard"),
        (FILES[2], fixture!(1, "tiles.ron"), "Continue"),
        (FILES[3], fixture!(2, "gomoku.ron"), "Continue"),
        (FILES[4], fixture!(1, "progress.ron"), "Campaign"),
        (FILES[5], fixture!(1, "editor.ron"), "Level editor"),
        (FILES[7], fixture!(1, "puzzles.ron"), "Puzzles"),
        (FILES[7], fixture!(2, "puzzles.ron"), "Puzzles"),
        (FILES[8], fixture!(1, "stats.ron"), "Achievements"),
        (FILES[2], fixture!(3, "tiles-with-bag.ron"), "Continue"),
        (FILES[4], fixture!(3, "progress-with-bag.ron"), "Campaign"),
        (FILES[8], fixture!(2, "stats.ron"), "Achievements"),
    ] {
        let mut opened = 0;
        for text in with_extreme_numbers(text) {
            let mut lian = Lian::with_files("en", &[(file, &text)]);
            let is_set_aside = lian.words().contains("A file was damaged");
            if lian.words().contains("|OK") {
                lian.expect(".ron");
                lian.press("OK");
            }
            // A number that does not fit its type makes the game set the file aside, which leaves
            // no game to continue.
            if !is_set_aside && (way != "Continue" || lian.words().contains(way)) {
                lian.press(way);
                lian.wait(1);
                opened += 1;
            }
        }
        assert!(opened > 0, "no variant of {file} was opened");
    }
}

#[test]
fn the_window_opens_at_the_size_that_it_was_left_at() {
    let size = |lian: &mut Lian| {
        let window = lian.window();
        lian.world().get::<Window>(window).unwrap().size()
    };
    let mut lian = Lian::with_files("en", &[(FILES[11], fixture!(1, "window.ron"))]);
    assert_eq!(size(&mut lian), Vec2::new(1000.0, 700.0));
    for (mode, width) in [
        (WindowMode::Windowed, 900.0),
        (
            WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            1900.0,
        ),
    ] {
        lian.world().resource_mut::<Settings>().full_screen = mode != WindowMode::Windowed;
        lian.settle();
        let window = lian.window();
        lian.world()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set(width, 640.0);
        lian.send(WindowResized {
            window,
            width,
            height: 640.0,
        });
    }
    lian.reopen();
    assert_eq!(size(&mut lian), Vec2::new(900.0, 640.0));
}
