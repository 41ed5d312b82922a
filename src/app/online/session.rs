//! The connection to a server, the copy of the room that it keeps, and the seat that is stored for a restart.

use bevy::prelude::*;
use lian_net::{Address, Client, ErrorCode, Failure, Listing, MemberId, Reply, Request, Room, Ticket, Update};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{
    boards,
    computer::ComputerSeat,
    hosting::{self, Hosting},
};
use crate::{
    app::{
        dialog::Dialogs,
        screen::Screen,
        settings::Settings,
        store::{self, Document},
        toast,
    },
    ui::{Intake, t},
    wake::{Wake, Waker},
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Memory>)
        .add_systems(PreUpdate, receive.in_set(Intake).run_if(resource_exists::<Session>));
}

/// What network play keeps between runs.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Memory {
    version: Version<VERSION>,
    /// The address that was typed last.
    pub(super) typed_address: String,
    pub(super) seat: Option<Seat>,
    /// The computer that was seated from here, in that room.
    pub(super) computer: Option<ComputerSeat>,
}

/// The way back into a room.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Seat {
    address: Address,
    ticket: Ticket,
    /// The port, if this computer was the host.
    hosted_at: Option<u16>,
}

impl Document for Memory {
    const FILE: &str = "online.ron";
    const VERSION: u32 = VERSION;
}

/// There is a server to talk to. Until this exists, or the finder is opened, the game has no socket.
#[derive(Resource)]
pub(in crate::app) struct Session {
    client: Client,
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
}

impl Visit {
    pub(super) fn plays(&self) -> bool {
        self.room.member(self.you).is_some_and(|member| member.plays)
    }
}

pub(super) fn visit(world: &World) -> Option<&Visit> {
    world.get_resource::<Session>()?.visit.as_ref()
}

pub(super) fn send(world: &World, request: Request) {
    if let Some(session) = world.get_resource::<Session>() {
        session.client.send(request);
    }
}

/// A button's action that sends `request`.
pub(super) fn sender(request: Request) -> impl Fn(&mut World) {
    move |world| send(world, request.clone())
}

/// The name that others see.
pub(super) fn own_name(world: &World) -> String {
    let name = world.resource::<Settings>().name.trim();
    if name.is_empty() { t!(world, "guest") } else { name.chars().take(lian_net::NAME_LENGTH).collect() }
}

pub(super) fn connect(world: &mut World, address: Address, title: String, ticket: Option<Ticket>) {
    let waker = world.resource::<Waker>().clone();
    match Client::start(address.clone(), own_name(world), ticket, move || waker.wake()) {
        Ok(client) => {
            let session = Session {
                client,
                address,
                title,
                is_connected: false,
                chat_length: 0,
                listings: Vec::new(),
                visit: None,
            };
            world.insert_resource(session);
        }
        Err(error) => world.resource_mut::<Dialogs>().notify("net-unreachable", error),
    }
}

/// Goes back to the room that the game was in when it was closed, if any, hosting it again if need be.
pub(in crate::app) fn return_to_seat(world: &mut World) {
    let Some(Seat { address, ticket, hosted_at }) = world.resource::<Memory>().seat.clone() else { return };
    Screen::Finder.open(world);
    match hosted_at {
        Some(port) => hosting::host(world, port, Some(ticket)),
        None => connect(world, address.clone(), address.to_string(), Some(ticket)),
    }
}

/// Ends the session, and the server if it is this computer's.
pub(super) fn disconnect(world: &mut World) {
    world.remove_resource::<Session>();
    world.resource_mut::<Memory>().seat = None;
    hosting::stop(world);
    Screen::Finder.open(world);
}

/// Goes to the lobby. With no connection there is none to go to.
pub(super) fn leave_room(world: &mut World) {
    send(world, Request::Leave);
    if world.resource::<Session>().is_connected { return_to_lobby(world) } else { disconnect(world) }
}

fn return_to_lobby(world: &mut World) {
    world.resource_mut::<Session>().visit = None;
    world.resource_mut::<Memory>().seat = None;
    send(world, Request::List);
    Screen::Lobby.open(world);
}

fn receive(world: &mut World) {
    while let Some(update) = world.get_resource::<Session>().and_then(|session| session.client.poll()) {
        world.resource_mut::<Wake>().now();
        let is_seated = world.resource::<Memory>().seat.is_some();
        let mut session = world.resource_mut::<Session>();
        match update {
            Update::Connected { chat_length } => {
                // Someone on their way back to a room is not connected until they are in it.
                (session.chat_length, session.is_connected) = (chat_length, !is_seated);
                if !is_seated {
                    return_to_lobby(world);
                }
            }
            Update::Reconnecting => session.is_connected = false,
            Update::Reply(reply) => handle(world, reply),
            Update::Failed(failure) => fail(world, failure),
            _ => {}
        }
    }
}

fn handle(world: &mut World, reply: Reply) {
    let ticket = Ticket::of(&reply);
    let hosted_at = world.get_resource::<Hosting>().map(Hosting::port);
    let mut session = world.resource_mut::<Session>();
    match reply {
        Reply::Rooms { rooms } => session.listings = rooms,
        Reply::Joined { you, room, .. } => {
            (session.visit, session.is_connected) = (Some(Visit { you, room: *room }), true);
            let address = session.address.clone();
            world.resource_mut::<Memory>().seat = ticket.map(|ticket| Seat { address, ticket, hosted_at });
            Screen::Room.open(world);
            boards::lay(world);
        }
        Reply::Event { entry, .. } => match session.visit.as_mut().map(|visit| visit.room.apply(&entry)) {
            Some(Ok(())) => {
                debug!("{entry:?}");
                boards::follow(world, &entry);
            }
            Some(Err(mismatch)) => fail(world, Failure::NotLian(mismatch.to_string())),
            None => {}
        },
        // The game moved on while the request was on its way.
        Reply::Error { code: ErrorCode::Refused | ErrorCode::NotNow, .. } => boards::reload(world),
        Reply::Error { code: ErrorCode::BadText, .. } => toast::show(world, t!(world, "net-bad-text")),
        Reply::Error { code: ErrorCode::TooFast | ErrorCode::TooLarge, .. } if session.visit.is_some() => {}
        Reply::Error { code, message } => {
            if !std::mem::replace(&mut session.is_connected, true) {
                return_to_lobby(world);
            }
            let notice = notice(code);
            world
                .resource_mut::<Dialogs>()
                .notify(notice, if notice == "net-refused" { message } else { String::new() });
        }
        _ => {}
    }
}

fn fail(world: &mut World, failure: Failure) {
    let address = world.resource::<Session>().address.to_string();
    let (notice, detail) = match failure {
        Failure::Unreachable(cause) => ("net-unreachable", format!("{address}: {cause}")),
        Failure::NotLian(cause) => ("net-not-lian", format!("{address}: {cause}")),
        Failure::Insecure(cause) => ("net-insecure", format!("{address}: {cause}")),
        Failure::Refused(code) => (notice(code), String::new()),
        _ => ("net-lost", String::new()),
    };
    disconnect(world);
    world.resource_mut::<Dialogs>().notify(notice, detail);
}

fn notice(code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::Version => "net-version",
        ErrorCode::NoRoom => "net-no-room",
        ErrorCode::RoomFull => "net-room-full",
        ErrorCode::ServerFull => "net-server-full",
        ErrorCode::NoSeat => "net-no-seat",
        ErrorCode::TooManyGuesses => "net-guesses",
        ErrorCode::Replaced => "net-replaced",
        ErrorCode::HostGone => "net-host-gone",
        _ => "net-refused",
    }
}
