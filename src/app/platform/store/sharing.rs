//! Lets several copies of the game run on one folder. Each has its own games in hand, and the rest is merged.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use lian_content::writing::write_bytes;

use super::{Document, LINE_DEPTH};

/// Takes a document as this copy last wrote it, as it has it now, and as it is on the disk. Gives the last of those
/// with this copy's changes.
pub(crate) type Merge<D> = fn(before: &D, ours: D, theirs: D) -> D;

/// A number that no other running copy has. The system frees it when the program ends, however it ends.
#[derive(Default)]
pub(super) struct Slot {
    earlier_copies: u32,
    _lock: Option<Lock>,
}

struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough while a child that is being started still shares the file.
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
    /// The lowest that is free. Where nothing can be locked, every copy has the first.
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

/// Keeps the other copies from writing shared files in the data folder, until the result is dropped.
pub(crate) fn exclusively(folder: &Path) -> impl Sized + use<> {
    let file = lock_file(folder, "writing").ok();
    file.filter(|file| file.lock().is_ok()).map(Lock)
}

/// Brings what `ours` has changed since it was `written` into the file, whatever other copies have done to that.
pub(super) fn revise<D: Document>(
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
            write_bytes(path, lian_text::to_ron(&merged, LINE_DEPTH)?)
        }
        _ => write_bytes(path, text),
    }
}
