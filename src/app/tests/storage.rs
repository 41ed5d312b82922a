//! Files that are damaged, newer or unwritable.

use std::fs;

use bevy::{
    prelude::*,
    window::{WindowMode, WindowResized},
};

use super::Lian;
use crate::{app::shell::settings::Settings, board::ReducedMotion, tiles::TileBoard};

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
pub(super) use fixture;

pub(super) const FILES: [&str; 16] = [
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
