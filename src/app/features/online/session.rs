//! The connection to a server, and the local copy of the joined room.

use std::{
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_net::{
    Address, Client, Credentials, Entry, Event, Key, Listing, MemberId, NAME_LENGTH, Request, Room,
    Ticket,
};
use lian_runtime::Waker;

use super::{
    FINDER, LOBBY, ROOM,
    club::{ClubData, Question, TOURNAMENT, is_online_screen},
    keys::ClubKeys,
    save::OnlineSave,
};
use crate::app::{play::settings::PlaySettings, shell::prelude::*};

/// Exists while the game is connected or connecting to a server. The game opens no socket until
/// this resource exists or the finder screen is opened.
#[derive(Resource)]
pub(super) struct Session {
    pub(super) client: Client,
    pub(super) address: Address,
    /// The server's name, as the lobby shows it.
    pub(super) title: String,
    /// The key with which the player has connected.
    pub(super) key: Key,
    pub(super) is_connected: bool,
    pub(super) club: ClubData,
    /// The rooms to which the player was called before they were back in their own.
    pub(super) calls: Vec<Listing>,
    pub(super) chat_length: usize,
    pub(super) listings: Vec<Listing>,
    pub(super) joined: Option<JoinedRoom>,
}

/// The room that the player has joined.
pub(super) struct JoinedRoom {
    pub(super) you: MemberId,
    pub(super) room: Room,
    /// A longer copy of the room's log. The server keeps fewer entries, so a long game's moves
    /// would push the chat messages out of the server's log.
    pub(super) log: VecDeque<Entry>,
    /// When each absent player loses their seat.
    pub(super) deadlines: BTreeMap<MemberId, Instant>,
    /// How many moves a spectator has stepped back to.
    pub(super) rewound: Option<usize>,
    /// The file of the player's latest game in the history.
    pub(super) record: Option<PathBuf>,
}

impl JoinedRoom {
    pub(super) fn new(you: MemberId, room: Room) -> Self {
        Self {
            you,
            deadlines: room
                .members
                .iter()
                .filter_map(|it| Some((it.id, deadline(it.grace)?)))
                .collect(),
            rewound: None,
            record: None,
            log: room.log.clone(),
            room,
        }
    }

    /// Takes note of an entry that the room has just applied.
    pub(super) fn note(&mut self, entry: &Entry) {
        const LOG_LENGTH: usize = 400;
        if let (Event::Dropped | Event::Awaited | Event::Returned | Event::Left, Some(member)) =
            (&entry.event, entry.member)
        {
            self.deadlines.remove(&member);
            self.deadlines
                .extend(deadline(entry.grace).map(|it| (member, it)));
        }
        self.rewound
            .take_if(|_| matches!(entry.event, Event::Started { .. }));
        if self.room.log.back() == Some(entry) {
            self.log.push_back(entry.clone());
            self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
        }
    }

    pub(super) fn plays(&self) -> bool {
        self.room
            .member(self.you)
            .is_some_and(|member| member.plays)
    }

    pub(super) fn teaches(&self) -> bool {
        self.plays() && self.room.table.class().is_some()
    }
}

fn deadline(grace: Option<u64>) -> Option<Instant> {
    Instant::now().checked_add(Duration::from_millis(grace?))
}

/// A server to connect to.
#[derive(Clone)]
pub(super) struct Destination {
    pub(super) address: Address,
    pub(super) title: String,
    /// The ticket for returning to a seat, if the player is rejoining a room.
    pub(super) ticket: Option<Ticket>,
    /// The organiser's key, if the server is this player's own.
    pub(super) hosting_key: Option<String>,
    pub(super) invitation: Option<String>,
}

impl Destination {
    pub(super) fn new(address: Address, title: String) -> Self {
        Self {
            address,
            title,
            ticket: None,
            hosting_key: None,
            invitation: None,
        }
    }
}

impl Session {
    /// The same server, for connecting again.
    pub(super) fn destination(&self) -> Destination {
        Destination::new(self.address.clone(), self.title.clone())
    }
}

/// Asks for the organiser's code, and connects with it to `destination`, or to the present server.
pub(super) fn ask_for_invitation(destination: Option<Destination>) -> Callback {
    let reconnect =
        move |In(code): In<String>, session: Option<Res<Session>>, mut commands: Commands| {
            if let Some(destination) = destination.clone().or(session.map(|it| it.destination())) {
                commands.set_state_if_neq(FINDER);
                commands.run_with(
                    connect,
                    Destination {
                        invitation: Some(code),
                        ..destination
                    },
                );
            }
        };
    Question::ask("enter-invitation", "", 16, Callback::new(reconnect))
}

/// A callback that sends the request that `make` makes of its value.
pub(super) fn request_with<T: Send + 'static>(
    make: impl Fn(T) -> Request + Send + Sync + 'static,
) -> Callback<T> {
    Callback::new(|In(request), session: If<Res<Session>>| session.client.send(request)).map(make)
}

