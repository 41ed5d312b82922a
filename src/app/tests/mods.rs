//! Mods in the running game.

use std::fs;

use bevy::window::FileDragAndDrop;
use lian_boards::music::Playlist;
use lian_content::{Hue, Theme, TileSet, file_name};

use super::Lian;

impl Lian {
    fn save(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join("data/mods").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Drops these files of the test's folder on the window, all at once.
    pub(super) fn drop_files(&mut self, names: &[&str]) {
        let window = self.window();
        for name in names {
            let path_buf = self.folder.path().join(name);
            self.world()
                .write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        }
        self.settle();
    }

    /// The names of the theme, of the board's tile set, and of the first piece of music.
    pub(super) fn look(&mut self) -> [String; 3] {
        let world = self.app.world();
        [
            world.resource::<Theme>().name.get("en").into(),
            self.board::<TileSet>().name.get("en").into(),
            file_name(world.resource::<Playlist>().0[0].0.path()),
        ]
    }

    pub(super) fn open_loose_levels(&mut self) {
        self.press_all(&["Campaign", "More levels"]);
    }
}

#[test]
fn a_dropped_level_is_played_and_follows_its_file_and_keeps_its_stars() {
    let level = |name: &str, row: &str| format!("(name: {name:?}, layout: [{row:?}], kinds: 1)");
    let mut lian = Lian::new();
    lian.save("mine.ron", &level("One", "**"));
    lian.press("Mods");
    lian.until("One|A single level");
    lian.press("Back");
    lian.open_loose_levels();
    lian.press("1. One");

    lian.save("mine.ron", &level("Two", "****"));
    lian.until("2 pairs left");
    lian.save("mine.ron", &level("Three", "*****"));
    lian.until("mine.ron:1:17: the layout has 5 tiles");
    lian.clear_board();
    lian.press("Map");
    assert!(lian.find_button("1. Two").is_some());

    fs::remove_file(lian.folder.path().join("data/mods/mine.ron")).unwrap();
    lian.reopen();
    lian.save("mine.ron", &level("Back", "**"));
    lian.reopen();
    lian.open_loose_levels();
    lian.expect("3 / 3");
}

#[test]
fn mods_are_ordered_and_switched_and_can_add_a_language_and_a_theme() {
    let mut lian = Lian::new();
    lian.save("a/locales/en.ftl", "back = From A");
    lian.save("b/locales/en.ftl", "back = From B");
    lian.save(
        "b/locales/fr.ftl",
        "language-name = Français\nsettings = Réglages",
    );
    lian.save(
        "b/themes/light.ron",
        r##"(name: "Pink", colors: {card: "#FF00FF"})"##,
    );
    lian.reopen();
    assert_eq!(
        lian.world().resource::<Theme>().hex([Hue::Card, Hue::Jade]),
        ["#FF00FF", "#24785F"]
    );
    lian.press("Mods");
    lian.expect("From B");
    lian.press("↓");
    lian.reopen();
    lian.press("Settings");
    lian.expect("From A");
    lian.press("Français");
    lian.expect("Réglages|From A");
}

fn two_campaigns() -> Lian {
    let mut lian = Lian::new();
    for (name, look) in [
        ("a", r#"theme: "ink-scroll", tileset: "mahjong","#),
        ("b", ""),
    ] {
        let campaign =
            format!(r#"(name: "{name}", {look} chapters: [(name: "x", levels: ["1", "2"])])"#);
        lian.save(&format!("{name}/campaigns/{name}.ron"), &campaign);
        let first = format!(r#"(name: "First of {name}", layout: ["aa"])"#);
        lian.save(&format!("{name}/levels/1.ron"), &first);
        let second =
            r#"(name: "Second", layout: ["aabb"], tileset: "banquet", music: "tea-house")"#;
        lian.save(&format!("{name}/levels/2.ron"), second);
    }
    lian
}

#[test]
fn a_campaign_plays_its_own_levels_in_its_own_look_for_its_own_stars() {
    let mut lian = two_campaigns();
    lian.reopen();
    lian.press("Campaign");
    lian.press_all(&["a|", "1. First of a"]);
    assert_eq!(lian.look(), ["Ink Scroll", "Mahjong", "ink-scroll.ron"]);
    lian.clear_board();
    lian.press("Next level");
    lian.wait(1);
    lian.reopen();
    lian.press("Continue");
    assert_eq!(lian.look(), ["Ink Scroll", "Banquet", "tea-house.ron"]);

    lian.reopen();
    lian.press("Campaign");
    lian.expect("a|3 / 6|1|b|0 / 6");
    lian.press_all(&["b|", "1. First of b"]);
    assert_eq!(lian.look(), ["Spring Garden", "Chinese Life", "music.ron"]);
}

#[test]
fn a_player_may_keep_their_own_look_and_their_song_outranks_a_built_in_themes() {
    let mut lian = two_campaigns();
    ["Settings", "Theme", "Tea House", "OK"]
        .into_iter()
        .for_each(|label| lian.press(label));
    lian.world()
        .resource_mut::<crate::app::shell::settings::Settings>()
        .own_look = true;
    lian.reopen();
    lian.press("Campaign");
    lian.press_all(&["a|", "1. First of a"]);
    assert_eq!(lian.look(), ["Tea House", "Chinese Life", "tea-house.ron"]);
    lian.save("b/sounds/music.mp3", "");
    lian.wait_until(|lian| lian.look()[2] == "music.mp3");
    assert_eq!(lian.look()[2], "music.mp3");
}

#[test]
fn stars_of_version_1_go_to_the_level_that_earned_them_and_stay_there() {
    let mut lian = two_campaigns();
    let progress =
        r#"(version: 1, levels: {"1": (stars: 2, score: 9), "gone": (stars: 1, score: 5)})"#;
    fs::write(lian.folder.path().join("data/progress.ron"), progress).unwrap();
    lian.reopen();
    let stored = lian.file("data/progress.ron");
    assert!(
        stored.contains(r#""b/1""#) && stored.contains(r#""gone""#) && !stored.contains(r#""1""#),
        "{stored}"
    );
    lian.press("Campaign");
    lian.expect("a|0 / 6|1|b|2 / 6");
}

#[test]
fn pictures_that_are_dropped_during_a_game_become_its_tiles() {
    let mut lian = Lian::new();
    lian.write_photos(&["a.jpg", "b.JPG", "c.jpg", "d.avif"]);
    lian.press("Beginner");
    lian.drop_files(&["a.jpg", "b.JPG", "c.jpg", "d.avif"]);
    lian.expect("d.avif: this is left out");
    lian.press("OK");
    assert_eq!(
        (&*lian.look()[1], lian.board::<TileSet>().face_count()),
        ("my-files", 3)
    );
}

#[test]
fn play_starts_what_a_mod_has_and_switches_the_mod_on() {
    let book = r#"(name: "Club", puzzles: [(black: "g8 h8 i8", white: "g3 h3 k5")])"#;
    for (name, text, shown) in [
        ("m/levels/1.ron", r#"(name: "Row", layout: ["aa"])"#, "Row"),
        ("m/puzzles/club.ron", book, "Play the next"),
        (
            "m/tilesets/t.ron",
            r#"(name: "Fruit", faces: ["🍎", "🍐"])"#,
            "Fruit",
        ),
    ] {
        let off = ("data/settings.ron", r#"(mods: [(name: "m", on: false)])"#);
        let mut lian = Lian::with_files("en", &[(&format!("data/mods/{name}"), text), off]);
        lian.press_all(&["Mods", "Play"]);
        lian.until(shown);
        assert_ne!(lian.screen(), "Mods");
    }
}

#[test]
fn a_change_in_one_of_many_mods_is_noticed() {
    let mut lian = Lian::new();
    for number in 0..60 {
        lian.save(
            &format!("{number}/levels/1.ron"),
            r#"(name: "x", layout: ["aa"])"#,
        );
    }
    lian.reopen();
    lian.save("47/levels/1.ron", "(name: ");
    lian.until("1.ron:1:");
}

#[test]
fn a_mod_is_updated_and_removed_and_each_old_version_is_kept() {
    let mut lian = Lian::with_files(
        "en",
        &[
            ("new/mod.ron", r#"(name: "Tea / 茶")"#),
            ("new/levels/odd.ron", r#"(name: "x", layout: ["a"])"#),
        ],
    );
    lian.press("Mods");
    lian.save("tea-茶/mod.ron", r#"(name: "Tea / 茶")"#);
    lian.save("tea-茶/sounds/bgm.mp3", "");
    lian.until("Tea / 茶|Change|Export|Update from a zip|Remove|↑|↓|Notes: 1");
    lian.press("Notes: 1");
    lian.expect("bgm.mp3: nothing uses this; rename it to music.mp3");
    lian.press("OK");

    lian.drop_files(&["new"]);
    lian.expect("This mod has problems");
    lian.press("Install anyway");
    lian.press_all(&["Replace mine", "Later"]);
    assert!(
        lian.file("data/mods/tea-茶/levels/odd.ron")
            .contains("layout")
    );
    assert_eq!(lian.file("data/removed-mods/tea-茶/sounds/bgm.mp3"), "");

    ["Remove", "Cancel", "Remove", "Remove"]
        .into_iter()
        .for_each(|label| lian.press(label));
    lian.expect("No mods yet");
    assert!(
        lian.file("data/removed-mods/tea-茶-2/mod.ron")
            .contains("Tea")
    );
}

#[test]
fn a_mod_of_the_same_name_is_checked_by_itself_and_can_be_kept_beside_the_other() {
    let level = r#"(name: "x", layout: ["aa"])"#;
    let campaign = r#"(name: "x", chapters: [(name: "x", levels: ["1"])])"#;
    let mut lian = Lian::with_files(
        "en",
        &[
            ("data/mods/my-levels/levels/1.ron", level),
            ("my-levels/campaigns/x.ron", campaign),
        ],
    );
    lian.drop_files(&["my-levels"]);
    lian.expect("there is no file levels/1.ron");
    lian.press("Install anyway");
    lian.press("Keep both");
    assert_eq!(lian.file("data/mods/my-levels/levels/1.ron"), level);
    assert_eq!(lian.file("data/mods/my-levels-2/campaigns/x.ron"), campaign);
}

#[test]
fn the_mods_are_off_after_a_crash_while_loading_them() {
    let mut lian = Lian::with_files(
        "en",
        &[
            ("data/mods/bad/locales/en.ftl", "quit = Loaded"),
            ("data/.loading-mods", ""),
        ],
    );
    lian.expect("Your mods are off");
    lian.expect("|bad|");
    lian.reopen();
    let words = lian.words();
    assert!(
        words.contains("Quit") && !words.contains("mods are off"),
        "{words}"
    );

    // This copy of the game gets no further than loading the mods.
    fs::create_dir(lian.folder.path().join("other")).unwrap();
    let loading = super::app(&lian.folder.path().join("other"), "en");
    let marker = lian.folder.path().join("other/data/.loading-mods");
    assert!(marker.exists());
    // Quitting at that moment, in whatever way, is not the mods' fault.
    drop(loading);
    assert!(!marker.exists());
}

#[test]
fn a_level_that_is_dropped_on_the_window_is_played_and_a_broken_one_is_explained() {
    let mut lian = Lian::with_files(
        "en",
        &[
            ("row.ron", r#"(name: "Row", layout: ["aabb"])"#),
            ("odd.ron", r#"(name: "Odd", layout: ["aab"])"#),
        ],
    );
    lian.drop_files(&["odd.ron"]);
    lian.expect("odd.ron:1:15: the layout has an odd number of 'b'");
    lian.press("OK");
    lian.drop_files(&["row.ron"]);
    lian.expect("2 pairs left");
}
