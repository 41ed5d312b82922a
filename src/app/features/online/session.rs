//! The connection to a server, and the local copy of the joined room.

use std::collections::VecDeque;

use bevy::prelude::*;
use lian_net::{Address, Client, Entry, Listing, MemberId, NAME_LENGTH, Request, Room, Ticket};
use lian_runtime::Waker;

use super::{FINDER, LOBBY, save::OnlineSave};
use crate::app::{
    play::{messages::Online, settings::PlaySettings},
    shell::prelude::*,
};

/// Exists while the game is connected or connecting to a server. The game opens no socket until
/// this resource exists or the finder screen is opened.
#[derive(Resource)]
pub(super) struct Session {
    pub(super) client: Client,
    pub(super) address: Address,
    /// The server's name, as the lobby shows it.
    pub(super) title: String,
    pub(super) is_connected: bool,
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
}

impl JoinedRoom {
    pub(super) fn new(you: MemberId, room: Room) -> Self {
        Self {
            you,
            log: room.log.clone(),
            room,
        }
    }

    pub(super) fn add_to_log(&mut self, entry: &Entry) {
        const LOG_LENGTH: usize = 400;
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
}

/// A server to connect to.
#[derive(Clone)]
pub(super) struct Destination {
    pub(super) address: Address,
    pub(super) title: String,
    /// The ticket for returning to a seat, if the player is rejoining a room.
    pub(super) ticket: Option<Ticket>,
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
    }): In<Destination>,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
    waker: Res<Waker>,
    mut save: ResMut<OnlineSave>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    // The game must not wait to rejoin a saved seat that this connection does not ask for.
    if ticket.is_none() {
        save.seat = None;
    }
    let waker = waker.clone();
    match Client::start(
        address.clone(),
        own_name(&locale, &settings),
        ticket,
        move || waker.wake(),
    ) {
        Ok(client) => {
            commands.insert_resource(Session {
                client,
                address,
                title,
                is_connected: false,
                chat_length: 0,
                listings: Vec::new(),
                joined: None,
            });
            commands.insert_resource(Online);
        }
        Err(error) => dialogs.notify("net-unreachable", error),
    }
}

pub(super) fn disconnect(mut save: ResMut<OnlineSave>, mut commands: Commands) {
    save.seat = None;
    commands.remove_resource::<Session>();
    commands.remove_resource::<Online>();
    commands.set_state_if_neq(FINDER);
}

/// Leaves the room for the lobby, or disconnects if the connection is down.
pub(super) fn leave_room(session: If<Res<Session>>, mut commands: Commands) {
    session.client.send(Request::Leave);
    if session.is_connected {
        commands.run(return_to_lobby)
    } else {
        commands.run(disconnect)
    }
}

pub(super) fn return_to_lobby(
    mut session: If<ResMut<Session>>,
    mut save: ResMut<OnlineSave>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    session.joined = None;
    save.seat = None;
    session.client.send(Request::List);
    toasts.dismiss();
    commands.set_state_if_neq(LOBBY);
}
