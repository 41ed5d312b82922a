//! Tests that an exported mod reveals no private data.

use std::{collections::BTreeSet, fs, io::Read, path::Path};

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage};
use moxcms::ColorProfile;

use super::{LEVEL, Mods, picture};
use crate::{ModId, export::export};

const SECRET: &[u8] = b"51.5007N 0.1246W";

/// Exports a mod of `files`. Returns the zip's entries, and the names of the files left out.
fn exported(files: &[(&str, &[u8])]) -> (Vec<(String, Vec<u8>)>, Vec<String>) {
    let mods = Mods::with(files);
    let left_out = export(&mods.path("m"), &mods.path("m.zip"), ModId::random).unwrap();
    let mut archive = zip::ZipArchive::new(fs::File::open(mods.path("m.zip")).unwrap()).unwrap();
    let count = archive.len();
    let read = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), bytes)
    };

    let names = left_out.iter().map(|file| crate::file_name(file.path()));
    ((0..count).map(read).collect(), names.collect())
}

/// A picture that is red above and grey below, stored as a phone stores an upright photo: sideways,
/// with EXIF data, in Display P3.
fn from_a_phone(format: ImageFormat) -> Vec<u8> {
    let turned_right = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let image = RgbImage::from_fn(64, 32, |x, _| {
        Rgb(if x < 32 { [200, 60, 60] } else { [90; 3] })
    });
    fn write(mut encoder: impl ImageEncoder, image: RgbImage, exif: Vec<u8>) {
        encoder
            .set_icc_profile(ColorProfile::new_display_p3().encode().unwrap())
            .unwrap();
        encoder.set_exif_metadata(exif).unwrap();
        DynamicImage::from(image)
            .write_with_encoder(encoder)
            .unwrap();
    }
    let (mut bytes, exif) = (Vec::new(), [turned_right, SECRET].concat());
    match format {
        ImageFormat::Jpeg => write(
            image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 95),
            image,
            exif,
        ),
        ImageFormat::Png => write(image::codecs::png::PngEncoder::new(&mut bytes), image, exif),
        _ => write(
            image::codecs::webp::WebPEncoder::new_lossless(&mut bytes),
            image,
            exif,
        ),
    }
    [&bytes[..], b"ftypmp42 a motion clip from ", SECRET].concat()
}

#[test]
fn photos_are_exported_upright_in_srgb_and_without_metadata() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let name = format!("m/tilesets/trip/a.{}", format.extensions_str()[0]);
        let (files, _) = exported(&[(&name, &from_a_phone(format))]);
        let (_, bytes) = &files[1];
        assert!(
            !bytes.windows(SECRET.len()).any(|part| part == SECRET),
            "{format:?}"
        );
        let image = image::load_from_memory_with_format(bytes, format)
            .unwrap()
            .into_rgb8();
        assert_eq!(image.dimensions(), (32, 64));
        // Display P3's (200, 60, 60) is (217, 42, 52) in sRGB.
        let Rgb(top) = *image.get_pixel(16, 8);
        assert!(
            top.iter()
                .zip([217, 42, 52])
                .all(|(got, right)| got.abs_diff(right) <= 4),
            "{format:?}: {top:?}"
        );
    }
}

#[test]
fn files_that_cannot_be_cleaned_are_left_out_and_reported() {
    let plain = [&picture(1, (8, 8), ImageFormat::WebP)[..], SECRET].concat();
    let (files, left_out) = exported(&[
        ("m/levels/1.ron", LEVEL),
        ("m/tilesets/t/a.webp", &plain),
        ("m/README.txt", &from_a_phone(ImageFormat::Jpeg)),
        ("m/credits.webm", b"\0clip"),
        ("m/old.zip", SECRET),
        ("m/tilesets/t/b.HEIC.bak", SECRET),
        ("m/tilesets/t/c.HEIC", SECRET),
        ("m/tilesets/t/c.MOV", SECRET),
        ("m/tilesets/t/d.jpg", SECRET),
    ]);
    let wanted = [
        "b.HEIC.bak",
        "c.HEIC",
        "c.MOV",
        "credits.webm",
        "d.jpg",
        "old.zip",
    ];
    assert_eq!(
        BTreeSet::from_iter(left_out.iter().map(String::as_str)),
        wanted.into()
    );
    assert!(
        files
            .iter()
            .all(|(_, bytes)| !bytes.windows(SECRET.len()).any(|part| part == SECRET))
    );
    assert_eq!(Path::new(&files[0].0), Path::new("mod.ron"));
    assert!(files.iter().any(|(_, bytes)| bytes == LEVEL));
}

#[test]
fn a_photo_inside_an_svg_is_cleaned_too() {
    use base64::{Engine, engine::general_purpose::STANDARD};

    let mut photo = STANDARD.encode(from_a_phone(ImageFormat::Jpeg));
    photo.insert_str(76, "&#10;\n ");
    let svg = format!(r#"<svg><image href="data:image/jpeg;base64,{photo}"/></svg>"#);
    let (files, _) = exported(&[("m/tilesets/t/a.svg", svg.as_bytes())]);
    let (_, data) = str::from_utf8(&files[1].1)
        .unwrap()
        .split_once(',')
        .unwrap();
    let photo = STANDARD
        .decode(data.strip_suffix(r#""/></svg>"#).unwrap())
        .unwrap();
    assert!(!photo.windows(SECRET.len()).any(|part| part == SECRET));
    assert_eq!(image::load_from_memory(&photo).unwrap().height(), 64);
}

#[test]
fn a_manifest_keeps_its_comments_when_it_gets_an_id() {
    let (files, _) = exported(&[
        ("m/levels/1.ron", LEVEL),
        ("m/mod.ron", b"// (c) Ann\n(name: \"Trip\")"),
    ]);
    let text = str::from_utf8(&files[0].1).unwrap();
    assert!(
        text.starts_with("// (c) Ann\n(\n    id: \"") && text.ends_with("\",name: \"Trip\")"),
        "{text}"
    );
}

#[test]
fn each_picture_is_exported_at_the_size_that_its_use_needs() {
    let photo = picture(1, (2400, 1800), ImageFormat::Jpeg);
    let (files, _) = exported(&[
        ("m/tilesets/face.jpg", &photo),
        ("m/tilesets/zoomed.jpg", &photo),
        ("m/tilesets/t.ron", br#"(name: "t", faces: ["face.jpg", "zoomed.jpg"], crops: {"zoomed.jpg": (zoom: 200)})"#),
        ("m/tilesets/sheet.jpg", &photo),
        ("m/tilesets/s.ron", br#"(name: "s", sheet: (picture: "sheet.jpg", columns: 2, rows: 1))"#),
        ("m/themes/sky.jpg", &photo),
        ("m/themes/t.ron", br#"(name: "t", backdrop: "sky.jpg")"#),
    ]);
    let width = |name: &str| {
        let (_, bytes) = files.iter().find(|(path, _)| path.ends_with(name)).unwrap();
        image::load_from_memory(bytes).unwrap().width()
    };
    assert_eq!(
        ["face.jpg", "zoomed.jpg", "sky.jpg", "sheet.jpg"].map(width),
        [418, 1024, 2000, 2400]
    );
}
