//! Tests that the game warns about everything in a mod that it ignores.

use super::{LEVEL, Mods, png};

fn warnings(files: &[(&str, &[u8])]) -> Vec<String> {
    let mods = Mods::with(files);
    let library = mods.library();
    assert_eq!(library.problems, []);
    mods.lines(&library.warnings)
}

#[test]
fn an_unused_file_is_reported_with_the_likely_fix() {
    for (file, named, fix) in [
        ("level/1.ron", "level", "rename it to levels/"),
        ("inner/mod.ron", "inner", "it is a mod in a mod"),
        ("photos/a.jpg", "photos", "move it to tilesets/photos/"),
        ("mod.ron.txt", "", "rename it to mod.ron"),
        ("heart.ron", "", "a level belongs in levels/"),
        ("song.mp3", "", "make it sounds/music.mp3"),
        ("de.ftl", "", "it belongs in locales/"),
        ("sounds/bgm.mp3", "", "rename it to music.mp3"),
        ("sounds/mtach.wav", "", "rename it to match.wav"),
        ("sounds/music.wma", "", "save it as an MP3"),
        ("sounds/effects/win.wav", "", "move it up into sounds/"),
        ("levels/1.ron.txt", "", "rename it to 1.ron"),
        ("levels/easy/1.ron", "", "move it up into levels/"),
        ("locales/de.json", "", "end in .ftl"),
        ("tilesets/a.png", "", "list it in a tile set's `faces`"),
        ("tilesets/trip/a.AVIF", "", "save it as a JPEG"),
        ("themes/sky.jpg", "", "as its `backdrop`"),
    ] {
        let found = warnings(&[
            (&format!("m/{file}"), b""),
            ("m/README.md", b""),
            ("m/.git/x", b""),
        ]);
        let start = format!(
            "m/{}: nothing uses this; ",
            if named.is_empty() { file } else { named }
        );
        assert!(
            found.len() == 1 && found[0].starts_with(&start) && found[0].contains(fix),
            "{file}: {found:?}"
        );
    }
}

#[test]
fn blank_similar_and_duplicate_faces_are_reported() {
    let set = br#"(name: "x", faces: ["a.png", "a.png", "copy.png", "smaller.png", "white.svg"])"#;
    let smaller = super::picture(1, (40, 40), image::ImageFormat::Png);
    let found = warnings(&[
        ("m/tilesets/x.ron", set),
        ("m/tilesets/a.png", &png(1)),
        ("m/tilesets/copy.png", &png(1)),
        ("m/tilesets/smaller.png", &smaller),
        (
            "m/tilesets/white.svg",
            br#"<svg viewBox="0 0 9 9"><circle r="5" fill="white"/></svg>"#,
        ),
    ]);
    assert_eq!(
        found,
        [
            r#"m/tilesets/x.ron:1:21: "a.png" is in the set twice, and is used once"#,
            r#"m/tilesets/x.ron:1:39: "copy.png" is the same picture as "a.png", and is left out"#,
            r#"m/tilesets/x.ron:1:51: "smaller.png" looks like "a.png", but does not match it"#,
            r#"m/tilesets/x.ron:1:66: "white.svg" comes out blank"#,
        ]
    );
}

#[test]
fn replacing_a_file_of_another_mod_is_reported_but_replacing_a_built_in_file_is_not() {
    let theme = &br#"(name: "x")"#[..];
    let found = warnings(&[
        ("a/themes/dark.ron", theme),
        ("a/themes/x.ron", theme),
        ("a/levels/1.ron", LEVEL),
        ("a/sounds/music.ogg", b""),
        ("b/themes/x.ron", theme),
        ("b/levels/1.ron", LEVEL),
        ("b/sounds/music.mp3", b""),
    ]);
    assert_eq!(
        found,
        [
            "b/themes/x.ron: this replaces x.ron of the mod a",
            "b/sounds/music.mp3: this replaces music.ogg of the mod a"
        ]
    );
}

#[test]
fn an_unknown_name_is_reported_with_the_nearest_known_name() {
    let level =
        br#"(name: "x", layout: ["aa"], theme: "teahouse", tileset: "mahjong.ron", music: "rain")"#;
    let found = warnings(&[("m/levels/1.ron", level)]);
    assert_eq!(
        found[..2],
        [
            r#"m/levels/1.ron:1:36: there is no theme "teahouse"; the nearest is "tea-house""#,
            r#"m/levels/1.ron:1:57: there is no tile set "mahjong.ron"; the nearest is "mahjong""#,
        ]
    );
    assert!(found[2].contains(r#"there is no music "rain"; there are high-contrast, "#));
}