/// A callback that sends `request` to the server.
pub(super) fn request(request: Request) -> Callback {
    (move |session: If<Res<Session>>| session.client.send(request.clone())).into_callback()
}

/// The player's name as other players see it.
pub(super) fn own_name(locale: &Locale, settings: &PlaySettings) -> String {
    let name: String = settings.name.trim().chars().take(NAME_LENGTH).collect();
    if lian_net::has_visible_character(&name) {
        name
    } else {
        t!(locale, "guest")
    }
}

pub(super) fn connect(
    In(Destination {
        address,
        title,
        ticket,
        hosting_key,
        invitation,
    }): In<Destination>,
    (keys, locale, settings): (Res<ClubKeys>, Res<Locale>, Res<PlaySettings>),
    waker: Res<Waker>,
    mut save: ResMut<OnlineSave>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    // The game must not wait to rejoin a saved seat that this connection does not ask for.
    if ticket.is_none() {
        save.seat = None;
    }
    // A player who has typed no name is a visitor, so that "Guest" does not become a member.
    let has_name = lian_net::has_visible_character(&settings.name);
    let (name, key) = match hosting_key {
        Some(key) if !has_name => (t!(locale, "usual-organiser-name"), Key::Fixed(key)),
        Some(key) => (own_name(&locale, &settings), Key::Fixed(key)),
        None if !has_name && invitation.is_none() => (own_name(&locale, &settings), Key::None),
        None => (
            own_name(&locale, &settings),
            Key::FromRing(keys.clubs.clone()),
        ),
    };
    let waker = waker.clone();
    let sign_in = || {
        Client::sign_in(
            address.clone(),
            Credentials {
                name,
                key: key.clone(),
                invitation,
            },
            ticket,
            move || waker.wake(),
        )
    };
    match crate::app::platform::priority::behind_the_window(sign_in) {
        Ok(client) => {
            commands.insert_resource(Session {
                client,
                address,
                title,
                key,
                is_connected: false,
                club: default(),
                calls: Vec::new(),
                chat_length: 0,
                listings: Vec::new(),
                joined: None,
            });
        }
        Err(error) => dialogs.notify("net-unreachable", error),
    }
}

pub(super) fn disconnect(
    mut save: ResMut<OnlineSave>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    save.seat = None;
    commands.remove_resource::<Session>();
    if is_online_screen(**screen) {
        commands.set_state_if_neq(FINDER);
    }
}

/// Leaves the room for the lobby or the room's tournament, or disconnects if the connection is down.
pub(super) fn leave_room(session: If<Res<Session>>, mut commands: Commands) {
    session.client.send(Request::Leave);
    if session.is_connected {
        commands.run(return_to_lobby)
    } else {
        commands.run(disconnect)
    }
}

/// Leaves any room, and enters the one that `request` leads to.
pub(super) fn move_to(In(request): In<Request>, session: If<Res<Session>>, mut commands: Commands) {
    if session.joined.is_some() {
        session.client.send(Request::Leave);
        commands.run(return_to_lobby);
    }
    session.client.send(request);
}

/// Forgets the room. A player who is busy on another screen stays there.
pub(super) fn return_to_lobby(
    mut session: If<ResMut<Session>>,
    mut save: ResMut<OnlineSave>,
    screen: Res<State<Screen>>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    let tournament = session
        .joined
        .take()
        .and_then(|it| Some(it.room.board()?.tournament.clone()));
    save.seat = None;
    session.club.refresh_now();
    if [FINDER, ROOM].contains(&screen) {
        toasts.dismiss();
        commands.set_state_if_neq(if tournament.is_some() {
            TOURNAMENT
        } else {
            LOBBY
        });
        tournament
            .into_iter()
            .for_each(|id| session.club.choose_tournament(id));
    }
}
