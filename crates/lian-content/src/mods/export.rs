//! Packs a mod into a zip for sharing. The zip has a mod ID, and no metadata about where or how the
//! photos were taken.

use std::{io::Write, path::Path};

use lian_text::{Hints, Phrase, phrase};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    Manifest, ModId,
    archive::{check_size, size, zip_failure},
    unused::is_documentation,
    writing::{remove_unfinished, write_whole},
};
use crate::{
    MANIFEST, Problem, Problems, Source, artwork, child, extension,
    folders::{descendants, has_extension},
    reader::{PICTURE_LIMIT, is_picture},
    sounds, too_long,
};

/// Formats that are already compressed, so deflating them is slow and saves nothing.
const COMPRESSED: [&str; 8] = ["jpg", "jpeg", "png", "webp", "gif", "mp3", "ogg", "flac"];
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
    // The manifest comes first, which is how a Linux desktop tells a mod from any other zip.
    let own_manifest = child(layer, MANIFEST);
    files.sort_by_key(|path| *path != own_manifest);
    let manifest = match Manifest::id_of(layer) {
        Some(_) => None,
        None => {
            files.retain(|path| *path != own_manifest);
            Some(
                Manifest::text_with_id(layer, new_id())
                    .map_err(|mut found| found.swap_remove(0))?,
            )
        }
    };

    let mut left_out = Problems::new();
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
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            match shareable(&Source::within(layer, path.clone()))? {
                Ok(bytes) => add(prefix.to_owned() + &parts.join("/"), &bytes)?,
                Err(reason) => left_out.push(Problem::left_out(path, reason)),
            }
        }
        writer.finish().map(drop).map_err(zip_failure)
    });
    written
        .map(|()| left_out)
        .map_err(|cause| Problem::new(zip, cause))
}

/// The bytes to pack for a file, or the reason to leave the file out. The outer error means that
/// the file cannot be read.
fn shareable(source: &Source) -> Result<Result<Vec<u8>, Phrase>, Problem> {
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
    let bytes = source.read(sounds::MOST_BYTES)?.bytes.into_owned();
    // A file may be a photo under another name. BMP is not detected, because its two-letter
    // signature is too short to be reliable.
    let is_photo = image::guess_format(&bytes).is_ok_and(|format| {
        use image::ImageFormat::*;
        matches!(format, Jpeg | Png | WebP | Tiff | Avif)
    });
    let cleaned = if !is_photo && extension(path) == "svg" {
        let text = lian_text::decode_xml(&bytes, &Hints::default()).text;
        let as_bytes = |clean: String| {
            if clean == text {
                bytes.clone()
            } else {
                clean.into_bytes()
            }
        };
        artwork::svg_without_metadata(&text).map(as_bytes)
    } else if is_photo || is_picture(path) {
        artwork::without_metadata(&bytes)
    } else {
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
