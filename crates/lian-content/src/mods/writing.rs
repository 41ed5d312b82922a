//! Writes files atomically, and deletes the half-written files that a killed process left behind.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use lian_text::phrase;
use tempfile::{Builder, TempDir};

use crate::{
    file_name,
    folders::{MAX_DEPTH, has_extension},
};

/// The name prefix of every unfinished file and folder. The process that writes it holds a lock.
const UNFINISHED: &str = ".lian-new-";
/// The file that is locked to mark an unfinished folder as in use.
const FOLDER_LOCK: &str = ".lock";
/// The number of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces the file at `path` with what `fill` writes, but only after all the data is on disk.
///
/// The file keeps its permissions. If `path` is a symbolic link, the link's target is replaced.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<(), E>,
) -> Result<(), E> {
    let path = final_link_target(&std::path::absolute(path)?);
    if path.exists() && !path.is_file() {
        return Err(io::Error::other(phrase!(
            "write-no-file",
            "this is no plain file, so it is not replaced"
        ))
        .into());
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let create = |path: &Path| File::create_new(path);
    let new = Builder::new().prefix(UNFINISHED).make_in(folder, create)?;
    _ = new.as_file().try_lock();
    if let Ok(old) = path.metadata() {
        // The file system of a memory stick may not support permissions.
        _ = new.as_file().set_permissions(old.permissions());
    }
    let mut buffered = BufWriter::new(new.as_file());
    fill(&mut buffered)?;
    buffered.flush()?;
    drop(buffered);
    new.as_file().sync_all()?;
    new.persist(&path).map_err(io::Error::from)?;
    // Syncing the folder makes the rename durable. This fails on Windows, which cannot open a
    // folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Replaces the file at `path` with `bytes`, in the same way as [`write_whole`].
pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_whole(path, |file| file.write_all(bytes.as_ref()))
}

/// The path at the end of a chain of symbolic links, whether or not a file exists there yet.
fn final_link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

/// A hidden temporary folder, which is deleted when this value is dropped.
pub(super) struct Scratch {
    // Windows cannot delete an open file, so this field must be dropped before `folder`.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub(super) fn new_in(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let folder = TempDir::with_prefix_in(UNFINISHED, parent)?;
        let _lock = File::create(folder.path().join(FOLDER_LOCK))?;
        _ = _lock.try_lock();
        Ok(Self { _lock, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Deletes the unfinished files and folders in `folder` that no running process is writing.
pub fn remove_unfinished(folder: &Path) {
    sweep(folder, 0);
}

/// Like [`remove_unfinished`], but also searches subfolders and deletes the temporary files of Lian
/// 0.1. Meant for Lian's own data folder.
pub fn remove_all_unfinished(folder: &Path) {
    sweep(folder, MAX_DEPTH);
}

fn sweep(folder: &Path, depth: usize) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, is_folder) = (
            entry.path(),
            entry.file_type().is_ok_and(|kind| kind.is_dir()),
        );
        let name = file_name(&path);
        let is_in_use = |lock: &Path| File::open(lock).is_ok_and(|file| file.try_lock().is_err());
        match (name.starts_with(UNFINISHED), is_folder) {
            (true, true) if !is_in_use(&path.join(FOLDER_LOCK)) => _ = fs::remove_dir_all(path),
            (true, false) if !is_in_use(&path) => _ = fs::remove_file(path),
            (false, true) if depth > 0 && is_from_first_release(&name) => {
                _ = fs::remove_dir_all(path)
            }
            (false, false) if depth > 0 && is_from_first_release(&name) => {
                _ = fs::remove_file(path)
            }
            (false, true) if depth > 0 && !name.starts_with('.') => sweep(&path, depth - 1),
            _ => {}
        }
    }
}

/// Lian 0.1 left files such as `.new-Xy12ab` and `.scores.ron.Xy12ab`. Requiring a capital letter
/// distinguishes the second kind from a user's `.level.ron.backup`.
fn is_from_first_release(name: &str) -> bool {
    let Some((start, random)) = name.rsplit_once(['-', '.']) else {
        return false;
    };
    let is_random = random.len() == 6 && random.chars().all(|c| c.is_ascii_alphanumeric());
    let is_file = start.starts_with('.') && has_extension(start.as_ref(), &["ron", "sgf", "zip"]);
    is_random && (start == ".new" || is_file && random.contains(|c: char| c.is_ascii_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.sgf");
        write_bytes(&path, "old").unwrap();
        let outcome = write_whole(&path, |file| {
            file.write_all(b"new")?;
            Err(io::Error::from(io::ErrorKind::StorageFull))
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = TempDir::new().unwrap();
        let [link, real] = ["link", "real"].map(|name| folder.path().join(name));
        let mode = || real.metadata().unwrap().permissions().mode() & 0o777;
        symlink("real", &link).unwrap();
        write_bytes(&link, "first").unwrap();
        assert_eq!(mode() & 0o111, 0);
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        write_bytes(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (&*fs::read_to_string(&real).unwrap(), mode()),
            ("second", 0o640)
        );
    }

    #[test]
    fn unfinished_files_are_deleted_unless_a_process_is_still_writing_them() {
        let root = TempDir::new().unwrap();
        let mods = root.path().join("mods");
        let busy = Scratch::new_in(&mods).unwrap();
        let left = [
            ".lian-new-a/levels/1.ron",
            "own/levels/.lian-new-b",
            ".new-Xy12ab/mod.ron",
            ".a.ron.Xy12ab",
            ".a.ron.backup",
        ]
        .map(|name| mods.join(name));
        left.iter()
            .for_each(|path| write_bytes(path, "half").unwrap());
        let written = mods.join("level.ron");
        let sweep_meanwhile = |_: &mut BufWriter<&File>| {
            remove_all_unfinished(root.path());
            io::Result::Ok(())
        };
        write_whole(&written, sweep_meanwhile).unwrap();
        assert_eq!(
            left.map(|path| path.exists()),
            [false, false, false, false, true]
        );
        assert!(busy.path().exists() && written.exists());
    }
}
