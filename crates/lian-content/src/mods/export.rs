//! Packs a mod into a small zip for sharing. The zip has a mod ID, and no metadata about where or
//! how the photos were taken.

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

use lian_text::{Phrase, phrase};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    Library, Manifest, ModId,
    archive::{check_size, size, zip_failure},
    song_tags::without_tags,
    unused::is_documentation,
    writing::{remove_unfinished, write_whole},
};
use crate::{
    Content, MANIFEST, Part, Problem, Problems, Reader, Source, artwork, child, extension,
    file_name,
    folders::{descendants, folded, has_extension, relative},
    reader::{PICTURE_LIMIT, is_picture, is_svg, svg_text},
    sounds, too_long,
};

/// Formats that are already compressed, so deflating them is slow and saves nothing.
const COMPRESSED: [&str; 9] = [
    "jpg", "jpeg", "png", "webp", "gif", "mp3", "m4a", "ogg", "flac",
];
/// The formats that are packed besides pictures and sounds. Other formats may reveal where a file
/// was made.
const TEXTS_AND_FONTS: [&str; 7] = ["ron", "ftl", "txt", "md", "ttf", "otf", "ttc"];

/// Packs a mod's folder, or a single level as a mod, into `zip`. Returns the files that were left
/// out, with the reasons.
///
/// A mod with no ID gets `new_id` in the zip. The mod itself is not changed.
pub fn export(
    layer: &Path,
    zip: &Path,
    new_id: impl FnOnce() -> ModId,
) -> Result<Problems, Problem> {
    let (root, prefix, mut files) = match layer.parent().filter(|_| !layer.is_dir()) {
        Some(parent) => (parent, "levels/", vec![layer.to_owned()]),
        None => (layer, "", descendants(layer)),
    };
    if zip.exists() && extension(zip) != "zip" {
        return Err(Problem::new(
            zip,
            phrase!(
                "export-over",
                "this file exists, and is no zip; end the name in .zip"
            ),
        ));
    }
    // An earlier export may be inside the mod's own folder.
    let earlier = zip.canonicalize().ok();
    files.retain(|path| {
        !path.is_dir() && (earlier.is_none() || path.canonicalize().ok() != earlier)
    });
    check_size(files.iter().map(|path| size(path))).map_err(|cause| Problem::new(layer, cause))?;
    let manifest = match Manifest::id_of(layer) {
        Some(_) => None,
        None => {
            files.retain(|path| *path != child(layer, MANIFEST));
            Some(
                Manifest::text_with_id(layer, new_id())
                    .map_err(|mut found| found.swap_remove(0))?,
            )
        }
    };

    // The RON files come last, because they refer to the pictures by their new names.
    files.sort_by_key(|path| extension(path) == "ron");
    let (needs, mut left_out, mut renamed) = (needed_pixels(layer), Problems::new(), Vec::new());
    zip.parent().into_iter().for_each(remove_unfinished);
    let written = write_whole(zip, |file| -> Result<(), Phrase> {
        let mut writer = ZipWriter::new(file);
        let mut add = |name: String, bytes: &[u8]| -> Result<(), Phrase> {
            let method = match has_extension(name.as_ref(), &COMPRESSED) {
                true => CompressionMethod::Stored,
                false => CompressionMethod::Deflated,
            };
            let options = SimpleFileOptions::default().compression_method(method);
            writer.start_file(name, options).map_err(zip_failure)?;
            Ok(writer.write_all(bytes)?)
        };
        if let Some(manifest) = manifest {
            add(MANIFEST.into(), manifest.as_bytes())?;
        }
        for path in &files {
            let pixels = needs.get(path).copied().unwrap_or(Part::Backdrop.pixels());
            let mut name = prefix.to_owned() + &relative(root, path);
            match shareable(&Source::within(layer, path.clone()), pixels)? {
                Ok(bytes) if extension(path) == "ron" => {
                    add(name, &with_new_names(bytes, &renamed))?
                }
                Ok(bytes) => {
                    if let Some(ending) = new_ending(path, &bytes) {
                        name += ending;
                        renamed.push((folded(&file_name(path)), ending));
                    }
                    add(name, &bytes)?
                }
                Err(reason) => left_out.push(Problem::left_out(path, reason)),
            }
        }
        writer.finish().map(drop).map_err(zip_failure)
    });
    written
        .map(|()| left_out)
        .map_err(|cause| Problem::new(zip, cause))
}

