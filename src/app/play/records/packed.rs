//! Reads records from a compressed file, a zip or a folder. The size limit applies to the total
//! unpacked size.

use std::{
    fs,
    io::{self, BufReader, Cursor, Read},
    path::Path,
};

use flate2::read::MultiGzDecoder;
use lian_content::{
    File, MANIFEST, Problem,
    archive::{names, zip_failure},
    descendants, extension, is_system_file, known_folder, too_long,
};
use lian_gomoku::record::{self, Bundle, Collection, Fault, Options};
use lian_text::{Phrase, phrase};
use zip::ZipArchive;

/// The extensions that only records have, followed by the extensions that records share with other
/// files.
pub(crate) const EXTENSIONS: [&str; 12] = [
    "sgf", "psq", "lib", "rif", "pos", "rec", "sav", "pgn", "txt", "xml", "gz", "zip",
];
/// How many of the first [`EXTENSIONS`] only records have.
const RECORD_ONLY_EXTENSIONS: usize = 8;
/// A larger file whose extension is not in [`EXTENSIONS`] is skipped, so that a video among the
/// games does not use up the size limit.
const MOST_BYTES_OF_UNKNOWN_FILE: u64 = 1 << 20;

/// Reads a record, a `.gz`, a zip or a folder. A file may have at most `limit` bytes.
pub(super) fn open(
    path: &Path,
    limit: usize,
    options: &Options,
    language: &str,
) -> Result<Collection, Problem> {
    let mut bundle = Bundle::new(options.clone());
    let filled = if path.is_dir() {
        add_folder(&mut bundle, path, language)
    } else {
        let bytes = File::read(path, limit)?.bytes.into_owned();
        let bytes = gunzipped(path, bytes, limit).map_err(|cause| Problem::new(path, cause))?;
        if bytes.len() > limit {
            return Err(Problem::new(path, too_long(limit)));
        }
        if !is_packed(path, &bytes, b"PK\x03\x04") {
            return record::open(&bytes, options).map_err(|error| Problem::new(path, error));
        }
        Zip::open(&bytes, language).and_then(|zip| zip.add_to(&mut bundle, ""))
    };
    let collection = filled.and_then(|()| Ok(bundle.finish()?));
    collection.map_err(|cause| Problem::new(path, cause))
}

/// Whether a folder or a zip is mostly records, and so is not meant as a mod.
pub(crate) fn holds_records(path: &Path) -> bool {
    let zipped = || {
        let archive = ZipArchive::new(BufReader::new(fs::File::open(path).ok()?)).ok()?;
        Some(
            archive
                .file_names()
                .filter(|name| !name.ends_with('/'))
                .map(Into::into)
                .collect(),
        )
    };
    let files: Vec<_> = match path.is_dir() {
        true => descendants(path),
        false => zipped().unwrap_or_default(),
    };
    let is_of_mod = |file: &Path| {
        let is_in_part = file.parent().and_then(known_folder).is_some() && extension(file) == "ron";
        is_in_part || file.ends_with(MANIFEST)
    };
    let count = |extensions: &[&str]| {
        files
            .iter()
            .filter(|file| extensions.contains(&&*extension(file)))
            .count()
    };
    count(&EXTENSIONS[..RECORD_ONLY_EXTENSIONS]) > count(&lian_content::artwork::EXTENSIONS)
        && !files.iter().any(|file| is_of_mod(file))
}

/// Whether `bytes` start with an archive's `signature`. A `.pos` file never counts, because a
/// binary position has no signature and may start with any bytes.
fn is_packed(path: &Path, bytes: &[u8], signature: &[u8]) -> bool {
    bytes.starts_with(signature) && extension(path) != "pos"
}

/// Reads at most `room + 1` bytes. The extra byte shows that the input is too long.
fn read_within(reader: impl Read, room: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(room as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes, unpacked if they are gzipped.
fn gunzipped(path: &Path, bytes: Vec<u8>, room: usize) -> io::Result<Vec<u8>> {
    match is_packed(path, &bytes, b"\x1F\x8B\x08") {
        true => read_within(MultiGzDecoder::new(&bytes[..]), room),
        false => Ok(bytes),
    }
}

/// Whether a file of this name and size is worth reading. A skipped file is listed in `bundle` as
/// left out.
fn is_wanted(bundle: &mut Bundle, name: &str, size: u64) -> bool {
    let is_wanted =
        size <= MOST_BYTES_OF_UNKNOWN_FILE || EXTENSIONS.contains(&&*extension(name.as_ref()));
    if !is_wanted {
        bundle.leave_out(name, Fault::NoRecord);
    }
    is_wanted
}

fn add_file(bundle: &mut Bundle, name: &str, bytes: Result<Vec<u8>, Phrase>) -> Result<(), Phrase> {
    match bytes.and_then(|bytes| Ok(gunzipped(name.as_ref(), bytes, bundle.room())?)) {
        Ok(bytes) => bundle.add(name, &bytes)?,
        Err(cause) => bundle.leave_out(name, cause),
    }
    Ok(())
}

fn add_folder(bundle: &mut Bundle, folder: &Path, language: &str) -> Result<(), Phrase> {
    for path in descendants(folder).iter().filter(|path| path.is_file()) {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        if !is_wanted(
            bundle,
            &name,
            path.metadata().map_or(0, |metadata| metadata.len()),
        ) {
            continue;
        }
        match fs::File::open(path).and_then(|file| read_within(file, bundle.room())) {
            Ok(bytes) if extension(path) == "zip" && bytes.len() <= bundle.room() => {
                match Zip::open(&bytes, language) {
                    Ok(zip) => zip.add_to(bundle, &format!("{name}/"))?,
                    Err(cause) => bundle.leave_out(&name, cause),
                }
            }
            bytes => add_file(bundle, &name, bytes.map_err(Phrase::from))?,
        }
    }
    Ok(())
}

/// An archive, with the names of its entries.
struct Zip<'a>(ZipArchive<Cursor<&'a [u8]>>, Vec<String>);

impl<'a> Zip<'a> {
    fn open(bytes: &'a [u8], language: &str) -> Result<Self, Phrase> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(zip_failure)?;
        let names = names(&mut archive, language)?;
        Ok(Self(archive, names))
    }

    fn add_to(self, bundle: &mut Bundle, prefix: &str) -> Result<(), Phrase> {
        let Self(mut archive, names) = self;
        for (index, name) in names.iter().enumerate() {
            let size = archive.by_index_raw(index).map_or(0, |entry| entry.size());
            let shown = format!("{prefix}{name}");
            if name.ends_with('/')
                || name
                    .split('/')
                    .any(|part| part != "." && is_system_file(part))
            {
                continue;
            }
            if extension(name.as_ref()) == "zip" {
                bundle.leave_out(
                    &shown,
                    phrase!(
                        "zip-in-zip",
                        "it is a zip inside a zip; unpack the outer one first"
                    ),
                );
            } else if is_wanted(bundle, &shown, size) {
                let entry = archive.by_index(index).map_err(zip_failure);
                let bytes = entry.and_then(|entry| Ok(read_within(entry, bundle.room())?));
                add_file(bundle, &shown, bytes)?;
            }
        }
        Ok(())
    }
}
