//! Tests of installing zips, folders and loose files as mods.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{LEVEL, Mods, png};
use crate::{
    Content, ModId, Problem, children,
    export::export,
    folders::descendants,
    install::{OtherVersion, Staged},
};

/// A zip whose names are not marked as UTF-8.
fn zip(entries: &[(&[u8], &[u8])]) -> Vec<u8> {
    let stand_in = |index: usize, name: &[u8]| format!("{index}{}", "~".repeat(name.len() - 1));
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (name, bytes)) in entries.iter().enumerate() {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        writer.start_file(stand_in(index, name), options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    let mut bytes = writer.finish().unwrap().into_inner();
    for (index, (name, _)) in entries.iter().enumerate() {
        let stand_in = stand_in(index, name);
        while let Some(at) = bytes
            .windows(name.len())
            .position(|it| it == stand_in.as_bytes())
        {
            bytes[at..at + name.len()].copy_from_slice(name);
        }
    }
    bytes
}

fn files(root: &Path) -> Vec<String> {
    let name = |path: PathBuf| {
        path.strip_prefix(root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    descendants(root).into_iter().map(name).collect()
}

/// Installs `zip`, checks that no stray files are left, and returns the installed mod's files.
fn install(zip: &[u8]) -> Result<Vec<String>, Problem> {
    let folder = Mods::with(&[("it.zip", zip)]);
    let mods = folder.path("mods");
    let installed = Staged::zip(&folder.path("it.zip"), "en", &mods)
        .and_then(|staged| staged.install(&mods, |_| false));
    assert_eq!(
        fs::read_dir(&mods).unwrap().count(),
        usize::from(installed.is_ok())
    );
    assert_eq!(children(&folder.path("")).len(), 2);
    installed.map(|root| files(&root))
}

#[test]
fn zips_install_as_windows_macos_and_github_make_them() {
    let cases: [(&[&[u8]], &[&str]); 5] = [
        // In GBK, the first name is also valid UTF-8, for `è`.
        (
            &[
                b"levels/\xC3\xA8.ron",
                b"levels\\\xCD\xA5\xD4\xBA\xB5\xC4\xBB\xA8.ron",
            ],
            &["levels/庭院的花.ron", "levels/猫.ron"],
        ),
        (
            &[b"levels/caf\x82 cr\x8Ame.ron"],
            &["levels/café crème.ron"],
        ),
        (
            &[
                b"__MACOSX/m/levels/._a.ron",
                "m/levels/cafe\u{301}.ron".as_bytes(),
                b"m/.DS_Store",
            ],
            &["levels/café.ron"],
        ),
        (
            &[
                b"repo-main/README.md",
                b"repo-main/the mod/levels/a.ron",
                b"repo-main/the mod/levels/Thumbs.db",
            ],
            &["levels/a.ron"],
        ),
        (
            &[b"trip/one/a.JPG", b"trip/two/a.JPG", b"trip/song.mp3"],
            &[
                "sounds/music/song.mp3",
                "tilesets/it/a.jpg",
                "tilesets/it/a-2.jpg",
            ],
        ),
    ];
    for (names, installed) in cases {
        let entries: Vec<_> = names.iter().map(|&name| (name, LEVEL)).collect();
        assert_eq!(install(&zip(&entries)).unwrap(), installed);
    }
}

#[test]
fn a_zip_that_reaches_outside_or_is_too_large_leaves_nothing_behind() {
    let with = |name: &str| zip(&[(b"mod.ron", b""), (name.as_bytes(), b"twelve bytes")]);
    let stating = |size: u32| {
        let mut bytes = with("levels/a.ron");
        let header = bytes
            .windows(4)
            .rposition(|it| it == b"PK\x01\x02")
            .unwrap();
        bytes[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked
        .add_symlink("levels", "..", SimpleFileOptions::default())
        .unwrap();
    for (bytes, complaint) in [
        (with("../escaped"), "leads outside"),
        (with("levels\\..\\..\\escaped"), "leads outside"),
        (with(&"a/".repeat(13)), "folders deep"),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (stating(1 << 31), "more than 1 GiB"),
        (stating(5), "longer than the zip says"),
        (zip(&[(b"IMG_1.DNG", b"")]), "save it as a JPEG"),
    ] {
        let refusal = install(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(complaint), "{complaint}: {refusal}");
    }
}

#[test]
fn an_exported_mod_installs_whole_and_an_update_keeps_the_old_version() {
    let example = Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/lantern-festival"
    ));
    let folder = Mods::with(&[]);
    let (zip, mods, removed) = (
        folder.path("lanterns.zip"),
        folder.path("mods"),
        folder.path("removed"),
    );
    assert_eq!(export(example, &zip, ModId::random), Ok(Vec::new()));
    let first = Staged::zip(&zip, "en", &mods)
        .unwrap()
        .install(&mods, |_| false)
        .unwrap();
    assert_eq!(files(&first), files(example));
    let moon = |root: &Path| image::open(root.join("tilesets/moon.png")).unwrap();
    assert_eq!(moon(&first), moon(example));

    fs::write(first.join("levels/mine.ron"), LEVEL).unwrap();
    let second = Staged::files(&[example.into()], "", &mods).unwrap();
    assert_eq!(
        second.other_version(&mods),
        Some(OtherVersion::SameName(first.clone()))
    );
    second.replace(&first, &removed).unwrap();
    assert_eq!(files(&first), files(example));
    assert!(removed.join("lanterns/levels/mine.ron").exists());
}

#[test]
fn problems_and_omitted_files_are_reported_before_installing() {
    let folder = Mods::with(&[
        ("trip/a.png", &png(1)),
        ("trip/b.avif", b""),
        ("trip/c.mp3", b"ID3"),
    ]);
    let staged = Staged::files(&[folder.path("trip")], "", &folder.path("mods")).unwrap();
    assert_eq!(
        folder.lines(&staged.left_out),
        ["trip/b.avif: this is left out; save it as a JPEG or a PNG"]
    );
    let check_sounds = |content: &Content| {
        let pieces = content.playlist("music").into_iter();
        Vec::from_iter(pieces.map(|piece| {
            crate::Problem::new(
                piece.path(),
                lian_text::Phrase::verbatim("this is not an MP3"),
            )
        }))
    };
    let problems = folder.lines(&staged.problems(&Content::default(), check_sounds));
    assert!(
        problems.len() == 1
            && problems[0].starts_with("trip/sounds/music/c.mp3: this is not an MP3"),
        "{problems:?}"
    );
    assert!(children(&folder.path("mods")).is_empty());
}

#[test]
fn a_nested_mod_is_found_but_a_folder_of_photos_is_not_mistaken_for_a_mod() {
    let folder = Mods::with(&[
        ("extracted/trip/levels/1.ron", LEVEL),
        ("extracted/trip/themes/sky.png", &png(1)),
        ("other/levels/1.ron", LEVEL),
        ("photos/a.png", &png(1)),
        ("photos/2026/themes/b.png", &png(2)),
    ]);
    let staged = |names: &[&str]| {
        let paths = Vec::from_iter(names.iter().map(|name| folder.path(name)));
        let staged = Staged::files(&paths, "", &folder.path("mods"));
        staged.map(|staged| files(staged.root().parent().unwrap()))
    };
    assert_eq!(
        staged(&["extracted"]).unwrap(),
        ["trip/levels/1.ron", "trip/themes/sky.png"]
    );
    assert_eq!(
        staged(&["photos"]).unwrap(),
        [
            "photos/tilesets/photos/a.png",
            "photos/tilesets/photos/b.png"
        ]
    );
    let refusal = staged(&["extracted", "other"]).unwrap_err().to_string();
    assert!(refusal.ends_with("drop one at a time"), "{refusal}");
}
