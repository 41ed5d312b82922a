//! The files of the game history. No edit is lost to a full disk, and no edit overwrites what
//! another running copy of the game has written.

use std::{
    collections::HashMap,
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use bevy::prelude::*;
use jiff::Zoned;
use lian_content::{children, extension, writing::write_whole};
use lian_gomoku::record::{self, Record};
use lian_runtime::Waker;
use lian_ui::schedule::HandOver;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{Store, Writer, exclusively, on_player_change},
    shell::dialog::Dialogs,
};

pub(super) fn plugin(app: &mut App) {
    on_player_change(app, open_history);
    open_history(app.world_mut());
    app.add_systems(PreUpdate, report_saved_copies.in_set(HandOver));
}

fn open_history(world: &mut World) {
    let files = HistoryFiles {
        writer: world.resource::<Writer>().clone(),
        open_files: Arc::new(OpenFiles {
            player_folder: world.resource::<Store>().player_folder(),
            waker: world.resource::<Waker>().clone(),
            entries: default(),
        }),
    };
    world.insert_resource(files);
}

/// A file's size and modification time, for telling later whether the file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stamp {
    length: u64,
    modified: SystemTime,
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let (length, modified) = (metadata.len(), metadata.modified().ok()?);
        Some(Self {
            length,
            modified: modified.max(SystemTime::UNIX_EPOCH),
        })
    }
}

/// Reads and writes the files in the history folder. A clone can be sent to another thread.
#[derive(Resource, Clone)]
pub(crate) struct HistoryFiles {
    writer: Writer,
    open_files: Arc<OpenFiles>,
}

/// What this copy of the game knows about the files that it has opened or written. Shared with the
/// writer's thread.
struct OpenFiles {
    player_folder: PathBuf,
    waker: Waker,
    entries: Mutex<HashMap<PathBuf, Entry>>,
}

#[derive(Clone, Default)]
struct Entry {
    /// The file's stamp when this copy of the game last read or wrote the file.
    stamp: Option<Stamp>,
    /// The record, until it has been written to the disk.
    unwritten: Option<Arc<Record>>,
    /// The path that the record is written to instead, because another program has changed the
    /// file.
    copy: Option<PathBuf>,
    /// Whether the player still has to be told about `copy`.
    is_copy_unreported: bool,
}

impl OpenFiles {
    fn entries(&self) -> MutexGuard<'_, HashMap<PathBuf, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder(&self) -> PathBuf {
        self.player_folder.join("history")
    }

    fn new_path(&self) -> PathBuf {
        self.folder()
            .join(format!("{}-{:08x}.sgf", timestamp(), rand::random::<u32>()))
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let known = self.entries().get(path).cloned().unwrap_or_default();
        let Some(record) = known.unwritten else {
            return Ok(());
        };
        let _lock = exclusively(&self.player_folder);
        let target = known.copy.as_deref().unwrap_or(path);
        let was_changed_elsewhere =
            Stamp::of(target).is_some_and(|stamp| Some(stamp) != known.stamp);
        let copy = if was_changed_elsewhere {
            Some(self.new_path())
        } else {
            known.copy
        };
        let target = copy.as_deref().unwrap_or(path);
        write_whole(target, |file| write!(file, "{}", record.sgf()))?;

        let mut entries = self.entries();
        let entry = entries.entry(path.to_owned()).or_default();
        entry
            .unwritten
            .take_if(|latest| Arc::ptr_eq(latest, &record));
        (entry.stamp, entry.copy) = (Stamp::of(target), copy);
        if was_changed_elsewhere {
            entry.is_copy_unreported = true;
            self.waker.wake();
        }
        Ok(())
    }
}

impl HistoryFiles {
    pub(crate) fn folder(&self) -> PathBuf {
        self.open_files.folder()
    }

