//! Tests of tile sets and themes.

use std::fs;

use image::ImageFormat;
use lian_tiles::Face;

use super::{Mods, picture, png};
use crate::{
    Content, EMBEDDED, FacePicture, Format, Library, Part, Reader, Theme, TileSet,
    artwork::{Fit, Likeness},
    children,
};

fn first_pictures(set: &TileSet) -> Vec<FacePicture> {
    let first = |index| set.pictures(Face::from_index(index as u16))[0].clone();
    (0..set.face_count()).map(first).collect()
}

#[test]
fn a_folder_of_pictures_in_any_format_and_letter_case_is_a_tile_set() {
    let mods = Mods::with(&[
        (
            "m/TileSets/Trip/IMG_10.JPG",
            &picture(1, (1200, 900), ImageFormat::Jpeg),
        ),
        ("m/TileSets/Trip/IMG_9.Png", &png(2)),
        (
            "m/TileSets/Trip/more/a.webp",
            &picture(3, (70, 70), ImageFormat::WebP),
        ),
        (
            "m/TileSets/Trip/more/b.gif",
            &picture(4, (71, 70), ImageFormat::Gif),
        ),
        (
            "m/TileSets/Trip/more/c.bmp",
            &picture(5, (72, 70), ImageFormat::Bmp),
        ),
        ("m/TileSets/Trip/more/d.jpg", b"cut short"),
        ("m/TileSets/Trip/Thumbs.db", b""),
    ]);
    let library = mods.library();
    let pictures = first_pictures(library.tile_sets.get("Trip").unwrap());
    let seen = pictures
        .iter()
        .map(|it| (it.artwork.size().unwrap().width(), it.fit == Fit::Cover));
    assert_eq!(
        Vec::from_iter(seen),
        [
            (80, false),
            (418, true),
            (70, false),
            (71, false),
            (72, false)
        ]
    );
    assert_eq!(library.problems, []);
    let [warning] = &mods.lines(&library.warnings)[..] else {
        panic!("{:?}", library.warnings)
    };
    assert!(
        warning.starts_with("m/TileSets/Trip: the picture \"d.jpg\" is not"),
        "{warning}"
    );
}

#[test]
fn a_set_has_text_several_pictures_for_a_face_and_paths_as_windows_writes_them() {
    let set = r#"(name: "x", faces: ["Art\\A.PNG", ["art/b.png", "art/c.png"], "3+4", "🏮"])"#;
    let mods = Mods::with(&[
        ("m/tilesets/x.ron", set.as_bytes()),
        ("m/tilesets/art/a.png", &png(1)),
        ("m/tilesets/art/b.png", &png(2)),
        ("m/tilesets/art/c.png", &png(3)),
    ]);
    let library = mods.library();
    assert_eq!([library.problems, library.warnings].concat(), []);
    let set = library.tile_sets.get("x").unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|index| set.pictures(Face::from_index(index)).len()),
        [1, 2, 1, 1]
    );
    assert!(library.tile_sets.get("art").is_none());
}

#[test]
fn a_sheet_is_cut_into_crisp_faces_without_its_blank_cells() {
    let cell = |x: u32, y: u32| match (x / 4, y / 4) {
        (2, 1) => image::Rgba([0; 4]),
        (column, row) => image::Rgba([column as u8 * 100, row as u8 * 200, x as u8 % 2 * 255, 255]),
    };
    let mods = Mods::with(&[(
        "m/tilesets/x.ron",
        br#"(name: "x", smooth: false, sheet: (picture: "all.png", columns: 3, rows: 2))"#,
    )]);
    image::RgbaImage::from_fn(12, 8, cell)
        .save(mods.path("m/tilesets/all.png"))
        .unwrap();
    let pictures = first_pictures(mods.library().tile_sets.get("x").unwrap());
    assert_eq!(pictures.len(), 5);
    let room = resvg::tiny_skia::IntSize::from_wh(12, 12).unwrap();
    let drawn = pictures[4].artwork.draw(room, Fit::Contain, "").unwrap();
    let top: Vec<_> = drawn.pixels()[..6]
        .iter()
        .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
        .collect();
    assert_eq!(top, [[[100, 200, 0]; 3], [[100, 200, 255]; 3]].concat());
}

