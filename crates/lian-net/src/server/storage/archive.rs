//! The SGF files of finished games.
//!
//! Rooms do not wait for these files to be synced. The database holds each game until another
//! thread has synced its file.

use std::{
    fs::{self, File},
    io, iter,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
};

use super::{remove_drafts, sync_folder, writer::Job};
use crate::{helper, server::saved::FinishedGame};

/// The extension that a file has until it is completely written.
pub(super) const DRAFT: &str = "draft";

pub(super) struct Archive {
    folder: PathBuf,
    /// The channel to the thread that syncs files, and that thread's handle.
    syncer: Option<(Sender<String>, JoinHandle<()>)>,
}

impl Archive {
    pub(super) fn open(root: &Path, writer: Sender<Job>) -> io::Result<Self> {
        let folder = root.join("games");
        create_folder(&folder)
            .map_err(|error| io::Error::new(error.kind(), format!("games: {error}")))?;
        remove_drafts(&folder)?;
        let ((written, queue), synced_folder) = (mpsc::channel(), folder.clone());
        let thread = helper::spawn("lian-archive", move || {
            sync_games(&synced_folder, &queue, &writer);
        })?;
        Ok(Self {
            folder,
            syncer: Some((written, thread)),
        })
    }

    pub(super) fn holds(&self, game: &FinishedGame) -> bool {
        self.folder.join(&game.file_name).exists()
    }

    pub(super) fn write(&self, game: &FinishedGame) -> Result<(), String> {
        let path = self.folder.join(&game.file_name);
        let draft = path.with_extension(DRAFT);
        create_folder(&self.folder)
            .and_then(|()| fs::write(&draft, &game.sgf))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(|cause| {
                _ = fs::remove_file(&draft);
                format!("{}: {cause}", path.display())
            })?;
        if let Some((written, _)) = &self.syncer {
            _ = written.send(game.file_name.clone());
        }
        Ok(())
    }

    /// Waits until every file written so far is synced.
    pub(super) fn finish(&mut self) {
        if let Some((written, thread)) = self.syncer.take() {
            drop(written);
            _ = thread.join();
        }
    }
}

/// Creates the archive's folder if it is missing, as it is after the server's owner has moved it
/// away.
fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path).or_else(|error| if path.is_dir() { Ok(()) } else { Err(error) })
}

/// Syncs the files that `queue` names, and reports each to the writer. A game whose sync fails
/// stays in the database, and is written again at the next start.
fn sync_games(folder: &Path, queue: &Receiver<String>, writer: &Sender<Job>) {
    let sync = |name: &str| {
        File::options()
            .write(true)
            .open(folder.join(name))?
            .sync_all()
    };
    while let Ok(first) = queue.recv() {
        let mut names: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
        names.retain(|name| sync(name).is_ok());
        if sync_folder(folder).is_ok() {
            names
                .into_iter()
                .for_each(|name| _ = writer.send(Job::Archived(name)));
        }
    }
}