    /// A path for a record that is not in the history yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.open_files.new_path()
    }

    /// Whether `path` is in the history folder.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        path.parent() == Some(&self.folder())
    }

    pub(crate) fn write(&self, path: PathBuf, record: Arc<Record>) {
        self.open_files
            .entries()
            .entry(path.clone())
            .or_default()
            .unwritten = Some(record);
        let open_files = self.open_files.clone();
        self.writer.write(path, move |path| open_files.write(path));
    }

    /// Waits until every queued write has succeeded or failed.
    pub(crate) fn flush(&self) {
        self.writer.flush();
    }

    /// The latest record for `path`, if that record has not been written to the file yet.
    pub(crate) fn unwritten(&self, path: &Path) -> Option<Arc<Record>> {
        self.open_files.entries().get(path)?.unwritten.clone()
    }

    /// Notes that the file has been opened for editing, and had this `stamp` at the time.
    pub(crate) fn note_opening(&self, path: &Path, stamp: Option<Stamp>) {
        let mut entries = self.open_files.entries();
        let entry = entries.entry(path.to_owned()).or_default();
        if entry.unwritten.is_none() {
            (entry.stamp, entry.copy) = (stamp, None);
        }
    }

    pub(crate) fn delete(&self, path: &Path) -> io::Result<()> {
        let entry = self.open_files.entries().remove(path);
        self.flush();
        let was_never_written =
            entry.is_some_and(|entry| entry.unwritten.is_some()) && !path.exists();
        if was_never_written {
            Ok(())
        } else {
            fs::remove_file(path)
        }
    }

    /// The paths of the history's records, newest first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.flush();
        let mut paths = children(&self.folder());
        paths.retain(|path| extension(path) == "sgf");
        let entries = self.open_files.entries();
        let unwritten = entries
            .iter()
            .filter(|(_, entry)| entry.unwritten.is_some());
        paths.extend(unwritten.map(|(path, _)| path.clone()));
        paths.sort_by(|a, b| b.cmp(a));
        paths.dedup();
        paths
    }

    /// Enough of a record to describe it in a list: the file's first game. For a long file, reads
    /// only the start and returns only the main line.
    pub(crate) fn outline(&self, path: &Path, language: &str) -> Option<Arc<Record>> {
        const MOST_BYTES: usize = 1 << 20;
        if let Some(record) = self.unwritten(path) {
            return Some(record);
        }
        let (file, mut bytes) = (fs::File::open(path).ok()?, Vec::new());
        file.take(MOST_BYTES as u64).read_to_end(&mut bytes).ok()?;
        if bytes.len() == MOST_BYTES {
            bytes = main_line(&bytes)?;
        }
        let options = record::Options::default().with_language(language);
        let games = record::open(&bytes, &options).ok()?.games;
        games.into_iter().next().map(Arc::new)
    }
}

fn report_saved_copies(files: Res<HistoryFiles>, mut dialogs: ResMut<Dialogs>) {
    for entry in files.open_files.entries().values_mut() {
        if std::mem::take(&mut entry.is_copy_unreported) {
            dialogs.notify("notice-saved-as-copy", "");
        }
    }
}

/// Cuts `sgf` off where the first variation ends, and closes the open parentheses.
fn main_line(sgf: &[u8]) -> Option<Vec<u8>> {
    let (mut open, mut is_in_value, mut bytes) = (0, false, sgf.iter().enumerate());
    loop {
        match (bytes.next()?, is_in_value) {
            ((_, b'\\'), true) => _ = bytes.next(),
            ((_, b'['), false) | ((_, b']'), true) => is_in_value = !is_in_value,
            ((_, b'('), false) => open += 1,
            ((end, b')'), false) => return Some([&sgf[..end], &b")".repeat(open)].concat()),
            _ => {}
        }
    }
}

/// The current time, in a form that sorts and suits a file name.
pub(crate) fn timestamp() -> String {
    Zoned::now().strftime("%Y-%m-%d-%H%M%S").to_string()
}
