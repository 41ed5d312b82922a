//! The connection to a server, and the copy of the room that it keeps.

use std::collections::VecDeque;

use bevy::prelude::*;
use lian_net::{Address, Client, Entry, Listing, MemberId, NAME_LENGTH, Request, Room, Ticket};
use lian_runtime::Waker;

use super::{FINDER, LOBBY, memory::Memory};
use crate::app::{platform::settings::Settings, play::messages::Online, shell::prelude::*};

/// There is a server to talk to. Until this exists, or the finder is opened, the game has no socket.
#[derive(Resource)]
pub(super) struct Session {
    pub(super) client: Client,
    pub(super) address: Address,
    /// What the lobby calls the server.
    pub(super) title: String,
    pub(super) is_connected: bool,
    pub(super) chat_length: usize,
    pub(super) listings: Vec<Listing>,
    pub(super) visit: Option<Visit>,
}

/// Being in a room.
pub(super) struct Visit {
    pub(super) you: MemberId,
    pub(super) room: Room,
    /// The room's log. The server keeps fewer entries, so a long game's moves would push its chat out.
    pub(super) log: VecDeque<Entry>,
}

impl Visit {
    pub(super) fn new(you: MemberId, room: Room) -> Self {
        Self {
            you,
            log: room.log.clone(),
            room,
        }
    }

    pub(super) fn note(&mut self, entry: &Entry) {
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
    /// For going back to a seat.
    pub(super) ticket: Option<Ticket>,
}

/// Sends `request` to the server.
pub(super) fn request(request: Request) -> Callback {
    (move |session: If<Res<Session>>| session.client.send(request.clone())).into_callback()
}

/// The name that others see.
pub(super) fn own_name(locale: &Locale, settings: &Settings) -> String {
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
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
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
                visit: None,
            });
            commands.insert_resource(Online);
        }
        Err(error) => dialogs.notify("net-unreachable", error),
    }
}

pub(super) fn disconnect(mut memory: ResMut<Memory>, mut commands: Commands) {
    memory.seat = None;
    commands.remove_resource::<Session>();
    commands.remove_resource::<Online>();
    commands.set_state_if_neq(FINDER);
}

/// Goes to the lobby. With no connection there is none to go to.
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
    mut memory: ResMut<Memory>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    session.visit = None;
    memory.seat = None;
    session.client.send(Request::List);
    toasts.dismiss();
    commands.set_state_if_neq(LOBBY);
}
