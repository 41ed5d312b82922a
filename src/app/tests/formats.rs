//! The files of every released format open whole.

use std::fs;

use bevy::prelude::*;
use lian_content::Library;
use lian_tiles::Item;

use super::{
    Lian,
    storage::{FILES, fixture},
};
use crate::{
    app::shell::rewards::{Reward, UsedRewards},
    board::ReducedMotion,
};

impl Lian {
    fn uses(&mut self, reward: Reward) -> bool {
        self.world().resource::<UsedRewards>().has(reward)
    }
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
