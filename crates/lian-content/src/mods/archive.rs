//! Unpacks zip files, within the limits on a mod.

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
    folders::{MOST_DEPTH, is_litter},
};

/// For a mod that is installed or exported, packed or not.
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 10_000;

pub fn zip_failure(error: ZipError) -> Phrase {
    match error {
        ZipError::Io(error) => error.into(),
        other => phrase!("zip", "{detail}", detail = other),
    }
}

/// Refuses a mod with files of these sizes, if it is too large.
pub(super) fn check_size(sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Phrase> {
    match sizes.len() <= MOST_FILES && sizes.fold(0, u64::saturating_add) <= MOST_BYTES {
        true => Ok(()),
        false => Err(phrase!(
            "mod-large",
            "it has more than {size} GiB or {files} files",
            size = MOST_BYTES >> 30,
            files = MOST_FILES
        )),
    }
}

pub(super) fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |facts| facts.len())
}

/// `language` is the player's, which helps to tell the encoding of the names.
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
        if !stays_inside(&name) || entry.is_symlink() || parts.len() > MOST_DEPTH {
            return Err(phrase!(
                "zip-entry",
                "the entry {name} is a link, leads outside the mod, or is more than {limit} folders deep",
                name = format!("{name:?}"),
                limit = MOST_DEPTH
            ));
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
            return Err(phrase!(
                "zip-longer",
                "the entry {name} is longer than the zip says",
                name = format!("{name:?}")
            ));
        }
    }
    Ok(())
}

/// The entries' paths. Those that are not marked as UTF-8 share one encoding, which one short name cannot tell.
pub fn names(
    archive: &mut ZipArchive<impl Read + Seek>,
    language: &str,
) -> Result<Vec<String>, Phrase> {
    // `zip` reads an unmarked name as code page 437, and so differently from its bytes unless it is ASCII.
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
