//! No work is lost to a full disk, a second copy of the game, continuous editing or a sudden exit.

use std::{fs, time::Duration};

use bevy::prelude::*;

use super::Lian;

const GAME: (&str, &str) = ("data/history/game.sgf", "(;B[hh];W[ig])");

fn large_library() -> Lian {
    let mut lian = Lian::new();
    lian.drop_file(format!(
        "(;GM[4](;B[hh];W[ig]){})",
        "(;B[aa];W[bb])".repeat(30_000)
    ));
    lian
}

#[test]
fn a_large_library_is_saved_during_continuous_editing() {
    let mut lian = large_library();
    for second in 0..4 {
        lian.type_in(&format!("Second {second}"));
        lian.wait(1);
    }
    assert!(lian.history()[0].contains("C[Second 3]"));
}

/// Quit on macOS clears the world, with no last frame.
#[test]
fn the_latest_edit_survives_an_exit_with_no_last_frame() {
    let mut lian = large_library();
    lian.type_in("Just typed");
    assert!(!lian.folder.path().join("data/history").exists());
    lian.world().clear_all();
    assert!(lian.history()[0].contains("C[Just typed]"));
}

#[test]
fn two_copies_that_comment_on_one_game_keep_both_comments() {
    let mut first = Lian::with_files("en", &[GAME]);
    let mut second = first.twin();
    for lian in [&mut first, &mut second] {
        lian.press_all(&["Game records", "1|"]);
    }
    first.type_in("From the first");
    second.type_in("From the second");
    second.expect("Saved as a copy");
    second.press("OK");
    second.type_in("From the second, again");
    first.type_in("From the first, again");
    let mut comments = first.history();
    comments.sort_by_key(|sgf| sgf.contains("second"));
    let [own, copy] = &comments[..] else {
        panic!("{comments:?}")
    };
    assert!(own.contains("C[From the first, again]") && copy.contains("C[From the second, again]"));
    assert!(!first.words().contains("copy"));
}

#[test]
fn edits_that_cannot_be_written_are_shown_as_unsaved_and_are_there_on_reopening() {
    let mut lian = Lian::with_files(
        "en",
        &[("data/history", "a file where the folder should be")],
    );
    lian.drop_file(GAME.1);
    lian.type_in("Kept in memory");
    lian.expect("Lian cannot save");
    lian.press_all(&["OK", "Back", "Game records", "1|"]);
    lian.expect("Your latest changes are not saved");
    lian.click("a1");
    fs::remove_file(lian.folder.path().join("data/history")).unwrap();
    lian.settle();
    assert!(!lian.words().contains("not saved"));
    let [saved] = &lian.history()[..] else {
        panic!("not one file")
    };
    assert!(
        saved.contains("C[Kept in memory]") && saved.contains("B[ao]"),
        "{saved}"
    );
}

#[test]
fn a_write_that_takes_long_is_shown() {
    let mut lian = Lian::new();
    let (release, wait) = std::sync::mpsc::channel::<()>();
    let writer = lian.world().resource::<super::Writer>();
    writer.write("slow".into(), move |_| wait.recv().or(Ok(())));
    while !lian.words().contains("Still saving") {
        assert!(lian.world().resource::<super::Writer>().lag() < Some(Duration::from_secs(60)));
        std::thread::sleep(Duration::from_millis(100));
        lian.app.update();
    }
    drop(release);
    lian.settle();
    assert!(!lian.words().contains("Still saving"));
}

#[cfg(unix)]
#[test]
fn a_level_that_cannot_be_saved_stays_in_its_mod() {
    let (name, level) = (
        "data/mods/my-levels/levels/a.ron",
        r#"(name: "Own", layout: ["aa"]) // Mine."#,
    );
    let mut lian = Lian::with_files("en", &[(name, level)]);
    lian.press_all(&["Level editor", "Open", "Own"]);
    // The manifest is written after the level's comments have been kept. A link to a path under a
    // plain file makes that write fail, even for root.
    std::os::unix::fs::symlink(
        "levels/a.ron/nowhere",
        lian.folder.path().join("data/mods/my-levels/mod.ron"),
    )
    .unwrap();
    lian.press("Save");
    lian.expect("That did not work");
    assert_eq!(lian.file(name), level);
}
