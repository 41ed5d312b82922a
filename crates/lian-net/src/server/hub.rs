//! The directory of rooms.

use std::{
    cmp::Reverse,
    collections::HashMap,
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
    level_check::LevelCheck,
    limits::{Allowance, Limits},
    peers::{Gate, Source},
    saved::Saved,
    storage::Storage,
};
use crate::{ErrorCode, Listing, Room, Setup};

/// Leaves out the characters that are taken for one another.
const CODE_CHARACTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
const MOST_LISTED: usize = 100;
/// Wrong codes from one address: three for each of a class of 40, and years of guessing at one room.
const GUESSES_A_SECOND: f64 = 1.0;
const GUESSES_AT_ONCE: f64 = 120.0;

pub(super) struct Hub {
    pub(super) limits: Limits,
    pub(super) gate: Gate,
    pub(super) storage: Option<Storage>,
    pub(super) level_check: LevelCheck,
    pub(super) closed: watch::Sender<bool>,
    directory: Mutex<Directory>,
}

#[derive(Default)]
struct Directory {
    rooms: HashMap<String, Door>,
    guesses: HashMap<Source, Allowance>,
    /// How many were left in `guesses` when it was last cleared of those who had stopped.
    guessers_kept: usize,
}

struct Door {
    commands: mpsc::Sender<Command>,
    /// `None` for a private room.
    listing: Option<Listing>,
    opened: Instant,
    /// Who opened it. That is not saved, so a restored room counts against nobody.
    opener: Option<Source>,
    players_connected: usize,
}

/// A room that is in the directory, and has no task yet.
pub(super) struct NewRoom {
    pub(super) saved: Saved,
    pub(super) commands: mpsc::Sender<Command>,
    pub(super) inbox: mpsc::Receiver<Command>,
}

impl Hub {
    pub(super) fn new(limits: Limits, gate: Gate, storage: Option<Storage>) -> Self {
        Self {
            limits,
            gate,
            storage,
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

    /// Reopens a room from the data folder.
    pub(super) fn restore(&self, saved: Saved) -> NewRoom {
        info!(room = saved.room.code, "restored");
        self.open(&mut self.directory(), saved, None)
    }

    pub(super) fn create(
        &self,
        name: String,
        private: bool,
        setup: Setup,
        opener: Source,
    ) -> Result<NewRoom, ErrorCode> {
        let mut directory = self.directory();
        if directory.rooms.len() >= self.limits.rooms {
            return Err(ErrorCode::ServerFull);
        }
        let rooms_with_fewer = |players| {
            let doors = directory.rooms.values();
            doors
                .filter(|door| door.opener == Some(opener) && door.players_connected < players)
                .count()
        };
        // The second limit keeps a small server from being filled by one client that hangs up.
        if rooms_with_fewer(2) >= self.limits.waiting_rooms
            || rooms_with_fewer(1) >= self.limits.rooms.div_ceil(2)
        {
            return Err(ErrorCode::TooManyRooms);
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
            Some(opener),
        ))
    }

    fn open(&self, directory: &mut Directory, saved: Saved, opener: Option<Source>) -> NewRoom {
        let (commands, inbox) = mpsc::channel(16);
        // Spectators do not outlast a restart, so a room that had nobody else is about to close.
        let is_deserted = saved.is_restored() && saved.room.players().next().is_none();
        let listing = (!saved.room.private && !is_deserted).then(|| saved.room.listing());
        directory.rooms.insert(
            saved.room.code.clone(),
            Door {
                commands: commands.clone(),
                listing,
                opened: Instant::now(),
                opener,
                // Its opener is on the way in.
                players_connected: 1,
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
        asker: Source,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        let Directory {
            rooms,
            guesses,
            guessers_kept,
        } = &mut *self.directory();
        let is_guessing = guesses.get_mut(&asker).is_some_and(Allowance::is_spent);
        match rooms.get(&normal(code)) {
            Some(door) if door.listing.is_some() || !is_guessing => Ok(door.commands.clone()),
            _ if is_guessing => Err(ErrorCode::TooManyGuesses),
            _ => {
                if guesses.len() > 2 * *guessers_kept {
                    guesses.retain(|_, allowance| !allowance.is_full());
                    *guessers_kept = guesses.len();
                }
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
        if let Some(door) = self.directory().rooms.get_mut(&room.code) {
            door.players_connected = room.players().filter(|player| player.connected).count();
            if let Some(listing) = &mut door.listing {
                *listing = room.listing();
            }
        }
    }

    pub(super) fn has_rooms(&self) -> bool {
        !self.directory().rooms.is_empty()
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
