//! Online play. The player passes through three screens: `finder` hosts or picks a server, `lobby`
//! lists the server's rooms, and `room` has the game and the chat. A room's game is either a "duel"
//! (Gomoku) or a "battle" (Lianliankan), unless the room is a `class`. A member also has the `club`'s
//! screens. The connection, and any server, last while other screens are open.
//!
//! Start with `session.rs`, which holds the connection, and `replies.rs`, which applies the
//! server's messages. The protocol and the server are in `lian-net`.

mod absences;
mod battle_board;
mod battle_panel;
mod battle_seats;
mod calls;
mod chat;
mod class;
mod club;
mod computer;
mod duel_board;
mod duel_panel;
mod finder;
mod game_form;
mod guest_link;
mod hosting;
mod keys;
mod knocks;
mod lobby;
mod new_room;
mod replies;
mod room;
mod room_board;
mod room_parts;
mod save;
mod session;
mod stats;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const FINDER: Screen = Screen::new("Finder");
const LOBBY: Screen = Screen::new("Lobby");
const ROOM: Screen = Screen::new("Room").resumable();

pub(crate) fn plugin(app: &mut App) {
    stats::GROUP.register(app);
    app.add_plugins((
        save::plugin,
        replies::plugin,
        hosting::plugin,
        finder::plugin,
        lobby::plugin,
    ))
    .add_plugins((
        room::plugin,
        room_board::plugin,
        duel_board::plugin,
        battle_board::plugin,
        battle_panel::plugin,
    ))
    .add_plugins((
        chat::plugin,
        computer::plugin,
        absences::plugin,
        keys::plugin,
        club::plugin,
        class::plugin,
        guest_link::plugin,
        knocks::plugin,
    ));
}
