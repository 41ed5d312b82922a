//! The player's files: versioned RON, loaded at the start and written whenever it changes.

mod personal;
mod ranges;
mod sharing;
mod writer;

use std::{
    collections::HashSet,
    fs, io,
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{ecs::component::ComponentId, prelude::*};
use lian_content::{Problem, writing::write_bytes};
use lian_runtime::Waker;
use lian_text::{Phrase, RonError};
use lian_ui::schedule::Upkeep;
pub(crate) use personal::{PlayerId, change_player, on_player_change};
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
        .init_resource::<personal::Reloads>()
        .init_resource::<Savers>()
        .add_message::<StoreReport>()
        .add_systems(Upkeep, save_documents.in_set(Saving));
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

    /// Whether each player has a file of their own.
    const IS_PERSONAL: bool = false;
    /// Whether the computer's other accounts must not read the file.
    const IS_SECRET: bool = false;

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
    read_only_files: HashSet<PathBuf>,
    slot: Slot,
    /// Whose personal files are open.
    pub(crate) player: PlayerId,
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
            player: PlayerId::default(),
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

    /// The folder of the current player's personal files.
    pub(crate) fn player_folder(&self) -> PathBuf {
        self.player.folder(&self.folder)
    }

    fn path<D: Document>(&self) -> PathBuf {
        let folder = match D::IS_PERSONAL {
            true => self.player_folder(),
            false => self.folder.clone(),
        };
        match D::MERGE {
            Some(_) => folder.join(D::FILE),
            None => self.slot.folder(&folder).join(D::FILE),
        }
    }

    /// The content of the document's file.
    pub(super) fn read<D: Document>(&self) -> io::Result<Vec<u8>> {
        fs::read(self.path::<D>())
    }

    /// Reads the document without changing any file. Returns the default if reading fails.
    pub(crate) fn peek<D: Document>(&self) -> D {
        let parsed = self.read::<D>().ok().and_then(|bytes| parse(&bytes).ok());
        parsed.map(|(document, _)| document).unwrap_or_default()
    }

    /// Returns the document, or else the default, with any problem to report to the player.
    fn load<D: Document>(&mut self) -> (D, Option<StoreReport>) {
        use io::ErrorKind::{NotADirectory, NotFound};
        let report = match self.read::<D>().map(|bytes| parse(&bytes)) {
            Ok(Ok((document, corrections))) => return (document, self.report::<D>(corrections)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => None,
            Err(error) => Some(self.protect::<D>(StoreFault::Unreadable, error)),
            Ok(Err(newer @ RonError::Newer(_))) => {
                Some(self.protect::<D>(StoreFault::Newer, newer))
            }
            Ok(Err(damage)) => Some(self.set_aside::<D>(damage)),
        };
        (D::default(), report)
    }

    /// The report of the corrections that were made to a document, if there were any.
    pub(super) fn report<D: Document>(
        &self,
        Corrections(made): Corrections,
    ) -> Option<StoreReport> {
        (!made.is_empty()).then(|| StoreReport {
            fault: StoreFault::Corrected,
            problem: Problem::new(self.path::<D>(), Phrase::join(made, "; ")),
        })
    }

    /// Renames a damaged file, so that a new file can be written.
    pub(super) fn set_aside<D: Document>(&mut self, damage: RonError) -> StoreReport {
        match rename_damaged(&self.path::<D>()) {
            Ok(new_path) => StoreReport {
                fault: StoreFault::Damaged,
                problem: Problem::new(new_path, damage),
            },
            Err(_) => self.protect::<D>(StoreFault::Unreadable, damage),
        }
    }

    /// Stops a file that could not be read from being overwritten.
    fn protect<D: Document>(&mut self, fault: StoreFault, cause: impl Into<Phrase>) -> StoreReport {
        self.read_only_files.insert(self.path::<D>());
        let problem = Problem::new(self.path::<D>(), cause);
        StoreReport { fault, problem }
    }
}

/// Renames a file to the first free `<name>.damaged-<n>`.
fn rename_damaged(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..u32::MAX).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let free = names
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

/// A plugin that loads `D` now, and saves it after every frame that changes it.
pub(crate) fn load_and_save<D: Document>(app: &mut App) {
    let document = load::<D>(app.world_mut());
    save_changes(app, &document);
    app.insert_resource(document);
    if D::IS_PERSONAL {
        on_player_change(app, |world| {
            let document = load::<D>(world);
            world.insert_resource(Written::of(&document));
            world.insert_resource(document);
        });
    }
}

/// Loads a document, and reports any problem with its file.
pub(super) fn load<D: Document>(world: &mut World) -> D {
    let (document, report) = world.resource_mut::<Store>().load();
    world.write_message_batch(report);
    document
}

/// The text of the document `D` as it was last written or loaded here.
#[derive(Resource)]
struct Written<D: Document>(Arc<Mutex<String>>, PhantomData<D>);

impl<D: Document> Written<D> {
    fn of(on_disk: &D) -> Self {
        let text = to_text(on_disk).unwrap_or_default();
        Self(Arc::new(Mutex::new(text)), PhantomData)
    }
}

/// Saves the resource `D` whenever it comes to differ from what is on the disk.
pub(super) fn save_changes<D: Document>(app: &mut App, on_disk: &D) {
    app.insert_resource(Written::of(on_disk));
    let id = app.world_mut().register_component::<D>();
    app.world_mut()
        .resource_mut::<Savers>()
        .0
        .push((id, save::<D>));
}

/// A function for each document. One system calls them all, which takes far less of every frame than a
/// system for each would.
#[derive(Resource, Default)]
struct Savers(Vec<(ComponentId, fn(&World))>);

fn save_documents(world: &mut World) {
    for &(document, save) in &world.resource::<Savers>().0 {
        if world.is_resource_changed_by_id(document) {
            save(world);
        }
    }
}

fn save<D: Document>(world: &World) {
    let store = world.resource::<Store>();
    let path = store.path::<D>();
    if !store.read_only_files.contains(&path) {
        let (document, written) = (
            world.resource::<D>().clone(),
            world.resource::<Written<D>>().0.clone(),
        );
        world
            .resource::<Writer>()
            .write(path, move |path| write_document(path, &document, &written));
    }
}

fn write_document<D: Document>(
    path: &Path,
    document: &D,
    written: &Mutex<String>,
) -> io::Result<()> {
    let (text, mut written) = (
        to_text(document)?,
        written.lock().unwrap_or_else(PoisonError::into_inner),
    );
    match D::MERGE {
        _ if text == *written => {}
        Some(merge) => sharing::write_merged(path, &written, (document, &text), merge)?,
        None => write_bytes(path, &text)?,
    }
    // A drive with no permissions, such as a memory stick, refuses this.
    #[cfg(unix)]
    if D::IS_SECRET {
        _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600));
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

/// The text of a stored file.
pub(super) fn to_text(document: &impl Serialize) -> io::Result<String> {
    /// The nesting depth down to which each item gets its own line. This is deep enough to show a
    /// grid row by row.
    const LINE_DEPTH: usize = 4;
    lian_text::to_ron(document, LINE_DEPTH)
}
