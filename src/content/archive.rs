//! Packs and unpacks zip files.

use std::{
    error::Error,
    fs,
    io::{self, BufReader, Read, Seek, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use icu_normalizer::ComposingNormalizerBorrowed;
use lian_text::{Encoding, Hints};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    Problem, Source,
    file::stays_inside,
    folders::{MOST_DEPTH, descendants, has_extension, is_litter},
    sounds,
};

/// For a mod that is installed or exported, packed or not.
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 10_000;
/// Deflating these again takes long and saves nothing.
const COMPRESSED: [&str; 8] = ["jpg", "jpeg", "png", "webp", "gif", "mp3", "ogg", "flac"];

pub(super) type Failure = Box<dyn Error>;

/// Refuses a mod with files of these sizes, if it is too large.
pub(super) fn check_size(sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Failure> {
    match sizes.len() <= MOST_FILES && sizes.fold(0, u64::saturating_add) <= MOST_BYTES {
        true => Ok(()),
        false => Err(format!(
            "it has more than {} GiB or {MOST_FILES} files",
            MOST_BYTES >> 30
        )
        .into()),
    }
}

pub(super) fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |facts| facts.len())
}

/// `language` is the player's, which helps to tell the encoding of the names.
pub(super) fn unpack(zip: &Path, language: &str, folder: &Path) -> Result<(), Failure> {
    check_size([size(zip)].into_iter())?;
    let mut archive = ZipArchive::new(BufReader::new(fs::File::open(zip)?))?;
    let count = archive.len();
    let stated = |index| archive.by_index_raw(index).map_or(0, |entry| entry.size());
    check_size((0..count).map(stated))?;
    for (index, name) in names(&mut archive, language)?.into_iter().enumerate() {
        let mut entry = archive.by_index(index)?;
        let parts: Vec<_> = name
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        if !stays_inside(&name) || entry.is_symlink() || parts.len() > MOST_DEPTH {
            return Err(format!(
                "the entry {name:?} is a link, leads outside the mod, or is more than {MOST_DEPTH} folders deep"
            )
            .into());
        }
        if name.ends_with('/') || parts.is_empty() || parts.iter().copied().any(is_litter) {
            continue;
        }
        let (path, stated) = (folder.join(&name), entry.size());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let written = io::copy(
            &mut entry.by_ref().take(stated + 1),
            &mut fs::File::create(path)?,
        )?;
        if written > stated {
            return Err(format!("the entry {name:?} is longer than the zip says").into());
        }
    }
    Ok(())
}

/// The entries' paths. Those that are not marked as UTF-8 share one encoding, which one short name cannot tell.
fn names(
    archive: &mut ZipArchive<impl Read + Seek>,
    language: &str,
) -> Result<Vec<String>, Failure> {
    // `zip` reads an unmarked name as code page 437, and so differently from its bytes unless it is ASCII.
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let unmarked =
            (entry.name().as_bytes() != entry.name_raw()).then(|| entry.name_raw().to_vec());
        entries.push((entry.name().to_owned(), unmarked));
    }
    let unmarked: Vec<_> = entries
        .iter()
        .filter_map(|(_, raw)| raw.as_deref())
        .collect();
    let mut hints = Hints::default();
    hints.language = Some(language);
    let encoding = Encoding::of(&unmarked.join(&b'\n'), &hints);
    // In the West, Windows writes names in the code page of DOS.
    let is_western = Ok(encoding) == "windows-1252".parse();
    let decode = |(name, raw): &(String, Option<Vec<u8>>)| {
        let name = raw
            .as_ref()
            .filter(|_| !is_western)
            .map_or(name.into(), |raw| encoding.decode(raw));
        // macOS writes an accent as a character of its own.
        ComposingNormalizerBorrowed::new_nfc()
            .normalize(&name)
            .replace('\\', "/")
    };
    Ok(entries.iter().map(decode).collect())
}

/// Packs a mod folder, or a single level as a mod, into `zip`.
pub(crate) fn export(layer: &Path, zip: &Path) -> Result<(), Problem> {
    let pack = || -> Result<(), Failure> {
        let (root, prefix, files) = match layer.parent().filter(|_| !layer.is_dir()) {
            Some(parent) => (parent, "levels/", vec![layer.to_owned()]),
            None => (layer, "", descendants(layer)),
        };
        check_size(files.iter().map(|path| size(path)))?;
        fs::create_dir_all(zip.parent().unwrap_or(root))?;
        let mut writer = ZipWriter::new(AtomicWriteFile::open(zip)?);
        for path in files.iter().filter(|path| !path.is_dir()) {
            let parts = path.strip_prefix(root)?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            let method = match has_extension(path, &COMPRESSED) {
                true => CompressionMethod::Stored,
                false => CompressionMethod::Deflated,
            };
            let options = SimpleFileOptions::default().compression_method(method);
            writer.start_file(prefix.to_owned() + &parts.join("/"), options)?;
            let file = Source::within(layer, path.clone()).read(sounds::MOST_BYTES)?;
            writer.write_all(&file.bytes)?;
        }
        Ok(writer.finish()?.commit()?)
    };
    pack().map_err(|cause| Problem::new(zip, cause))
}
