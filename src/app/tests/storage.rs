//! Files that are damaged, newer, old or out of reach.

use std::fs;

use super::Lian;

const FILES: [&str; 7] = [
    "data/settings.ron",
    "data/scores.ron",
    "data/tiles.ron",
    "data/gomoku.ron",
    "data/progress.ron",
    "data/editor.ron",
    "data/online.ron",
];

#[test]
fn a_damaged_file_is_set_aside_and_the_player_is_told() {
    for file in FILES {
        let earlier = format!("{file}.damaged-1");
        let mut lian = Lian::with_files("en", &[(file, "(version: 1, oops"), (&earlier, "older")]);
        lian.expect("A file was damaged");
        lian.expect(".ron.damaged-2:1:");
        assert_eq!([lian.file(&earlier), lian.file(&format!("{file}.damaged-2"))], ["older", "(version: 1, oops"]);
        lian.press("OK");
        lian.press("Play");
        lian.expect("Level 1 of 3");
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
    lian.press("New 19");
    lian.click("h8");
    lian.press("Menu");
    lian.press("Beginner");
    lian.reopen();
    assert_eq!(FILES.map(|file| lian.file(file)), [newer; 7]);
}

#[test]
fn an_unwritable_folder_is_reported_once_and_written_when_it_can_be() {
    let mut lian = Lian::with_files("en", &[("data", "a file where the folder should be")]);
    lian.press("New 19");
    lian.expect("Lian cannot save");
    lian.press("OK");
    lian.click("h8");
    assert!(!lian.words().contains("cannot save"));

    fs::remove_file(lian.folder.path().join("data")).unwrap();
    lian.reopen();
    lian.press("Continue");
    assert!(lian.file("data/settings.ron").contains("size: 19"));
}

/// These files stand for what players have stored. They never change; a new version of a format adds its own.
#[test]
fn version_1_of_every_file_opens_whole() {
    let mut lian = Lian::with_files(
        "en",
        &[
            (FILES[0], include_str!("../../../tests/data/version-1/settings.ron")),
            (FILES[1], include_str!("../../../tests/data/version-1/scores.ron")),
            (FILES[2], include_str!("../../../tests/data/version-1/tiles.ron")),
            (FILES[3], include_str!("../../../tests/data/version-1/gomoku.ron")),
            (FILES[4], include_str!("../../../tests/data/version-1/progress.ron")),
            (FILES[5], include_str!("../../../tests/data/version-1/editor.ron")),
            (FILES[6], include_str!("../../../tests/data/version-1/online.ron")),
        ],
    );
    lian.press("Campaign");
    lian.expect("3 / 144");
    lian.press("Back");
    lian.press("Level editor");
    lian.expect("* My level");
    lian.press("Menu");
    lian.press("Leaderboard");
    lian.expect("1|李白|Beginner|2026-12-25|45");
    lian.press("Back");
    lian.press("Continue: Beginner, 25 points");
    lian.expect("Pairs left|34");
    lian.press("Menu");
    lian.press("Continue: Renju, move 2");
    lian.expect("Game 2");
    lian.expect("Taraguchi-10");
    lian.press("Redo");
    assert_eq!(lian.gomoku().moves().len(), 2);
}
