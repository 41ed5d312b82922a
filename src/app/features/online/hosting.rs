//! Runs the room server inside the game, for as long as the host's own session lasts.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use bevy::prelude::*;
use lian_net::{Config, Peers, Server, Ticket};
use lian_ui::schedule::Upkeep;

use super::{
    save::OnlineSave,
    session::{self, Destination, Session},
};
use crate::app::{
    platform::{NetworkScope, store::Store},
    play::settings::PlaySettings,
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    // A host who quits while in a room is expected back, so the guests keep waiting.
    let is_leaving_for_good =
        on_message::<AppExit>.and_then(|save: Res<OnlineSave>| save.seat.is_none());
    let is_over = not(resource_exists::<Session>).or_else(is_leaving_for_good);
    app.add_systems(
        Upkeep,
        stop.run_if(resource_exists::<Hosting>).run_if(is_over),
    );
}

#[derive(Resource)]
pub(super) struct Hosting {
    server: Option<Server>,
    port: u16,
    /// The addresses that a guest can type if the LAN blocks announcements, most likely first.
    pub(super) addresses: Vec<SocketAddr>,
}

impl Hosting {
    pub(super) fn port(&self) -> u16 {
        self.port
    }
}

/// Starts a server on `port`, or on any free port if `port` is taken, and connects to the server.
pub(super) fn host(
    In((port, ticket)): In<(u16, Option<Ticket>)>,
    reach: Res<NetworkScope>,
    store: Res<Store>,
    locale: Res<Locale>,
    (settings, save): (Res<PlaySettings>, Res<OnlineSave>),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let ip: IpAddr = match *reach {
        NetworkScope::Lan => Ipv6Addr::UNSPECIFIED.into(),
        NetworkScope::Loopback => Ipv4Addr::LOCALHOST.into(),
    };
    let start_with = |port: u16, data_dir| {
        let mut config = Config::new((ip, port).into());
        config.data_dir = data_dir;
        config.peers = if save.takes_anyone {
            Peers::Anywhere
        } else {
            Peers::OwnNetworks
        };
        config.announce = Some(session::own_name(&locale, &settings));
        Server::start(config)
    };
    // Hosted games are saved so that they survive a restart. If the folder cannot be written,
    // hosting goes ahead without saving.
    let mut start = |port| match start_with(port, Some(store.own_folder().join("hosted"))) {
        Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
            start_with(port, None).inspect(|_| dialogs.notify("net-hosting-unsaved", error))
        }
        outcome => outcome,
    };
    let started = start(port).or_else(|_| start(0));
    match started {
        Ok(server) => {
            let port = server.address().port();
            let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into();
            commands.insert_resource(Hosting {
                addresses: server.lan_addresses(),
                port,
                server: Some(server),
            });
            commands.run_with(
                session::connect,
                Destination {
                    address,
                    title: t!(locale, "your-server"),
                    ticket,
                },
            );
        }
        Err(error) => dialogs.notify("net-cannot-host", error),
    }
}

/// Closes the server permanently, and tells the guests.
fn stop(mut hosting: ResMut<Hosting>, mut commands: Commands) {
    if let Some(server) = hosting.server.take() {
        server.close();
    }
    commands.remove_resource::<Hosting>();
}
