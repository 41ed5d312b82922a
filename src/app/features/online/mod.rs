//! Network play: finding or being a host, its lobby, and a room with its game and chat.

mod chat;
mod computer;
mod duel_board;
mod duel_panel;
mod finder;
mod hosting;
mod lobby;
mod memory;
mod new_room;
mod race_board;
mod race_panel;
mod replies;
mod room;
mod room_board;
mod room_parts;
mod session;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const FINDER: Screen = Screen::new("Finder");
const LOBBY: Screen = Screen::new("Lobby");
const ROOM: Screen = Screen::new("Room");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        memory::plugin,
        replies::plugin,
        hosting::plugin,
        finder::plugin,
        lobby::plugin,
    ))
    .add_plugins((
        room::plugin,
        room_board::plugin,
        duel_board::plugin,
        race_board::plugin,
    ))
    .add_plugins((chat::plugin, computer::plugin));
}
