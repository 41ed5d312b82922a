//! Packs a mod into a zip for other people, with an ID, and with nothing that tells where or how its photos were taken.

use std::{io::Write, path::Path};

use lian_text::{Phrase, phrase};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    MANIFEST, Manifest, ModId, Problem, Problems, Source,
    archive::{check_size, size, zip_failure},
    child, extension,
    folders::{descendants, has_extension},
    reader::{PICTURE_LIMIT, is_picture},
    sounds, too_long,
    unused::OTHER_PICTURES,
    writing::{remove_unfinished, write_whole},
};
use crate::artwork;

/// Deflating these again takes long and saves nothing.
const COMPRESSED: [&str; 8] = ["jpg", "jpeg", "png", "webp", "gif", "mp3", "ogg", "flac"];
/// What cameras write beside photos: clips, raw pictures and notes. The game reads none, and all can hold a position.
const FROM_CAMERAS: [&str; 21] = [
    "mov", "mp4", "m4v", "mp", "3gp", "avi", "mkv", "mts", "hif", "jxl", "mpo", "dng", "raw",
    "cr2", "cr3", "nef", "arw", "thm", "xmp", "aae", "json",
];

/// Packs a mod's folder, or a single level as a mod, into `zip`. Gives the files that are left out, with the reasons.
///
/// A mod with no ID gets `new_id` in the zip. The mod itself is not changed.
pub(crate) fn export(
    layer: &Path,
    zip: &Path,
    new_id: impl FnOnce() -> ModId,
) -> Result<Problems, Problem> {
    let (root, prefix, mut files) = match layer.parent().filter(|_| !layer.is_dir()) {
        Some(parent) => (parent, "levels/", vec![layer.to_owned()]),
        None => (layer, "", descendants(layer)),
    };
    // An earlier export may lie in the mod's own folder.
    let earlier = zip.canonicalize().ok();
    files.retain(|path| {
        !path.is_dir() && (earlier.is_none() || path.canonicalize().ok() != earlier)
    });
    check_size(files.iter().map(|path| size(path))).map_err(|cause| Problem::new(layer, cause))?;
    let manifest = match Manifest::id_of(layer) {
        Some(_) => None,
        None => {
            files.retain(|path| *path != child(layer, MANIFEST));
            Some(Manifest::with_id(layer, new_id()).map_err(|mut found| found.swap_remove(0))?)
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
            add(MANIFEST.into(), manifest.text()?.as_bytes())?;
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

/// The bytes to pack for a file, or the reason to leave it out. A file that cannot be read is an error.
fn shareable(source: &Source) -> Result<Result<Vec<u8>, Phrase>, Problem> {
    let path = source.path();
    if has_extension(path, &FROM_CAMERAS) || has_extension(path, &OTHER_PICTURES) {
        return Ok(Err(phrase!(
            "export-private",
            "the game does not use such a file, and it may tell where it was made"
        )));
    }
    let bytes = source.read(sounds::MOST_BYTES)?.bytes.into_owned();
    // A photo may have any name, such as IMG_1.jpg.bak. Two letters are too few to know a BMP by.
    let is_photo = image::guess_format(&bytes).is_ok_and(|format| {
        use image::ImageFormat::*;
        matches!(format, Jpeg | Png | WebP | Tiff | Avif)
    });
    if !is_photo && (!is_picture(path) || extension(path) == "svg") {
        return Ok(Ok(bytes));
    }
    Ok(match artwork::without_metadata(&bytes) {
        Ok(clean) if clean.len() > PICTURE_LIMIT => Err(too_long(PICTURE_LIMIT)),
        Ok(clean) => Ok(clean),
        Err(refusal) => Err(phrase!("export-picture", "the picture {refusal}"; refusal = refusal)),
    })
}