/// How many pixels the game shows of each picture that the mod uses.
fn needed_pixels(layer: &Path) -> BTreeMap<PathBuf, u32> {
    let mut reader = Reader::default();
    reader.needs = Some(BTreeMap::new());
    Library::default().read(&Content::of(vec![layer.to_owned()]), &mut reader);
    reader.needs.unwrap_or_default()
}

/// What to add to the name of a file that is packed in another format, as `bytes`. Keeping the old
/// extension in the name keeps `a.heic` apart from `a.jpg`.
fn new_ending(path: &Path, bytes: &[u8]) -> Option<&'static str> {
    match &*extension(path) {
        "svgz" => Some(".svg"),
        "heic" | "heif" | "hif" if bytes.starts_with(b"\x89PNG") => Some(".png"),
        "heic" | "heif" | "hif" => Some(".jpg"),
        _ => None,
    }
}

/// A RON file in which each file name of `renamed` has its new ending.
fn with_new_names(ron: Vec<u8>, renamed: &[(String, &str)]) -> Vec<u8> {
    let text = lian_text::decode(&ron);
    let rename = |piece: &str| {
        let unescaped = ron::from_str::<String>(&format!("\"{piece}\"")).unwrap_or_default();
        let names = [&*unescaped, piece]
            .map(|path| folded(path.rsplit(['/', '\\']).next().unwrap_or(path)));
        let new = renamed.iter().find(|(old, _)| names.contains(old));
        [piece, new.map_or("", |(_, ending)| ending)].concat()
    };
    let changed = Vec::from_iter(text.split('"').map(rename)).join("\"");
    if changed == text {
        ron.clone()
    } else {
        changed.into_bytes()
    }
}

/// The bytes to pack for a file, or the reason to leave the file out. The outer error means that
/// the file cannot be read.
fn shareable(source: &Source, pixels: u32) -> Result<Result<Vec<u8>, Phrase>, Problem> {
    let path = source.path();
    let private = || {
        phrase!(
            "export-private",
            "the game does not use such a file, and it may tell where it was made"
        )
    };
    let is_harmless = sounds::is_sound(path) || has_extension(path, &TEXTS_AND_FONTS);
    if !(is_harmless || is_picture(path) || is_documentation(path)) {
        return Ok(Err(private()));
    }
    let file = source.read(sounds::MOST_BYTES)?;
    let is_photo = artwork::is_photo(&file.bytes);
    let cleaned = if !is_photo && is_svg(path) {
        let text = match svg_text(&file) {
            Ok(text) => text,
            Err(cause) => return Ok(Err(cause)),
        };
        let is_unchanged = |clean: &str| clean == text && extension(path) == "svg";
        let as_bytes = |clean: String| {
            if is_unchanged(&clean) {
                file.bytes.to_vec()
            } else {
                clean.into_bytes()
            }
        };
        artwork::svg_for_sharing(&text, pixels.max(artwork::PHOTO_PIXELS)).map(as_bytes)
    } else if is_photo || is_picture(path) {
        artwork::for_sharing(&file.bytes, pixels)
    } else {
        let bytes = without_tags(path, file.bytes.into_owned());
        // A file that is allowed only because it is named like a README must be plain text.
        return Ok(Some(bytes)
            .filter(|bytes| is_harmless || !bytes.contains(&0))
            .ok_or_else(private));
    };
    Ok(match cleaned {
        Ok(clean) if clean.len() > PICTURE_LIMIT => Err(too_long(PICTURE_LIMIT)),
        Ok(clean) => Ok(clean),
        Err(refusal) => Err(phrase!("export-picture", "the picture {refusal}"; refusal = refusal)),
    })
}
