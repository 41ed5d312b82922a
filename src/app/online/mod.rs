//! Network play: finding or being a host, its lobby, and a room with its game and chat.

mod boards;
mod chat;
mod computer;
mod finder;
mod hosting;
mod lobby;
mod race_panel;
mod room;
mod session;

use bevy::prelude::*;
pub(super) use finder::view as finder_view;
pub(super) use lobby::view as lobby_view;
pub(super) use room::view as room_view;
pub(super) use session::{Session, return_to_seat};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reach>().add_plugins((
        session::plugin,
        finder::plugin,
        hosting::plugin,
        lobby::plugin,
        boards::plugin,
        chat::plugin,
        computer::plugin,
    ));
}

/// How far hosting and looking for hosts reach. Tests keep the default, and so never touch the real network.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Reach {
    #[default]
    Loopback,
    Lan,
}
