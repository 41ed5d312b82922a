//! Runs the server inside the game, for as long as the host's own session lasts.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use bevy::prelude::*;
use lian_net::{Config, OrganiserKey, Peers, Server, Ticket};
use lian_ui::schedule::Upkeep;

use super::{
    keys::ClubKeys,
    save::OnlineSave,
    session::{self, Destination, Session},
};
use crate::app::{
    platform::{
        NetworkScope,
        priority::behind_the_window,
        store::{Saving, Store},
    },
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
        (follow_addresses, stop.run_if(is_over))
            .run_if(resource_exists::<Hosting>)
            .before(Saving),
    );
}

#[derive(Resource)]
pub(super) struct Hosting {
    server: Option<Server>,
    port: u16,
    /// The organiser's key.
    pub(super) key: String,
    /// The data folder, unless it cannot be written.
    pub(super) folder: Option<PathBuf>,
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
    (settings, mut save, mut keys): (Res<PlaySettings>, ResMut<OnlineSave>, ResMut<ClubKeys>),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let ip: IpAddr = match *reach {
        NetworkScope::Lan => Ipv6Addr::UNSPECIFIED.into(),
        NetworkScope::Loopback => Ipv4Addr::LOCALHOST.into(),
    };
    let key = keys.hosting.get_or_insert_with(lian_net::new_key).clone();
    let start_with = |port: u16, data_dir: Option<PathBuf>| {
        let mut config = Config::new((ip, port).into());
        config.data_dir = data_dir.clone();
        config.organiser_key = Some(OrganiserKey::Given(key.clone()));
        config.peers = if save.takes_anyone {
            Peers::Anywhere
        } else {
            Peers::OwnNetworks
        };
        config.announce = Some(session::own_name(&locale, &settings));
        behind_the_window(|| Server::start(config)).map(|server| (server, data_dir))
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
        Ok((server, folder)) => {
            let port = server.address().port();
            let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into();
            save.hosting_at = Some(port);
            // The host's other windows, such as one on a projector, are then the same member.
            keys.clubs.add(&server.club(), &key);
            commands.insert_resource(Hosting {
                folder,
                addresses: server.lan_addresses(),
                port,
                key: key.clone(),
                server: Some(server),
            });
            commands.run_with(
                session::connect,
                Destination {
                    ticket,
                    hosting_key: Some(key),
                    ..Destination::new(address, t!(locale, "your-server"))
                },
            );
        }
        Err(error) => dialogs.notify("net-cannot-host", error),
    }
}

/// The computer may join another network while it hosts.
fn follow_addresses(mut hosting: ResMut<Hosting>, time: Res<Time<Real>>, mut due: Local<Duration>) {
    if time.elapsed() >= *due
        && let Some(server) = &hosting.server
    {
        *due = time.elapsed() + Duration::from_secs(5);
        let addresses = server.lan_addresses();
        hosting
            .reborrow()
            .map_unchanged(|it| &mut it.addresses)
            .set_if_neq(addresses);
    }
}

/// Closes the server, and tells the guests. The club and its tournaments stay in the folder.
fn stop(mut hosting: ResMut<Hosting>, mut save: ResMut<OnlineSave>, mut commands: Commands) {
    save.hosting_at = None;
    if let Some(server) = hosting.server.take() {
        server.close();
    }
    commands.remove_resource::<Hosting>();
}
