//! What the connections and the rooms share: the directory of rooms, and who is here.

mod matches;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::{Mutex, MutexGuard, PoisonError},
};

use lian_club::PlayerId;
use rand::seq::IndexedRandom;
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use tracing::info;

use super::{
    boards,
    club::members::Roll,
    command::Command,
    level_check::LevelCheck,
    limits::{AddressLimiter, Limits},
    peers::{AddressPolicy, Source},
    presence::Presence,
    saved::Saved,
    storage::Storage,
};
use crate::{BoardId, ErrorCode, Listing, LiveBoard, Room, RoomState, Setup, Terms};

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
    pub(super) storage: Storage,
    pub(super) level_check: LevelCheck,
    pub(super) closed: watch::Sender<bool>,
    directory: Mutex<Directory>,
    presence: Mutex<Presence>,
}

struct Directory {
    rooms: HashMap<String, RoomHandle>,
    /// The boards of each tournament's latest round, also after their rooms have closed.
    live: BTreeMap<BoardId, LiveBoard>,
    guesses: AddressLimiter,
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
    is_for_members: bool,
    /// In a match, the members who have a seat, each with whether they are connected to the room.
    seated: BTreeMap<PlayerId, bool>,
    /// The member who has been challenged to take the other seat.
    challenged: Option<PlayerId>,
}

impl RoomHandle {
    /// Whether a seat is kept for this member.
    fn awaits(&self, member: PlayerId) -> bool {
        let is_open = self.listing.as_ref().is_some_and(|listing| listing.open);
        self.seated.contains_key(&member) || is_open && self.challenged == Some(member)
    }

    /// The listing for a member, or with `None` a visitor, and whether it is theirs and open to them.
    fn listing_for(&self, asker: Option<PlayerId>) -> Option<(&Listing, bool, bool)> {
        let listing = self
            .listing
            .as_ref()
            .filter(|_| asker.is_some() || !self.is_for_members)?;
        let is_theirs =
            asker.is_some_and(|it| self.awaits(it)) && listing.state != RoomState::Finished;
        Some((
            listing,
            is_theirs,
            listing.open && self.challenged.is_none_or(|it| Some(it) == asker),
        ))
    }
}

impl Directory {
    fn unused_code(&self) -> String {
        let mut codes = std::iter::repeat_with(|| random_code(CODE_LENGTH));
        codes
            .find(|code| !self.rooms.contains_key(code))
            .unwrap_or_default()
    }

    fn update(&mut self, saved: &Saved) {
        let room = &saved.room;
        if let Some(handle) = self.rooms.get_mut(&room.code) {
            handle.players_connected = room.people().filter(|player| player.connected).count();
            let seats = room.players().filter(|_| room.terms.is_some());
            let seated = seats.filter_map(|it| Some((*saved.accounts.get(&it.id)?, it.connected)));
            handle.seated = seated.collect();
            if let Some(listing) = &mut handle.listing {
                *listing = room.listing();
            }
        }
        self.update_wall(room);
    }

    fn update_wall(&mut self, room: &Room) {
        if let Some(board) = room.board() {
            self.live
                .insert(board.clone(), boards::live(room, board.board));
        }
    }
}

/// A room that is in the directory, and has no task yet.
pub(super) struct NewRoom {
    /// Whether the room comes from an earlier run of the server.
    pub(super) is_restored: bool,
    pub(super) saved: Saved,
    pub(super) commands: mpsc::Sender<Command>,
    pub(super) inbox: mpsc::Receiver<Command>,
}

impl Hub {
    pub(super) fn new(
        limits: Limits,
        address_policy: AddressPolicy,
        storage: Storage,
        roll: Roll,
    ) -> Self {
        Self {
            limits,
            address_policy,
            storage,
            level_check: LevelCheck::new(),
            closed: watch::Sender::new(false),
            directory: Mutex::new(Directory {
                rooms: HashMap::new(),
                live: BTreeMap::new(),
                guesses: AddressLimiter::new(GUESSES_A_SECOND, GUESSES_AT_ONCE),
            }),
            presence: Mutex::new(Presence::new(roll)),
        }
    }

    pub(super) fn presence(&self) -> MutexGuard<'_, Presence> {
        self.presence.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Reopens a room from the data folder.
    pub(super) fn restore(&self, saved: Saved) -> NewRoom {
        info!(room = saved.room.code, "restored");
        NewRoom {
            is_restored: true,
            ..self.open(&mut self.directory(), saved, None)
        }
    }