#[test]
fn a_photo_is_cached_until_its_mod_is_removed() {
    let (mods, cache) = (
        Mods::with(&[("m/tilesets/x/a.png", &png(1))]),
        Mods::with(&[]),
    );
    let load = || {
        let content = Content {
            cache: Some(cache.path("")),
            ..mods.content()
        };
        let library = Library::default().reloaded(&content);
        library
            .tile_sets
            .get("x")
            .map(|set| first_pictures(set)[0].artwork.size().unwrap().width())
    };
    assert_eq!(load(), Some(80));
    let kept = children(&cache.path("")).remove(0);
    fs::write(&kept, [0, 0, 0, 255, 1, 0, 0, 0, 1, 0, 0, 0]).unwrap();
    assert_eq!(load(), Some(1));
    fs::write(&kept, "cut short").unwrap();
    assert_eq!(load(), Some(80));
    fs::remove_dir_all(mods.path("m")).unwrap();
    assert_eq!((load(), kept.exists()), (None, false));
}

#[test]
fn the_cells_of_a_sheet_count_towards_a_mods_memory() {
    let set = br#"(name: "x", sheet: (picture: "all.bmp", columns: 16, rows: 16))"#;
    let mods = Mods::with(&[
        ("m/tilesets/a.ron", set),
        (
            "m/tilesets/all.bmp",
            &picture(1, (64, 64), ImageFormat::Bmp),
        ),
    ]);
    let source = mods.content().find("tilesets", "a", &["ron"]).unwrap();
    let mut reader = Reader::default();
    reader
        .count_memory(&source, (256 << 20) - 3 * 64 * 64 * 4)
        .unwrap();
    let results = [(); 3].map(|()| TileSet::parse(&source, &mut reader).is_ok());
    assert_eq!(results, [true, true, false]);
}

#[test]
fn loading_that_is_cancelled_decodes_no_picture() {
    let (mods, cache) = (
        Mods::with(&[("m/tilesets/x/a.png", &png(1))]),
        Mods::with(&[("kept.rgba", b"")]),
    );
    let content = Content {
        cache: Some(cache.path("")),
        ..mods.content()
    };
    assert!(
        Library::default()
            .reloaded_unless(&content, || true)
            .is_none()
    );
    assert_eq!(children(&cache.path("")), [cache.path("kept.rgba")]);
}

