//! Mods with the same name have separate stars and scores.

use std::fs;

use lian_content::{Content, Library};

use super::Lian;

const LEVEL: &str = r#"(name: "Row", layout: ["aa"])"#;

const SCORES: &str = r#"(version: 2, levels: {"Row": [(name: "Ann", score: 9, reached: Custom, cleared: true, date: "2026-12-29")]})"#;

impl Lian {
    /// Saves the editor's level without drawing anything and exports the level, as a friend would.
    /// Returns the zip.
    fn own_levels_as_zip(&mut self) -> Vec<u8> {
        self.press_all(&["Level editor", "Save", "Menu"]);
        self.export("my-levels");
        fs::read(self.folder.path().join("my-levels.zip")).unwrap()
    }

    fn install(&mut self, zip: &[u8]) {
        fs::write(self.folder.path().join("my-levels.zip"), zip).unwrap();
        self.drop_files(&["my-levels.zip"]);
    }

    fn earn_stars(&mut self, level: &str) {
        self.open_loose_levels();
        self.press(level);
        self.clear_board();
        self.press("Map");
    }
}

#[test]
fn a_friends_levels_are_installed_beside_ones_own_and_get_none_of_their_stars() {
    let friends = Lian::new().own_levels_as_zip();
    let mut lian = Lian::new();
    let own = lian.own_levels_as_zip();
    lian.earn_stars("1. My level");
    lian.install(&friends);
    assert!(!lian.words().contains("Update"));
    lian.press("Later");
    lian.expect("3 / 6");

    lian.install(&own);
    lian.press_all(&["Update", "Later"]);
    lian.expect("3 / 6");
    lian.install(&own);
    lian.press("Keep both");
    lian.expect("3 / 9");
}

#[test]
fn stars_stored_under_a_folder_stay_with_its_mod_when_that_gets_an_id() {
    let progress = r#"(version: 2, levels: {"trip/1": (stars: 2, score: 9)})"#;
    let mut lian = Lian::with_files(
        "en",
        &[
            ("data/mods/trip/levels/1.ron", LEVEL),
            ("data/progress.ron", progress),
            ("data/scores.ron", SCORES),
        ],
    );
    lian.export("trip");
    assert!(!lian.folder.path().join("data/mods/trip/mod.ron").exists());
    lian.drop_files(&["trip.zip"]);
    lian.expect("You have a mod of this name");
    lian.press("Replace mine");
    fs::rename(
        lian.folder.path().join("data/mods/trip"),
        lian.folder.path().join("data/mods/renamed"),
    )
    .unwrap();
    lian.reopen();
    lian.open_loose_levels();
    lian.expect("2 / 3");
    let scores = lian.file("data/scores.ron");
    assert!(
        scores.contains(r#"/Row""#) && !scores.contains(r#""Row""#) && scores.contains("Ann"),
        "{scores}"
    );
}

#[test]
fn a_mod_that_is_only_tried_takes_no_stars_from_an_installed_one_of_its_name() {
    let progress = r#"(version: 2, levels: {"trip/1": (stars: 2, score: 9)})"#;
    let files = [
        ("data/mods/trip/levels/1.ron", LEVEL),
        ("data/progress.ron", progress),
        ("trip/levels/1.ron", LEVEL),
        ("trip/mod.ron", r#"(id: "another-trip", name: "Trip")"#),
    ];
    let mut lian = Lian::with_files("en", &files);
    let both = Content::of(
        ["data/mods/trip", "trip"]
            .map(|name| lian.folder.path().join(name))
            .into(),
    );
    lian.world()
        .insert_resource(Library::without_pictures(&both));
    lian.settle();
    assert_eq!(lian.file("data/progress.ron"), progress);
}

#[test]
fn a_new_mod_does_not_inherit_the_stars_of_a_removed_one_of_its_name() {
    let progress = r#"(version: 2, levels: {"trip/1": (stars: 2, score: 9)})"#;
    let manifest = r#"(id: "another-trip", name: "Trip")"#;
    let mut lian = Lian::with_files(
        "en",
        &[
            ("trip/levels/1.ron", LEVEL),
            ("trip/mod.ron", manifest),
            ("data/progress.ron", progress),
        ],
    );
    lian.drop_files(&["trip"]);
    lian.press("Later");
    lian.open_loose_levels();
    lian.expect("0 / 3");
    assert!(lian.file("data/progress.ron").contains("trip/1"));
}

#[test]
fn levels_of_one_name_in_two_mods_have_a_leaderboard_each() {
    let manifests = ["first-mod", "second-mod"].map(|id| format!(r#"(id: "{id}", name: "Mine")"#));
    let files = [
        ("a/levels/1.ron", LEVEL),
        ("a/mod.ron", &manifests[0]),
        ("b/levels/1.ron", LEVEL),
        ("b/mod.ron", &manifests[1]),
    ];
    let mut lian = Lian::with_files("en", &files);
    for level in ["a/levels/1.ron", "b/levels/1.ron"] {
        let solution = lian.start_tiles(level);
        lian.take(&solution);
        lian.expect("A new record");
        lian.press("Leaderboard");
    }
    lian.expect("Endless|Row|Row");
}
