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
    limits::{Limits, RateLimiter},
    peers::{AddressPolicy, Source},
    saved::Saved,
    storage::Storage,
};
use crate::{ErrorCode, Listing, Room, Setup};

/// The characters of room codes, without those that are easily confused, such as `0` and `O`.
const CODE_CHARACTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
const MOST_LISTED: usize = 100;
/// The limit on wrong codes from one address. The burst allows three mistakes each in a class of
/// 40, and at the steady rate it takes years to guess one room's code.
const GUESSES_A_SECOND: f64 = 1.0;
const GUESSES_AT_ONCE: f64 = 120.0;

pub(super) struct Hub {
    pub(super) limits: Limits,
    pub(super) address_policy: AddressPolicy,
    pub(super) storage: Option<Storage>,
    pub(super) level_check: LevelCheck,
    pub(super) closed: watch::Sender<bool>,
    directory: Mutex<Directory>,
}

#[derive(Default)]
struct Directory {
    rooms: HashMap<String, RoomHandle>,
    guesses: HashMap<Source, RateLimiter>,
    /// The size of `guesses` after it was last cleared of addresses that had stopped guessing.
    guessers_after_cleanup: usize,
}

struct RoomHandle {
    commands: mpsc::Sender<Command>,
    /// `None` for a private room.
    listing: Option<Listing>,
    opened: Instant,
    /// The address that opened the room. The address is not saved, so a restored room counts
    /// against no address's limit.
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
    pub(super) fn new(
        limits: Limits,
        address_policy: AddressPolicy,
        storage: Option<Storage>,
    ) -> Self {
        Self {
            limits,
            address_policy,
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
            let handles = directory.rooms.values();
            handles
                .filter(|handle| {
                    handle.opener == Some(opener) && handle.players_connected < players
                })
                .count()
        };
        // The second limit stops one client from filling a small server by opening rooms and
        // disconnecting.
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
        // A restart removes the spectators, so a restored room with no players is about to close.
        let is_deserted = saved.is_restored() && saved.room.people().next().is_none();
        let listing = (!saved.room.private && !is_deserted).then(|| saved.room.listing());
        directory.rooms.insert(
            saved.room.code.clone(),
            RoomHandle {
                commands: commands.clone(),
                listing,
                opened: Instant::now(),
                opener,
                // The player who opened the room is about to enter it.
                players_connected: 1,
            },
        );
        NewRoom {
            saved,
            commands,
            inbox,
        }
    }

    /// Finds a room by its code, for a client at `asker`. Once that address has used up its
    /// guesses, a private room's code gets the same answer as a wrong code.
    pub(super) fn find(
        &self,
        code: &str,
        asker: Source,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        let Directory {
            rooms,
            guesses,
            guessers_after_cleanup,
        } = &mut *self.directory();
        let is_guessing = guesses.get_mut(&asker).is_some_and(RateLimiter::is_spent);
        match rooms.get(&normalise_code(code)) {
            Some(handle) if handle.listing.is_some() || !is_guessing => Ok(handle.commands.clone()),
            _ if is_guessing => Err(ErrorCode::TooManyGuesses),
            _ => {
                if guesses.len() > 2 * *guessers_after_cleanup {
                    guesses.retain(|_, rate_limiter| !rate_limiter.is_full());
                    *guessers_after_cleanup = guesses.len();
                }
                guesses
                    .entry(asker)
                    .or_insert_with(|| RateLimiter::new(GUESSES_A_SECOND, GUESSES_AT_ONCE))
                    .take();
                Err(ErrorCode::NoRoom)
            }
        }
    }

    /// Finds a room by its code, for a client with a token. A wrong code gets the same error as a
    /// wrong token, so the answer does not reveal whether the room exists.
    pub(super) fn find_seat(&self, code: &str) -> Result<mpsc::Sender<Command>, ErrorCode> {
        self.directory()
            .rooms
            .get(&normalise_code(code))
            .map(|handle| handle.commands.clone())
            .ok_or(ErrorCode::NoSeat)
    }

    pub(super) fn list(&self) -> Vec<Listing> {
        let directory = self.directory();
        let mut listed: Vec<_> = directory
            .rooms
            .values()
            .filter_map(|handle| Some((handle.listing.as_ref()?, handle.opened)))
            .collect();
        listed.sort_unstable_by_key(|&(listing, opened)| Reverse((listing.open, opened)));
        listed
            .into_iter()
            .take(MOST_LISTED)
            .map(|(listing, _)| listing.clone())
            .collect()
    }

    pub(super) fn update_listing(&self, room: &Room) {
        if let Some(handle) = self.directory().rooms.get_mut(&room.code) {
            handle.players_connected = room.people().filter(|player| player.connected).count();
            if let Some(listing) = &mut handle.listing {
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

/// Converts a typed code to its stored form: upper case, with no spaces or hyphens.
fn normalise_code(code: &str) -> String {
    code.to_ascii_uppercase().replace([' ', '-'], "")
}