#[test]
fn a_theme_replaces_the_pictures_that_it_names_and_a_bad_font_is_refused() {
    let mods = Mods::with(&[
        (
            "m/themes/a.ron",
            br#"(name: "a", wall: "rock.png", icons: {heart: "rock.png"})"#,
        ),
        ("m/themes/b.ron", br#"(name: "b", font: "rock.png")"#),
        ("m/themes/rock.png", &png(1)),
    ]);
    let library = mods.library();
    let theme = library.themes.get("a").unwrap();
    assert!(theme.artwork(Part::Wall).is_opaque());
    assert_eq!(
        theme.artwork(Part::Tile),
        Theme::default().artwork(Part::Tile)
    );
    assert_eq!(
        mods.lines(&library.problems),
        ["m/themes/b.ron:1:19: \"rock.png\" is not a TrueType or OpenType font"]
    );
}

#[test]
fn the_built_in_content_loads_as_a_mod_without_problems_or_warnings() {
    let mods = Mods::with(&[]);
    fs::create_dir(mods.path("m")).unwrap();
    EMBEDDED.extract(mods.path("m")).unwrap();
    // The files at the top only make the folder a crate.
    for file in EMBEDDED.files() {
        fs::remove_file(mods.path("m").join(file.path())).unwrap();
    }
    // These are the game's own, and no mod replaces them.
    fs::remove_dir_all(mods.path("m/illustrations")).unwrap();
    let library = mods.library();
    assert_eq!([library.problems, library.warnings].concat(), []);
}

#[test]
fn the_faces_of_each_built_in_set_differ_when_small_and_grey() {
    let mut close = Vec::new();
    for (name, set) in Library::default()
        .reloaded(&Content::default())
        .tile_sets
        .iter()
    {
        let pictures = (0..set.face_count()).flat_map(|index| {
            let pictures = set.pictures(Face::from_index(index as u16)).iter();
            pictures.map(move |picture| (index, Likeness::of(&picture.artwork, picture.fit)))
        });
        let pictures: Vec<_> = pictures.collect();
        for (first, a) in &pictures {
            for (second, b) in pictures.iter().filter(|(second, _)| second > first) {
                let distance = a.distance_in_grey(b);
                if distance <= 30.0 {
                    close.push(format!("{name}: {first} and {second} differ by {distance}"));
                }
            }
        }
    }
    assert!(close.is_empty(), "{close:#?}");
}

#[test]
fn no_two_faces_share_a_picture_until_the_built_in_ones_have_run_out() {
    let photos: Vec<_> = (0..8)
        .map(|number| (format!("m/tilesets/cats/{number}.png"), png(number)))
        .collect();
    let mut files: Vec<_> = photos
        .iter()
        .map(|(name, bytes)| (&**name, &**bytes))
        .collect();
    files.push((
        "m/tilesets/few.ron",
        r#"(name: "x", faces: ["🐼", ["🏮", "🐼"]])"#.as_bytes(),
    ));
    let library = Mods::with(&files).library();
    for stem in ["cats", "few", "garden", "mahjong"] {
        let set = library.tile_sets.get(stem).unwrap();
        let own = (0..)
            .take_while(|&index| set.pictures_and_repeats(index).1 == 0)
            .count();
        let pictures: Vec<_> = (0..own)
            .flat_map(|index| set.pictures_and_repeats(index).0)
            .collect();
        assert!(own >= 150, "{stem} has {own}");
        for (index, picture) in pictures.iter().enumerate() {
            assert!(
                !pictures[..index].contains(picture),
                "{stem}, picture {index}"
            );
        }
        assert_eq!(
            set.pictures_and_repeats(own),
            (set.pictures_and_repeats(0).0, 1)
        );
    }
}

#[test]
fn a_crop_chooses_the_part_of_a_photo_and_a_wrong_one_is_explained() {
    let photo = picture(1, (400, 100), ImageFormat::Jpeg);
    let library = |crops: &str| {
        let set = format!(r#"(name: "x", faces: ["a.jpg"], crops: {{{crops}}})"#);
        let mods = Mods::with(&[
            ("m/tilesets/a.jpg", &photo),
            ("m/tilesets/t.ron", set.as_bytes()),
        ]);
        let library = mods.library();
        (
            mods.lines(&[library.problems.clone(), library.warnings.clone()].concat())
                .concat(),
            library,
        )
    };
    let middle = |crop: &str| {
        let set = library(&format!(r#""a.jpg": {crop}"#))
            .1
            .tile_sets
            .get("t")
            .unwrap()
            .clone();
        let room = resvg::tiny_skia::IntSize::from_wh(1, 1).unwrap();
        set.pictures_and_repeats(0).0[0]
            .artwork
            .draw(room, crate::artwork::Fit::Cover, "")
            .unwrap()
            .data()[0]
            / 10
    };
    assert!(middle("(x: 0)") >= 19 && middle("(x: 100, zoom: 300)") <= 9);
    assert!(
        library(r#""a.jpg": (zoom: 50)"#)
            .0
            .contains("`zoom` from 100 to 500")
    );
    assert!(
        library(r#""b.jpg": ()"#)
            .0
            .contains(r#""b.jpg" has a crop, but is not among"#)
    );
}

#[test]
fn a_packed_svg_is_limited_by_its_size_after_unpacking() {
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![b' '; 33 << 20]).unwrap();
    let mods = Mods::with(&[("m/tilesets/t/a.svgz", &packer.finish().unwrap())]);
    assert!(mods.lines(&mods.library().problems)[0].ends_with("longer than the limit of 32 MiB"));
}
