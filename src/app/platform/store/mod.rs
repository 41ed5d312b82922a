//! The player's files: versioned RON, loaded at the start and written whenever it changes.

mod ranges;
mod sharing;
mod writer;

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::prelude::*;
use lian_content::{Problem, writing::write_bytes};
use lian_runtime::Waker;
use lian_text::{Phrase, RonError};
use lian_ui::schedule::Upkeep;
pub(crate) use ranges::Corrections;
use serde::{Serialize, de::DeserializeOwned};
pub(crate) use sharing::Merge;
use sharing::Slot;
pub(crate) use sharing::exclusively;
pub(crate) use writer::{SLOW, Writer};

use crate::board::whole_seconds;

pub(crate) fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    let mut store = app.world_mut().resource_mut::<Store>();
    store.slot = Slot::claim(&store.folder);
    let writer = Writer::start(store.folder.clone(), waker);
    app.insert_resource(FinishWriting(writer.clone()))
        .insert_resource(writer)
        .add_message::<StoreReport>();
}

/// Waits for the last writes when the world is dropped. Every way of quitting drops the world, even
/// Quit on macOS, which gives the game no last frame.
#[derive(Resource)]
struct FinishWriting(Writer);

impl Drop for FinishWriting {
    fn drop(&mut self) {
        self.0.flush();
        if let Some(problem) = self.0.failure() {
            error!("not saved: {problem}");
        }
    }
}

/// Something has gone wrong with a file.
#[derive(Message)]
pub(crate) struct StoreReport {
    pub(crate) fault: StoreFault,
    pub(crate) problem: Problem,
}

#[derive(Clone, Copy)]
pub(crate) enum StoreFault {
    /// A number was out of range.
    Corrected,
    Unreadable,
    /// A later release of the game wrote the file.
    Newer,
    /// The file could not be parsed, and has been renamed so that a new file can be written.
    Damaged,
}

/// A resource that is kept in a file.
///
/// Unknown fields are an error, so that no data is silently dropped. A release that adds a field
/// raises the version.
pub(crate) trait Document:
    Resource + Clone + Default + Serialize + DeserializeOwned
{
    const FILE: &str;
    /// The newest version of the format.
    const VERSION: u32;
    /// How to merge a document that all running copies of the game share. With `None`, each copy
    /// has its own file.
    const MERGE: Option<Merge<Self>> = None;

    /// Moves each number that is outside the range that the game allows into that range.
    fn correct(&mut self, _: &mut Corrections) {}
}

/// Parses and corrects a document. All reading of documents goes through this function.
fn parse<D: Document>(bytes: &[u8]) -> Result<(D, Corrections), RonError> {
    let (mut document, mut corrections) = (
        lian_text::from_stored_ron::<D>(bytes, D::VERSION)?,
        Corrections::default(),
    );
    document.correct(&mut corrections);
    Ok((document, corrections))
}

/// The systems that hand changed documents to the [`Writer`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Saving;

/// The folder that holds every user file.
#[derive(Resource)]
pub(crate) struct Store {
    folder: PathBuf,
    /// Files whose content could not be read, and so must not be overwritten.
    read_only_files: HashSet<&'static str>,
    slot: Slot,
}

#[derive(Debug, thiserror::Error)]
#[error("this account has no home folder to keep data in; name a folder with --data-dir")]
pub(crate) struct NoHome;

