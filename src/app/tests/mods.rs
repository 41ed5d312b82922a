//! Mods in the running game.

use std::fs;

use super::Lian;
use crate::content::{Hue, Theme};

impl Lian {
    fn save(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join("data/mods").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(super) fn open_loose_levels(&mut self) {
        self.press("Campaign");
        (0..8).for_each(|_| self.press("Next"));
    }
}

#[test]
fn a_dropped_level_is_played_and_follows_its_file_and_keeps_its_stars() {
    let level = |name: &str, row: &str| format!("(name: {name:?}, layout: [{row:?}], kinds: 1)");
    let mut lian = Lian::new();
    lian.save("mine.ron", &level("One", "**"));
    lian.press("Mods");
    lian.until("mine.ron|A single level");
    lian.press("Back");
    lian.open_loose_levels();
    lian.press("1. One");

    lian.save("mine.ron", &level("Two", "****"));
    lian.until("Pairs left|2");
    lian.save("mine.ron", &level("Three", "*****"));
    lian.until("mine.ron:1:17: the layout has 5 tiles");
    lian.clear_board();
    lian.press("Map");
    lian.expect("1. Two");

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