    pub(super) fn create(
        &self,
        name: String,
        private: bool,
        setup: Setup,
        (terms, challenged): (Option<Terms>, Option<PlayerId>),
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
        let mut saved = Saved::new(Room::new(directory.unused_code(), name, private, setup));
        (saved.room.terms, saved.challenged) = (terms, challenged);
        info!(room = saved.room.code, name = ?saved.room.name, private, "opened");
        Ok(self.open(&mut directory, saved, Some(opener)))
    }

    fn open(&self, directory: &mut Directory, saved: Saved, opener: Option<Source>) -> NewRoom {
        let (commands, inbox) = mpsc::channel(16);
        // A restart removes the spectators, so a restored room with no players is about to close.
        let is_deserted = opener.is_none() && saved.room.people().next().is_none();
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
                is_for_members: saved.room.is_for_members(),
                seated: BTreeMap::new(),
                challenged: saved.challenged,
            },
        );
        if opener.is_none() {
            directory.update(&saved);
        }
        NewRoom {
            is_restored: false,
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
        is_member: bool,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        let directory = &mut *self.directory();
        let is_guessing = directory.guesses.of(asker).is_spent();
        match directory.rooms.get(&normalise_code(code)) {
            Some(handle) if handle.listing.is_some() || !is_guessing => {
                let may_enter = is_member || !handle.is_for_members;
                may_enter
                    .then(|| handle.commands.clone())
                    .ok_or(ErrorCode::MembersOnly)
            }
            _ if is_guessing => Err(ErrorCode::TooManyGuesses),
            _ => {
                directory.guesses.of(asker).take();
                Err(ErrorCode::NoRoom)
            }
        }
    }

    /// Counts a try at an invitation or the organiser's key.
    pub(super) fn count_guess(&self, asker: Source) -> Result<(), ErrorCode> {
        let is_allowed = self.directory().guesses.of(asker).take();
        is_allowed.then_some(()).ok_or(ErrorCode::TooManyGuesses)
    }

    /// Finds a room by its code, for a client with a token. A wrong code gets the same error as a
    /// wrong token, so the answer does not reveal whether the room exists.
    pub(super) fn find_seat(
        &self,
        code: &str,
        is_member: bool,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        self.directory()
            .rooms
            .get(&normalise_code(code))
            .filter(|handle| is_member || !handle.is_for_members)
            .map(|handle| handle.commands.clone())
            .ok_or(ErrorCode::NoSeat)
    }

    /// The rooms as a member sees them, or with `None` a visitor: first their own, then a class, then
    /// those with a free seat.
    pub(super) fn list(&self, asker: Option<PlayerId>) -> Vec<Listing> {
        let directory = self.directory();
        let handles = directory.rooms.values();
        let mut listed = Vec::from_iter(
            handles.filter_map(|handle| Some((handle.listing_for(asker)?, handle.opened))),
        );
        listed.sort_unstable_by_key(|&((listing, yours, open), opened)| {
            let board = listing
                .terms
                .as_ref()
                .and_then(|terms| terms.board.as_ref());
            (
                !yours,
                !listing.class,
                !open,
                listing.state == RoomState::Finished,
                board,
                Reverse(opened),
            )
        });
        let first = listed.into_iter().take(MOST_LISTED);
        first
            .map(|((listing, yours, open), _)| Listing {
                yours,
                open,
                ..listing.clone()
            })
            .collect()
    }

    pub(super) fn update_listing(&self, saved: &Saved) {
        self.directory().update(saved);
    }

    /// Takes note of a move in a tournament's room, which leaves its listing as it is.
    pub(super) fn update_wall(&self, room: &Room) {
        self.directory().update_wall(room);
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

/// A code that a person can read out and type.
pub(super) fn random_code(length: usize) -> String {
    let mut rng = rand::rng();
    let characters = CODE_CHARACTERS.choose_iter(&mut rng).into_iter().flatten();
    characters.take(length).map(|&c| char::from(c)).collect()
}

/// Converts a typed code to its stored form: upper case, with no spaces or hyphens.
pub(super) fn normalise_code(code: &str) -> String {
    code.to_ascii_uppercase().replace([' ', '-'], "")
}
