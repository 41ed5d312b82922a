//! The data folder: a journal for each open room, and an SGF file for each finished game.
//!
//! A journal's first line is the whole room, and each later line is an entry. Lines are handed to the system before
//! anyone hears of them, so killing the server loses nothing that was acknowledged.

use std::{
    collections::BTreeMap,
    error::Error,
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use tokio::{sync::Semaphore, task::spawn_blocking};
use tracing::error;

use super::descriptors::WRITERS;
use crate::{Entry, MemberId, Room};

const VERSION: u32 = 1;
const GAMES: &str = "games";
const ROOMS: &str = "rooms";

/// A room with its secrets.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    version: u32,
    pub(super) room: Room,
    pub(super) tokens: BTreeMap<MemberId, String>,
    pub(super) members_ever: u32,
    /// When it was opened, which begins the names of its archived games.
    opened: String,
}

impl Saved {
    pub(super) fn new(room: Room) -> Self {
        let opened = jiff::Timestamp::now()
            .strftime("%Y-%m-%d-%H%M%S")
            .to_string();
        Self {
            version: VERSION,
            room,
            tokens: BTreeMap::new(),
            members_ever: 0,
            opened,
        }
    }

    /// Whether a room that is being opened has been open before.
    pub(super) fn is_restored(&self) -> bool {
        self.members_ever > 0
    }
}

pub(super) struct Folder {
    root: PathBuf,
    /// Held for as long as the server runs.
    _lock: File,
    writers: Semaphore,
}

/// Something to do to a file, which can be done on another thread.
pub(super) enum Change {
    Replace(PathBuf, String),
    Append(PathBuf, String),
    Remove(PathBuf),
}

impl Folder {
    pub(super) fn open(root: PathBuf) -> io::Result<Self> {
        let open = || {
            fs::create_dir_all(&root)?;
            [GAMES, ROOMS]
                .into_iter()
                .try_for_each(|name| create_folder(&root.join(name)))?;
            let lock = File::create(root.join("lock"))?;
            lock.try_lock()
                .map_err(|_| io::Error::other("another server is using it"))?;
            Ok(lock)
        };
        let lock = open().map_err(|error: io::Error| {
            io::Error::other(format!("cannot keep data in {}: {error}", root.display()))
        })?;
        Ok(Self {
            root,
            _lock: lock,
            writers: Semaphore::new(WRITERS),
        })
    }

    /// The saved rooms. A journal that cannot be read is set aside, and one from a later release is left alone.
    pub(super) fn rooms(&self) -> Vec<Saved> {
        let paths = fs::read_dir(self.root.join(ROOMS))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let load = |path: PathBuf| match read(&path) {
            Ok(Some(saved)) => Some(saved),
            Ok(None) => {
                error!(
                    ?path,
                    "this room was saved by a newer server, and is left as it is"
                );
                None
            }
            Err(cause) => {
                error!(?path, "this room cannot be read, and is set aside: {cause}");
                _ = fs::rename(&path, path.with_extension("damaged"));
                None
            }
        };
        paths
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "jsonl")
            })
            .filter_map(load)
            .collect()
    }

    fn journal(&self, room: &Room) -> PathBuf {
        self.root
            .join(ROOMS)
            .join(&room.code)
            .with_extension("jsonl")
    }

    pub(super) fn rewrite(&self, saved: &Saved) -> Change {
        Change::Replace(self.journal(&saved.room), line(saved))
    }

    pub(super) fn append<'a>(
        &self,
        room: &Room,
        entries: impl Iterator<Item = &'a Entry>,
    ) -> Change {
        Change::Append(self.journal(room), entries.map(line).collect())
    }

    pub(super) fn remove(&self, room: &Room) -> Change {
        Change::Remove(self.journal(room))
    }

    /// Nothing that a client typed goes into the file's name.
    fn game(&self, folder: &str, saved: &Saved, number: u32) -> PathBuf {
        self.root
            .join(folder)
            .join(format!("{}-{}-{number}.sgf", saved.opened, saved.room.code))
    }

    pub(super) fn has_archived(&self, saved: &Saved, number: u32) -> bool {
        self.game(GAMES, saved, number).exists()
    }

    pub(super) fn archive(&self, saved: &Saved, number: u32, sgf: &str) -> Change {
        Change::Replace(self.game(GAMES, saved, number), sgf.into())
    }

    /// Keeps a game beside the journals for as long as it cannot be archived, since a rematch takes its place in them.
    pub(super) fn park(&self, saved: &Saved, number: u32, sgf: &str) -> Change {
        Change::Replace(self.game(ROOMS, saved, number), sgf.into())
    }

    pub(super) fn unpark(&self, saved: &Saved, number: u32) -> Change {
        Change::Remove(self.game(ROOMS, saved, number))
    }

    pub(super) fn parked(&self, saved: &Saved) -> Vec<(u32, String)> {
        let read = |number| {
            Some((
                number,
                fs::read_to_string(self.game(ROOMS, saved, number)).ok()?,
            ))
        };
        (1..=saved.room.games).filter_map(read).collect()
    }

    /// Makes a change on another thread.
    pub(super) async fn make(&self, change: Change) -> io::Result<()> {
        let _turn = self.writers.acquire().await;
        spawn_blocking(move || change.make()).await?
    }
}

/// Also brings back a folder that the server's owner has moved away.
fn create_folder(path: &Path) -> io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = fs::DirBuilder::new();
    // The journals hold the seats' tokens.
    #[cfg(unix)]
    if path.ends_with(ROOMS) {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    }
    builder
        .create(path)
        .or_else(|error| if path.is_dir() { Ok(()) } else { Err(error) })
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// `None` for a later version.
fn read(path: &Path) -> Result<Option<Saved>, Box<dyn Error>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let bytes = fs::read(path)?;
    // A last line with no end was cut off as it was written, and so was never acknowledged.
    let mut lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.ends_with(b"\n"));
    let first = lines.next().ok_or("it is empty")?;
    if serde_json::from_slice::<Header>(first)?.version > VERSION {
        return Ok(None);
    }
    let mut saved: Saved = serde_json::from_slice(first)?;
    if path
        .file_stem()
        .is_none_or(|stem| *stem != *saved.room.code)
    {
        return Err("its name is not its code".into());
    }
    for line in lines {
        saved.room.apply(&serde_json::from_slice(line)?)?;
    }
    Ok(Some(saved))
}

impl Change {
    fn make(&self) -> io::Result<()> {
        let (path, outcome) = match self {
            Self::Replace(path, text) => {
                let draft = path.with_extension("draft");
                let folder = path.parent().map_or(Ok(()), create_folder);
                (
                    path,
                    folder
                        .and_then(|()| fs::write(&draft, text))
                        .and_then(|()| fs::rename(&draft, path)),
                )
            }
            Self::Append(path, text) => (
                path,
                OpenOptions::new()
                    .append(true)
                    .open(path)
                    .and_then(|mut file| file.write_all(text.as_bytes())),
            ),
            Self::Remove(path) => (
                path,
                fs::remove_file(path)
                    .or_else(|error| if path.exists() { Err(error) } else { Ok(()) }),
            ),
        };
        outcome.map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))
    }
}
