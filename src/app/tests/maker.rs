//! The mod maker, from dropped photos to a gift that is played in another data folder.

use std::fs;

use bevy::prelude::*;
use lian_content::{Library, TileSet, descendants};
use lian_ui::{Controls, Role, callback::Callback};

use super::Lian;
use crate::{app::features::mods::export::export, tiles::HiddenPicture};

impl Lian {
    /// Writes a JPEG under each name in the test's folder. Their colours differ, unless a name
    /// starts with "twin".
    pub(super) fn write_photos(&self, names: &[&str]) {
        for (name, number) in names.iter().zip(1_u8..) {
            let level = |place: u8| {
                if name.starts_with("twin") {
                    100 + number
                } else {
                    number / place % 4 * 80
                }
            };
            let photo = image::RgbImage::from_pixel(90, 60, image::Rgb([1, 4, 16].map(level)));
            photo
                .save_with_format(self.folder.path().join(name), image::ImageFormat::Jpeg)
                .unwrap();
        }
    }

    pub(super) fn add_photos(&mut self, count: usize) {
        let names = Vec::from_iter((1..=count).map(|number| format!("{number}.JPG")));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        self.write_photos(&names);
        self.drop_files(&names);
    }

    /// Exports the installed mod `name` to `<name>.zip` in the test's folder, as if the player had
    /// typed `name` in the file dialog.
    pub(super) fn export(&mut self, name: &str) {
        let [layer, zip] =
            ["data/mods", ""].map(|folder| self.folder.path().join(folder).join(name));
        self.run(Callback::new(export).with((layer, zip)));
        self.expect("Ready to send");
        self.press("OK");
    }

    /// The text of the gift's one RON file in `folder`.
    fn gift_file(&self, folder: &str) -> String {
        let files = descendants(&self.folder.path().join("data/mods/my-gift").join(folder));
        let ron = files
            .iter()
            .find(|path| lian_content::extension(path) == "ron");
        fs::read_to_string(ron.unwrap()).unwrap()
    }
}

#[test]
fn photos_and_a_song_become_a_gift_that_is_played_two_clicks_after_opening_its_zip() {
    let mut lian = Lian::new();
    let song = include_bytes!("../../../tests/data/phone/m4a/sounds/music.m4a");
    fs::write(lian.folder.path().join("Our song.m4a"), song).unwrap();
    lian.add_photos(12);
    lian.drop_files(&["Our song.m4a"]);
    lian.expect("♪ Our song");
    lian.press_all(&["Look", "Tea House", "Levels", "Make 6 levels", "Card"]);
    lian.type_in_field(2, "For Gran");
    lian.type_in_field(1, "Happy birthday!");
    lian.type_in_field(0, "See you soon.");
    lian.press("Done");
    lian.expect("For Gran|Change|Export|Update from a zip|Remove|↑|↓|Play");
    lian.export("my-gift");

    let mut gran = Lian::new();
    fs::copy(
        lian.folder.path().join("my-gift.zip"),
        gran.folder.path().join("gift.zip"),
    )
    .unwrap();
    gran.drop_files(&["gift.zip"]);
    gran.expect("For Gran");
    gran.press("Play now");
    assert_eq!(gran.look(), ["For Gran", "For Gran", "Our song.m4a"]);
    assert_eq!(gran.board::<TileSet>().face_count(), 12);
    let mods = gran.folder.path().join("data/mods");
    let mut warnings = gran.world().resource::<Library>().warnings.iter();
    assert_eq!(
        warnings.find(|warning| warning.path().starts_with(&mods)),
        None
    );
    for next in ["Next level"; 5].into_iter().chain(["Finish"]) {
        gran.board::<HiddenPicture>();
        gran.clear_board();
        gran.press(next);
    }
    gran.expect("See you soon.");
}

#[test]
fn a_greeting_opens_the_first_level_only() {
    let campaign = r#"(name: "c", greeting: "Hello, Gran", chapters: [(name: "x", levels: ["teacup", "sail"])])"#;
    let mut lian = Lian::with_files("en", &[("data/mods/m/campaigns/c.ron", campaign)]);
    lian.is_watching = true;
    lian.press_all(&["Mods", "Play"]);
    lian.expect("Hello, Gran");
    lian.press("Start");
    lian.is_watching = false;
    lian.clear_board();
    lian.is_watching = true;
    lian.press("Next level");
    lian.expect("Start");
    assert!(!lian.words().contains("Hello, Gran"));
}

