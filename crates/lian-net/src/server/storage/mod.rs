//! The data folder: a SQLite database of the club and the open rooms, and an SGF file for each finished game.

mod archive;
mod backup;
mod database;
mod entries;
mod import;
mod writer;

use std::{
    error::Error,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::mpsc,
    thread::JoinHandle,
};

use rusqlite::Connection;
use tokio::sync::oneshot;

pub use self::backup::back_up;
use self::{
    archive::Archive,
    database::Database,
    writer::{Job, Writer},
};
use super::{
    OrganiserKey,
    club::{
        games::GameResult,
        members::{self, Roll},
        tournaments::{self, Fixture},
    },
    denial::Denial,
    saved::{FinishedGame, Saved},
};
use crate::{Entry, helper};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// What one room has to save. A change is committed completely or not at all.
#[derive(Default)]
pub(super) struct Change {
    pub(super) room: Option<RoomChange>,
    pub(super) games: Vec<FinishedGame>,
    pub(super) results: Vec<GameResult>,
}

pub(super) enum RoomChange {
    /// Stores the whole room, replacing its stored state and entries.
    Replace {
        code: String,
        state: String,
    },
    /// Adds the entries since the last save.
    Append {
        code: String,
        entries: Vec<String>,
    },
    Remove {
        code: String,
    },
}

impl RoomChange {
    pub(super) fn replace(saved: &Saved) -> Self {
        Self::Replace {
            code: saved.room.code.clone(),
            state: json(saved),
        }
    }

    pub(super) fn append(saved: &Saved, entries: &[&Entry]) -> Self {
        Self::Append {
            code: saved.room.code.clone(),
            entries: entries.iter().map(json).collect(),
        }
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// What an earlier run left in the folder.
pub(super) struct Leftovers {
    pub(super) roll: Roll,
    pub(super) fixtures: Vec<Fixture>,
    pub(super) rooms: Vec<Saved>,
    /// Games that may not have reached the archive.
    pub(super) games: Vec<FinishedGame>,
}

impl Leftovers {
    fn read(database: &Database, organiser: Option<members::Secret>) -> Fallible<Self> {
        let (db, mut fixtures) = (&database.connection, Vec::new());
        for tournament in tournaments::unfinished(db)? {
            fixtures.extend(tournament.fixtures(db)?);
        }
        Ok(Self {
            roll: members::open(db, organiser)?,
            fixtures,
            rooms: database.rooms()?,
            games: database.unarchived_games()?,
        })
    }
}

/// A data folder in use. Dropping it finishes the queued writes, and unlocks the folder.
pub(super) struct Folder {
    storage: Storage,
    writer: Option<JoinHandle<()>>,
    _lock: Option<File>,
}

/// The channel to a data folder's writer thread.
#[derive(Clone)]
pub(super) struct Storage {
    jobs: mpsc::Sender<Job>,
    /// Whether there is a folder. Without one, the club is kept in memory, and rooms are not saved.
    pub(super) is_lasting: bool,
}

impl Folder {
    pub(super) fn open(
        root: Option<&Path>,
        organiser: Option<&OrganiserKey>,
    ) -> io::Result<(Self, Leftovers)> {
        let (jobs, queue) = mpsc::channel();
        let (database, archive, lock) = match root {
            Some(root) => {
                let (database, archive, lock) = Self::claim(root, &jobs)?;
                (database, Some((root.to_owned(), archive)), Some(lock))
            }
            None => (Database::in_memory().map_err(io::Error::other)?, None, None),
        };
        let organiser = organiser.map(OrganiserKey::secret).transpose()?;
        let leftovers = Leftovers::read(&database, organiser).map_err(|cause| {
            io::Error::other(format!("cannot read {}: {cause}", database::FILE))
        })?;
        let writer = Writer::new(database, archive);
        let folder = Self {
            storage: Storage {
                jobs,
                is_lasting: root.is_some(),
            },
            writer: Some(helper::spawn("lian-writer", move || writer.run(&queue))?),
            _lock: lock,
        };
        Ok((folder, leftovers))
    }

    fn claim(root: &Path, jobs: &mpsc::Sender<Job>) -> io::Result<(Database, Archive, File)> {
        Self::try_claim(root, jobs).map_err(|cause| {
            let kind = cause
                .downcast_ref()
                .map_or(io::ErrorKind::Other, io::Error::kind);
            let message = format!("cannot keep data in {}: {cause}", root.display());
            io::Error::new(kind, message)
        })
    }

    fn try_claim(root: &Path, jobs: &mpsc::Sender<Job>) -> Fallible<(Database, Archive, File)> {
        fs::create_dir_all(root)?;
        let lock = File::create(root.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                io::Error::new(io::ErrorKind::ResourceBusy, "another server is using it")
            }
            TryLockError::Error(error) => error,
        })?;
        let mut database = Database::open(root)?;
        let archive = Archive::open(root, jobs.clone())?;
        import::journals(root, &mut database, &archive)?;
        // Sync the folder and its parents, so that a new folder or database survives a power cut
        // too. Errors are ignored, because not every folder can be synced.
        for folder in root.canonicalize()?.ancestors().take(3) {
            _ = sync_folder(folder);
        }
        Ok((database, archive, lock))
    }

    pub(super) fn storage(&self) -> Storage {
        self.storage.clone()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = self.storage.jobs.send(Job::Stop);
        self.writer.take().map(JoinHandle::join);
    }
}

impl Storage {
    /// Returns once the change is on the disk. After an error, the change may or may not be on the
    /// disk.
    pub(super) async fn save(&self, change: Change) -> Result<(), String> {
        let (answer, outcome) = oneshot::channel();
        _ = self.jobs.send(Job::Save(change, answer));
        outcome
            .await
            .unwrap_or_else(|_| Err("the writer has stopped".into()))
    }

    /// Does work for the club in one transaction, and returns once that is on the disk.
    pub(super) async fn club<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Denial> + Send + 'static,
    ) -> Result<T, Denial> {
        let (answer, outcome) = oneshot::channel();
        _ = self.jobs.send(Job::Club(Box::new(|database| {
            _ = answer.send(
                database
                    .map_err(Denial::not_saved)
                    .and_then(|it| it.transact(work)),
            );
        })));
        outcome.await.map_err(Denial::not_saved)?
    }
}

/// Options for writing a file that only its owner can read.
pub(super) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).clone()
}

/// The files in a folder that have this extension. A missing folder has no files.
fn files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

/// Removes the files that a killed server was still writing.
fn remove_drafts(folder: &Path) -> io::Result<()> {
    for draft in files(folder, archive::DRAFT)? {
        _ = fs::remove_file(draft);
    }
    Ok(())
}

/// Syncs a folder's list of files to the disk. Does nothing on Windows, which has no such call.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
