//! Mods made of files as phones write them, through `lian check` and `lian export`.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use lian_content::{Content, Library};
use tempfile::TempDir;

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/phone")
        .join(name)
}

/// Runs `lian` with an empty data folder. Returns all that it prints.
fn lian(arguments: &[&dyn AsRef<std::ffi::OsStr>]) -> String {
    let data = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lian"));
    let output = command
        .arg("--data-dir")
        .arg(data.path())
        .args(arguments)
        .output()
        .unwrap();
    String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
}

/// A mod of `files`, each with its bytes.
fn mod_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::with_prefix("mod").unwrap();
    for (name, bytes) in files {
        lian_content::writing::write_bytes(&folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// The names and the bytes of the files in the mod's export, and what `lian check` says of it.
fn exported(root: &Path) -> (Vec<(String, Vec<u8>)>, String) {
    let folder = TempDir::new().unwrap();
    let zip = folder.path().join("out.zip");
    assert_eq!(lian(&[&"export", &root, &"--out", &zip]), "");
    let mut archive = zip::ZipArchive::new(fs::File::open(&zip).unwrap()).unwrap();
    let entries = (0..archive.len()).map(|index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), bytes)
    });
    (entries.collect(), lian(&[&"check", &zip]))
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn each_format_is_read_without_a_warning_before_and_after_an_export() {
    for name in [
        "heic",
        "m4a",
        "adpcm",
        "svgz",
        "64-megapixels",
        "spaced-sheet",
        "located",
    ] {
        assert_eq!(lian(&[&"check", &case(name)]), "no problems\n", "{name}");
        assert_eq!(exported(&case(name)).1, "no problems\n", "{name}");
    }
}

#[test]
fn a_sheet_with_gaps_gives_faces_of_sixteen_pixels() {
    let library = Library::default().reloaded(&Content::of(vec![case("spaced-sheet")]));
    let set = library.tile_sets.get("set").unwrap();
    let size = |index| {
        set.pictures_and_repeats(index).0[0]
            .artwork
            .size()
            .map(|size| (size.width(), size.height()))
    };
    assert_eq!(
        Vec::from_iter((0..set.face_count()).map(size)),
        [Some((16, 16)); 12]
    );
}

#[test]
fn a_photo_with_a_colour_profile_has_the_colours_of_its_srgb_twin() {
    let said = lian(&[&"check", &case("colour-profile")]);
    assert!(
        said.contains(r#""right.png" looks like "photo.jpg""#),
        "{said}"
    );
}

#[test]
fn an_export_has_the_photo_without_its_position_or_camera() {
    let original = fs::read(case("located/tilesets/trip/IMG_0002.JPG")).unwrap();
    let (files, _) = exported(&case("located"));
    let (_, photo) = files
        .iter()
        .find(|(name, _)| name.ends_with("IMG_0002.JPG"))
        .unwrap();
    assert!(holds(&original, b"Exif") && !holds(photo, b"Exif"));
}

#[test]
fn a_heic_is_exported_as_a_jpeg_under_the_name_that_its_tile_set_then_uses() {
    let photo = fs::read(case("heic/tilesets/trip/IMG_0001.HEIC")).unwrap();
    let set = br#"(name: "x", faces: ["in\\A.heic"], crops: {"in\\A.heic": (zoom: 200)})"#;
    let folder = mod_of(&[("tilesets/in/a.HEIC", &photo), ("tilesets/set.ron", set)]);
    let (files, said) = exported(folder.path());
    assert_eq!(said, "no problems\n");
    assert_eq!(files[1].0, "tilesets/in/a.HEIC.jpg");
    assert_eq!(
        image::guess_format(&files[1].1).unwrap(),
        image::ImageFormat::Jpeg
    );
}

#[test]
fn names_with_an_apostrophe_or_a_separate_accent_survive_an_export() {
    let photo = fs::read(case("heic/tilesets/trip/IMG_0001.HEIC")).unwrap();
    for name in ["Mum's day.heic", "Zoe\u{308}.heic"] {
        let set = format!(r#"(name: "x", faces: ["{}"])"#, name.escape_default());
        let folder = mod_of(&[
            (&format!("tilesets/{name}"), &photo),
            ("tilesets/set.ron", set.as_bytes()),
        ]);
        assert_eq!(exported(folder.path()).1, "no problems\n", "{name}");
    }
}

#[test]
fn an_m4a_is_exported_without_its_tags() {
    let (song, files) = (
        fs::read(case("m4a/sounds/music.m4a")).unwrap(),
        exported(&case("m4a")).0,
    );
    assert!(holds(&song, b"ilst") && !holds(&files[1].1, b"ilst"));
}

#[test]
fn a_mod_of_which_nothing_can_be_used_has_a_problem_and_says_what_to_do() {
    let folder = mod_of(&[("tilesets/trip/a.avif", b"x"), ("sounds/music.wma", b"x")]);
    let said = lian(&[&"check", &folder.path()]);
    for part in [
        "save it as a JPEG",
        "save it as an MP3",
        "nothing in this mod can be used",
        "1 problem",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn a_cut_heic_is_reported_as_damaged() {
    let photo = fs::read(case("heic/tilesets/trip/IMG_0001.HEIC")).unwrap();
    let folder = mod_of(&[("tilesets/trip/a.heic", &photo[..photo.len() / 2])]);
    let said = lian(&[&"check", &folder.path()]);
    assert!(
        said.contains(r#"the picture "a.heic" is damaged"#),
        "{said}"
    );
}

#[test]
fn a_gift_that_the_maker_wrote_in_version_3_opens_whole() {
    let library = Library::default().reloaded(&Content::of(vec![case("../version-3/gift")]));
    assert_eq!(library.problems, []);
    let (stem, campaign) = library.campaigns.of_mod("gift").next().unwrap();
    assert_eq!(
        campaign.greeting.as_ref().unwrap().get("en"),
        "Happy birthday"
    );
    assert_eq!(
        campaign
            .levels()
            .filter_map(|level| campaign.hidden_picture(level))
            .count(),
        3
    );
    assert_eq!(library.tile_sets.get(stem).unwrap().face_count(), 2);
    let theme = library.themes.get(stem).unwrap();
    assert_eq!(
        (
            theme.hex([lian_content::Hue::FeltLight]),
            theme.music.as_deref()
        ),
        (["#795120".into()], Some("tea-house"))
    );
}
