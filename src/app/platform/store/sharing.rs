//! Lets several copies of the game run on one data folder. Each copy keeps its own unfinished
//! games, and the other files are merged.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use lian_content::writing::write_bytes;

use super::{Document, to_text};

/// A three-way merge. `before` is the document as this copy of the game last wrote it, `ours` is
/// this copy's current version, and `theirs` is on the disk. Returns `theirs` with this copy's
/// changes applied.
pub(crate) type Merge<D> = fn(before: &D, ours: D, theirs: D) -> D;

/// A number that no other running copy of the game has. The operating system frees the number when
/// the program ends, even in a crash.
#[derive(Default)]
pub(super) struct Slot {
    earlier_copies: u32,
    _lock: Option<Lock>,
}

struct Lock(File);

impl Drop for Lock {
    /// Closing the file would not release the lock while a starting child process still shares the
    /// file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

fn lock_file(folder: &Path, name: &str) -> io::Result<File> {
    let locks = folder.join(".locks");
    fs::create_dir_all(&locks)?;
    File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(locks.join(name))
}

impl Slot {
    /// Claims the lowest free slot. Where files cannot be locked, every copy gets the first slot.
    pub(super) fn claim(folder: &Path) -> Self {
        let attempt = |earlier_copies: u32| {
            let Ok(file) = lock_file(folder, &format!("copy-{}", earlier_copies + 1)) else {
                return Some(Self::default());
            };
            let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            (!is_taken).then(|| Self {
                earlier_copies,
                _lock: Some(Lock(file)),
            })
        };
        (0..u32::MAX).find_map(attempt).unwrap_or_default()
    }

    pub(super) fn folder(&self, shared: &Path) -> PathBuf {
        match self.earlier_copies {
            0 => shared.to_owned(),
            earlier => shared.join(format!("copy-{}", earlier + 1)),
        }
    }
}

/// Stops other running copies from writing shared files in the data folder, until the returned
/// guard is dropped.
pub(crate) fn exclusively(folder: &Path) -> impl Sized + use<> {
    let file = lock_file(folder, "writing").ok();
    file.filter(|file| file.lock().is_ok()).map(Lock)
}

/// Writes the changes from `written` to `ours` into the file, merged with any changes that other
/// running copies have made to the file.
pub(super) fn write_merged<D: Document>(
    path: &Path,
    written: &str,
    (ours, text): (&D, &str),
    merge: Merge<D>,
) -> io::Result<()> {
    let _lock = path.parent().map(exclusively);
    let read = |bytes: &[u8]| {
        super::parse::<D>(bytes)
            .map(|(document, _)| document)
            .map_err(|error| io::Error::other(lian_text::Phrase::from(error)))
    };
    match fs::read(path) {
        Ok(theirs) if theirs != written.as_bytes() => {
            let merged = merge(&read(written.as_bytes())?, ours.clone(), read(&theirs)?);
            write_bytes(path, to_text(&merged)?)
        }
        _ => write_bytes(path, text),
    }
}
