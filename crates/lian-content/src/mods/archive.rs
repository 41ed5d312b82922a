//! Unpacks zip files, enforcing the size limits of a mod.

use std::{
    fs,
    io::{self, BufReader, Read, Seek},
    path::Path,
};

use icu_normalizer::ComposingNormalizerBorrowed;
use lian_text::{Encoding, Hints, Phrase, phrase};
use zip::{ZipArchive, result::ZipError};

use crate::{
    file::stays_inside,
    folders::{MAX_DEPTH, is_system_file},
};

/// The size limit of a mod that is installed or exported, both packed and unpacked.
const MAX_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 10_000;

/// Converts a zip error into a message that can be translated.
pub fn zip_failure(error: ZipError) -> Phrase {
    match error {
        ZipError::Io(error) => error.into(),
        other => phrase!("zip", "{detail}", detail = other),
    }
}

/// Returns an error if a mod with files of these sizes has too many bytes or too many files.
pub(super) fn check_size(sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Phrase> {
    match sizes.len() <= MAX_FILES && sizes.fold(0, u64::saturating_add) <= MAX_BYTES {
        true => Ok(()),
        false => Err(phrase!(
            "mod-large",
            "it has more than {size} GiB or {files} files",
            size = MAX_BYTES >> 30,
            files = MAX_FILES
        )),
    }
}

pub(super) fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |facts| facts.len())
}

/// Unpacks `zip` into `folder`. The player's `language` helps to detect the encoding of the names.
pub(super) fn unpack(zip: &Path, language: &str, folder: &Path) -> Result<(), Phrase> {
    check_size([size(zip)].into_iter())?;
    let mut archive = ZipArchive::new(BufReader::new(fs::File::open(zip)?)).map_err(zip_failure)?;
    let count = archive.len();
    let stated = |index| archive.by_index_raw(index).map_or(0, |entry| entry.size());
    check_size((0..count).map(stated))?;
    for (index, name) in names(&mut archive, language)?.into_iter().enumerate() {
        let mut entry = archive.by_index(index).map_err(zip_failure)?;
        let parts: Vec<_> = name
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        if !stays_inside(&name) || entry.is_symlink() || parts.len() > MAX_DEPTH {
            return Err(phrase!(
                "zip-entry",
                "the entry {name} is a link, leads outside the mod, or is more than {limit} folders deep",
                name = format!("{name:?}"),
                limit = MAX_DEPTH
            ));
        }
        if name.ends_with('/') || parts.is_empty() || parts.iter().copied().any(is_system_file) {
            continue;
        }
        let (path, stated) = (folder.join(&name), entry.size());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let written = io::copy(
            &mut entry.by_ref().take(stated + 1),
            &mut fs::File::create(path)?,
        )?;
        if written > stated {
            return Err(phrase!(
                "zip-longer",
                "the entry {name} is longer than the zip says",
                name = format!("{name:?}")
            ));
        }
    }
    Ok(())
}

/// The paths of the entries. Names that are not marked as UTF-8 share one encoding, which is
/// detected from all of them together, because one short name is not enough.
pub fn names(
    archive: &mut ZipArchive<impl Read + Seek>,
    language: &str,
) -> Result<Vec<String>, Phrase> {
    // The `zip` crate decodes an unmarked name as code page 437, so the name differs from its raw
    // bytes unless it is ASCII.
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(zip_failure)?;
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
    let encoding = Encoding::of_texts(&unmarked, &hints);
    // For Western languages, Windows writes names in the DOS code page.
    let is_western = Ok(encoding) == "windows-1252".parse();
    let decode = |(name, raw): &(String, Option<Vec<u8>>)| {
        let name = raw
            .as_ref()
            .filter(|_| !is_western)
            .map_or(name.into(), |raw| encoding.decode(raw));
        // macOS writes an accent as a separate character.
        ComposingNormalizerBorrowed::new_nfc()
            .normalize(&name)
            .replace('\\', "/")
    };
    Ok(entries.iter().map(decode).collect())
}
