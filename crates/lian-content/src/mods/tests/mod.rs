//! Tests that load mods from temporary folders, laid out as authors would make them.

mod exporting;
mod installing;
mod making;
mod messages;
mod phrases;
mod pictures;
mod warnings;

use std::{fs, io::Cursor, path::PathBuf};

use image::{ImageFormat, Rgb, RgbImage};
use tempfile::TempDir;

use super::Library;
use crate::{Content, Problems, children};

const LEVEL: &[u8] = br#"(name: "x", layout: ["aa"])"#;

/// A folder of mods.
struct Mods(TempDir);

impl Mods {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let mods = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(mods.path(name).parent().unwrap()).unwrap();
            fs::write(mods.path(name), bytes).unwrap();
        }
        mods
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn content(&self) -> Content {
        Content::of(children(self.0.path()))
    }

    fn library(&self) -> Library {
        Library::default().reloaded(&self.content())
    }

    /// Each finding as a line of text, with its path relative to this folder.
    fn lines(&self, findings: &Problems) -> Vec<String> {
        let line = |finding: &crate::Problem| finding.moved(self.0.path(), "".as_ref()).to_string();
        findings
            .iter()
            .map(|finding| line(finding).replace('\\', "/"))
            .collect()
    }
}

/// A picture whose left half has a different colour for each `number` from 0 to 7.
pub fn picture(number: u8, (width, height): (u32, u32), format: ImageFormat) -> Vec<u8> {
    let own = Rgb([1, 2, 4].map(|bit| if number & bit == 0 { 0 } else { 200 }));
    let image = RgbImage::from_fn(width, height, |x, _| {
        if x < width / 2 { own } else { Rgb([90; 3]) }
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(number: u8) -> Vec<u8> {
    picture(number, (80, 80), ImageFormat::Png)
}

#[test]
fn each_mod_keeps_its_own_levels_and_the_topmost_replaces_a_built_in_level() {
    let mods = Mods::with(&[
        ("a/levels/1.ron", LEVEL),
        ("a/levels/well.ron", LEVEL),
        ("b/levels/1.ron", br#"(name: "y", layout: ["aa"])"#),
        ("b/levels/well.ron", LEVEL),
    ]);
    let (levels, content) = (mods.library().levels, mods.content());
    for (name, key) in [
        ("a/1", "a/1"),
        ("1", "b/1"),
        ("well", "well"),
        ("b/well", "well"),
        ("a/well", "a/well"),
    ] {
        assert_eq!(levels.key(name).unwrap(), key);
        assert_eq!(content.named_level(name.as_ref()).unwrap().0, key);
    }
    assert_eq!(
        ["a/1", "b/1"].map(|key| levels.get(key).unwrap().name().get("en")),
        ["x", "y"]
    );
    assert_eq!(levels.key("a/teacup").unwrap(), "teacup");
}

#[test]
fn the_most_specific_look_wins_and_prefers_the_files_of_its_own_mod() {
    let campaign = br#"(name: "c", theme: "dark", tileset: "banquet", music: "tea-house",
        chapters: [(name: "c", tileset: "mahjong", music: "ink-scroll", levels: ["1"])])"#;
    let mods = Mods::with(&[
        ("a/campaigns/c.ron", campaign),
        (
            "a/levels/1.ron",
            br#"(name: "x", layout: ["aa"], music: "song")"#,
        ),
        ("a/sounds/song.mp3", b""),
        ("b/sounds/song.ogg", b""),
    ]);
    let library = mods.library();
    let look = library.look_of(library.levels.get("1").unwrap(), Some("a/1"), Some("c"));
    let names = [look.theme, look.tileset, look.music].map(Option::unwrap);
    assert_eq!(names, ["a/dark", "a/mahjong", "a/song"]);
    assert_eq!(
        mods.content().playlist(&names[2])[0].path(),
        mods.path("a/sounds/song.mp3")
    );
}

#[test]
fn numbered_pieces_and_a_folder_of_pieces_play_in_numerical_order() {
    let names = [
        "music.mp3",
        "Music (2).FLAC",
        "Music (10).ogg",
        "music/b.mp3",
    ];
    let paths = names.map(|name| format!("b/sounds/{name}"));
    let files = paths
        .iter()
        .map(String::as_str)
        .chain(["a/sounds/music.wav", "b/sounds/win.wav"]);
    let mods = Mods::with(&Vec::from_iter(files.map(|path| (path, &b""[..]))));
    let playlist = mods.content().playlist("music");
    assert_eq!(
        Vec::from_iter(playlist.iter().map(|piece| piece.path())),
        paths.map(|path| mods.path(&path))
    );
}
