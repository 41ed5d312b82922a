//! Runs the room server inside the game.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use bevy::prelude::*;
use lian_net::{Config, Server, Ticket};

use super::{Reach, session};
use crate::{
    app::{dialog::Dialogs, store::Store},
    ui::{Upkeep, t},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Upkeep, stop_on_exit.run_if(on_message::<AppExit>));
}

#[derive(Resource)]
pub(super) struct Hosting {
    server: Server,
    /// What a guest can type if the LAN does not pass announcements, the likeliest first.
    pub(super) addresses: Vec<SocketAddr>,
}

impl Hosting {
    pub(super) fn port(&self) -> u16 {
        self.server.address().port()
    }
}

/// Starts a server at `port`, or at any other if that is taken, and connects to it.
pub(super) fn host(world: &mut World, port: u16, ticket: Option<Ticket>) {
    let ip: IpAddr = if *world.resource::<Reach>() == Reach::Lan {
        Ipv6Addr::UNSPECIFIED.into()
    } else {
        Ipv4Addr::LOCALHOST.into()
    };
    let start = |port: u16, data_dir| {
        let mut config = Config::new((ip, port).into());
        (config.data_dir, config.announce) = (data_dir, Some(session::own_name(world)));
        Server::start(config)
    };
    // Its games outlive a restart of the game, unless the folder cannot be written, which is no reason not to play.
    let folder = Some(world.resource::<Store>().own_folder().join("hosted"));
    let start = |port| {
        start(port, folder.clone())
            .or_else(|error| if error.kind() == io::ErrorKind::AddrInUse { Err(error) } else { start(port, None) })
    };
    match start(port).or_else(|_| start(0)) {
        Ok(server) => {
            let address = SocketAddr::from((Ipv4Addr::LOCALHOST, server.address().port())).into();
            world.insert_resource(Hosting { addresses: server.lan_addresses(), server });
            session::connect(world, address, t!(world, "your-server"), ticket);
        }
        Err(error) => world.resource_mut::<Dialogs>().notify("net-cannot-host", error),
    }
}

/// Ends the server for good, and tells its guests.
pub(super) fn stop(world: &mut World) {
    if let Some(hosting) = world.remove_resource::<Hosting>() {
        hosting.server.close();
    }
}

/// A host with a seat will be back, and their guests wait for that.
fn stop_on_exit(world: &mut World) {
    if world.resource::<session::Memory>().seat.is_none() {
        stop(world);
    }
}