#[test]
fn a_drag_is_one_undo_step_and_quitting_at_once_loses_nothing() {
    let mut lian = Lian::new();
    lian.add_photos(2);
    let drag = |lian: &mut Lian| {
        for x in [0.6, 0.8, 1.0] {
            let mut controls = lian.world().resource::<Controls>().0.iter();
            let pad = controls.find_map(|(_, control)| {
                if let Role::Pad(point) = &control.role {
                    Some(point.clone())
                } else {
                    None
                }
            });
            lian.run(pad.unwrap().with(Vec2::new(x, 0.5)));
        }
    };
    drag(&mut lian);
    lian.wait(1);
    assert!(lian.gift_file("tilesets").contains("x: 100"));
    lian.press("Undo");
    lian.wait(1);
    assert_eq!(lian.gift_file("tilesets").matches("x: 50").count(), 2);
    lian.press("Redo");
    lian.reopen();
    assert!(lian.gift_file("tilesets").contains("x: 100"));
}

#[test]
fn photos_that_look_alike_and_files_that_cannot_be_used_are_pointed_out() {
    let mut lian = Lian::new();
    let names = ["a.jpg", "twin-1.jpg", "twin-2.jpg", "raw.dng"];
    lian.write_photos(&names);
    fs::write(lian.folder.path().join("bad.m4a"), "no song").unwrap();
    lian.drop_files(&[&names[..], &["bad.m4a"]].concat());
    lian.expect("raw.dng: save it as a JPEG or a PNG");
    lian.expect("bad.m4a: this is not an MP3");
    lian.press("OK");
    lian.expect("look like another tile");
    lian.press("!");
    lian.expect("easy to mistake");
    lian.press("Remove");
    lian.expect("Photos: 2.");
}

#[test]
fn only_looking_at_the_maker_makes_no_mod() {
    let mut lian = Lian::new();
    lian.press_all(&[
        "Mods",
        "Make a mod",
        "Look",
        "Music",
        "Levels",
        "Card",
        "Done",
    ]);
    lian.expect("No mods yet");
    assert_eq!(
        fs::read_dir(lian.folder.path().join("data/mods"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn a_level_that_is_drawn_in_the_editor_joins_the_campaign_with_the_photos() {
    let mut lian = Lian::new();
    lian.add_photos(10);
    lian.press_all(&["Levels", "Draw a level", "Erase"]);
    lian.click_cell(IVec2::ZERO);
    lian.press("Done");
    lian.expect("Leave this level out?");
    lian.press("Cancel");
    lian.click_cell(IVec2::X);
    lian.until("It can be cleared");
    lian.press("Done");
    lian.expect("1. My level");
    lian.wait(1);
    assert!(
        lian.gift_file("campaigns")
            .contains(r#""my-level": "my-gift-"#)
    );
    assert!(lian.gift_file("levels").contains("kinds: 10"));
}

#[test]
fn the_clock_can_be_switched_off_and_a_new_chapter_takes_levels() {
    let mut lian = Lian::new();
    lian.press_all(&[
        "Mods",
        "Make a mod",
        "Levels",
        "Make 6",
        "Play against the clock",
        "Add a level",
        "3. ",
        "Add a chapter",
    ]);
    lian.wait(1);
    let library = lian.world().resource::<Library>();
    assert!(
        library
            .levels
            .of_mod("my-gift")
            .all(|(_, level)| level.time_limit().is_none())
    );
    let (_, campaign) = library.campaigns.of_mod("my-gift").next().unwrap();
    assert_eq!(
        Vec::from_iter(campaign.chapters.iter().map(|chapter| chapter.levels.len())),
        [2, 5]
    );
}

#[test]
fn a_file_that_is_edited_by_hand_meanwhile_is_not_overwritten() {
    let mut lian = Lian::new();
    lian.add_photos(2);
    lian.wait(1);
    let manifest = lian
        .file("data/mods/my-gift/mod.ron")
        .replace("My gift", "Renamed")
        + "// Mine";
    fs::write(
        lian.folder.path().join("data/mods/my-gift/mod.ron"),
        &manifest,
    )
    .unwrap();
    lian.until("Renamed");
    lian.press_all(&["Remove", "Done"]);
    assert_eq!(lian.file("data/mods/my-gift/mod.ron"), manifest);
}

#[test]
fn an_edit_can_still_be_undone_after_trying_the_mod() {
    let mut lian = Lian::new();
    lian.add_photos(5);
    lian.press_all(&["Remove", "Play", "Menu"]);
    lian.expect("Photos: 4.");
    lian.press("Undo");
    lian.expect("Photos: 5.");
}

#[test]
fn leaving_with_changes_that_cannot_be_saved_asks_first() {
    let mut lian = Lian::new();
    lian.add_photos(2);
    lian.wait(1);
    let obstacle = lian.folder.path().join("data/mods/my-gift/levels");
    fs::write(&obstacle, "in the way").unwrap();
    lian.press_all(&["Levels", "Make 3", "Done", "OK"]);
    lian.expect("Leave without saving?");
    fs::remove_file(obstacle).unwrap();
    lian.press_all(&["Cancel", "Done"]);
    assert_eq!(lian.screen(), "Mods");
    assert!(lian.gift_file("campaigns").contains("hidden_pictures"));
}