impl Store {
    pub(crate) fn new(folder: Option<PathBuf>) -> Result<Self, NoHome> {
        let system_folder = || {
            directories::ProjectDirs::from("", "", "Lian")
                .map(|folders| folders.data_dir().to_owned())
        };
        Ok(Self {
            folder: folder.or_else(system_folder).ok_or(NoHome)?,
            read_only_files: HashSet::new(),
            slot: Slot::default(),
        })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder for this running copy's unfinished games and other unshared files. No other
    /// running copy writes these files.
    pub(crate) fn own_folder(&self) -> PathBuf {
        self.slot.folder(&self.folder)
    }

    fn path<D: Document>(&self) -> PathBuf {
        if D::MERGE.is_some() {
            self.folder.join(D::FILE)
        } else {
            self.own_folder().join(D::FILE)
        }
    }

    /// Reads the document without changing any file. Returns the default if reading fails.
    pub(crate) fn peek<D: Document>(&self) -> D {
        fs::read(self.path::<D>())
            .ok()
            .and_then(|bytes| parse(&bytes).ok())
            .map(|(document, _)| document)
            .unwrap_or_default()
    }

    /// Returns the document, or else the default, with any problem to report to the player.
    fn load<D: Document>(&mut self) -> (D, Option<(StoreFault, Problem)>) {
        let path = self.path::<D>();
        let (fault, problem) = match fs::read(&path).map(|bytes| parse(&bytes)) {
            Ok(Ok((document, Corrections(made)))) => {
                return (
                    document,
                    (!made.is_empty()).then(|| {
                        (
                            StoreFault::Corrected,
                            Problem::new(&path, Phrase::join(made, "; ")),
                        )
                    }),
                );
            }
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return (D::default(), None);
            }
            Err(error) => (StoreFault::Unreadable, Problem::new(&path, error)),
            Ok(Err(newer @ RonError::Newer(_))) => (StoreFault::Newer, Problem::new(&path, newer)),
            Ok(Err(damage)) => match set_aside(&path) {
                Ok(new_path) => {
                    return (
                        D::default(),
                        Some((StoreFault::Damaged, Problem::new(new_path, damage))),
                    );
                }
                Err(_) => (StoreFault::Unreadable, Problem::new(&path, damage)),
            },
        };
        self.read_only_files.insert(D::FILE);
        (D::default(), Some((fault, problem)))
    }
}

/// Renames a file to the first free `<name>.damaged-<n>`.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..u32::MAX).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let free = names
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

/// A plugin that loads `D` now, and saves it after every frame that changes it.
pub(crate) fn load_and_save<D: Document>(app: &mut App) {
    let (document, report) = app.world_mut().resource_mut::<Store>().load::<D>();
    let written = Arc::new(Mutex::new(
        lian_text::to_ron(&document, LINE_DEPTH).unwrap_or_default(),
    ));
    app.world_mut()
        .write_message_batch(report.map(|(fault, problem)| StoreReport { fault, problem }));
    let save = move |document: Res<D>, store: Res<Store>, writer: Res<Writer>| {
        if !store.read_only_files.contains(D::FILE) {
            let (document, written) = (D::clone(&document), written.clone());
            writer.write(store.path::<D>(), move |path| {
                write_document(path, &document, &written)
            });
        }
    };
    app.insert_resource(document)
        .add_systems(Upkeep, save.run_if(resource_changed::<D>).in_set(Saving));
}

/// `written` is the text of the document as it was last written or loaded here.
fn write_document<D: Document>(
    path: &Path,
    document: &D,
    written: &Mutex<String>,
) -> io::Result<()> {
    let (text, mut written) = (
        lian_text::to_ron(document, LINE_DEPTH)?,
        written.lock().unwrap_or_else(PoisonError::into_inner),
    );
    match D::MERGE {
        _ if text == *written => {}
        Some(merge) => sharing::write_merged(path, &written, (document, &text), merge)?,
        None => write_bytes(path, &text)?,
    }
    *written = text;
    Ok(())
}

/// A number that changes every few seconds of a running clock. A game in which only the clock has
/// changed is saved when this number changes.
pub(crate) fn clock_save_interval(time_left: Option<Duration>) -> Option<u64> {
    const SECONDS: u64 = 5;
    time_left.map(|left| whole_seconds(left) / SECONDS)
}

/// The nesting depth down to which each item in a file gets its own line. This is deep enough to
/// show a grid row by row.
const LINE_DEPTH: usize = 4;
