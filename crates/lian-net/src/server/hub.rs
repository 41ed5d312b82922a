//! The directory of rooms.

use std::{
    cmp::Reverse,
    collections::HashMap,
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
};

use rand::seq::IndexedRandom;
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use tracing::info;

use super::{
    command::Command,
    journal::{Folder, Saved},
    level_check::LevelCheck,
    limits::{Allowance, Limits},
};
use crate::{ErrorCode, Listing, Room, Setup};

/// Leaves out the characters that are taken for one another.
const CODE_CHARACTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
const MOST_LISTED: usize = 100;
/// Wrong codes from one address: plenty for a club's typing, and years of guessing at one room.
const GUESSES_A_SECOND: f64 = 1.0;
const GUESSES_AT_ONCE: f64 = 60.0;

pub(super) struct Hub {
    pub(super) limits: Limits,
    pub(super) folder: Option<Folder>,
    pub(super) level_check: LevelCheck,
    pub(super) closed: watch::Sender<bool>,
    directory: Mutex<Directory>,
}

#[derive(Default)]
struct Directory {
    rooms: HashMap<String, Door>,
    guesses: HashMap<IpAddr, Allowance>,
}

struct Door {
    commands: mpsc::Sender<Command>,
    /// `None` for a private room.
    listing: Option<Listing>,
    opened: Instant,
}

/// A room that is in the directory, and has no task yet.
pub(super) struct NewRoom {
    pub(super) saved: Saved,
    pub(super) commands: mpsc::Sender<Command>,
    pub(super) inbox: mpsc::Receiver<Command>,
}

impl Hub {
    pub(super) fn new(limits: Limits, folder: Option<Folder>) -> Self {
        Self {
            limits,
            folder,
            level_check: LevelCheck::new(),
            closed: watch::Sender::new(false),
            directory: Mutex::default(),
        }
    }

    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Reopens the rooms in the data folder.
    pub(super) fn restore(&self) -> Vec<NewRoom> {
        let reopen = |saved: Saved| {
            info!(room = saved.room.code, "restored");
            self.open(&mut self.directory(), saved)
        };
        self.folder
            .iter()
            .flat_map(Folder::rooms)
            .map(reopen)
            .collect()
    }

    pub(super) fn create(
        &self,
        name: String,
        private: bool,
        setup: Setup,
    ) -> Result<NewRoom, ErrorCode> {
        let mut directory = self.directory();
        if directory.rooms.len() >= self.limits.rooms {
            return Err(ErrorCode::ServerFull);
        }
        let random_code = || {
            CODE_CHARACTERS
                .choose_iter(&mut rand::rng())
                .into_iter()
                .flatten()
                .take(CODE_LENGTH)
                .map(|&c| char::from(c))
                .collect()
        };
        let code: String = std::iter::repeat_with(random_code)
            .find(|code| !directory.rooms.contains_key(code))
            .unwrap_or_default();
        info!(room = code, ?name, private, "opened");
        Ok(self.open(
            &mut directory,
            Saved::new(Room::new(code, name, private, setup)),
        ))
    }

    fn open(&self, directory: &mut Directory, saved: Saved) -> NewRoom {
        let (commands, inbox) = mpsc::channel(16);
        // Spectators do not outlast a restart, so a room that had nobody else only stays to finish its files.
        let is_deserted = saved.is_restored() && saved.room.players().next().is_none();
        let listing = (!saved.room.private && !is_deserted).then(|| saved.room.listing());
        directory.rooms.insert(
            saved.room.code.clone(),
            Door {
                commands: commands.clone(),
                listing,
                opened: Instant::now(),
            },
        );
        NewRoom {
            saved,
            commands,
            inbox,
        }
    }

    /// The room with a code, for someone at `asker`. While they are guessing, a right code gets the same answer as a
    /// wrong one.
    pub(super) fn find(
        &self,
        code: &str,
        asker: IpAddr,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        let Directory { rooms, guesses } = &mut *self.directory();
        let is_guessing = guesses.get_mut(&asker).is_some_and(Allowance::is_spent);
        match rooms.get(&normal(code)) {
            Some(door) if door.listing.is_some() || !is_guessing => Ok(door.commands.clone()),
            _ if is_guessing => Err(ErrorCode::TooManyGuesses),
            _ => {
                guesses.retain(|_, allowance| !allowance.is_full());
                guesses
                    .entry(asker)
                    .or_insert_with(|| Allowance::new(GUESSES_A_SECOND, GUESSES_AT_ONCE))
                    .take();
                Err(ErrorCode::NoRoom)
            }
        }
    }

    /// The room with a code, for someone with a token. A wrong token tells nothing about the code.
    pub(super) fn find_seat(&self, code: &str) -> Result<mpsc::Sender<Command>, ErrorCode> {
        self.directory()
            .rooms
            .get(&normal(code))
            .map(|door| door.commands.clone())
            .ok_or(ErrorCode::NoSeat)
    }

    pub(super) fn list(&self) -> Vec<Listing> {
        let directory = self.directory();
        let mut listed: Vec<_> = directory
            .rooms
            .values()
            .filter_map(|door| Some((door.listing.as_ref()?, door.opened)))
            .collect();
        listed.sort_unstable_by_key(|&(listing, opened)| Reverse((listing.open, opened)));
        listed
            .into_iter()
            .take(MOST_LISTED)
            .map(|(listing, _)| listing.clone())
            .collect()
    }

    pub(super) fn relist(&self, room: &Room) {
        if let Some(listing) = self
            .directory()
            .rooms
            .get_mut(&room.code)
            .and_then(|door| door.listing.as_mut())
        {
            *listing = room.listing();
        }
    }

    pub(super) fn remove(&self, code: &str) {
        self.directory().rooms.remove(code);
    }

    pub(super) fn close(&self) {
        self.closed.send_replace(true);
    }
}

/// A code as it is stored, however it was typed.
fn normal(code: &str) -> String {
    code.to_ascii_uppercase().replace([' ', '-'], "")
}
