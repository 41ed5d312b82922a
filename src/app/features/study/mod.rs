//! Game records: the list of them, the replay, the study room, and setting up positions.
//!
//! Imports run one way, from the top: `screen` and `board`, `room`, `replay`, `list` and `arrange`,
//! `files`, `state`, and the plain `model`.

mod arrange;
mod board;
mod click_tools;
mod files;
mod list;
mod model;
mod pending_write;
mod play_on;
mod replay;
mod room;
mod screen;
mod state;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const RECORDS: Screen = Screen::new("Records").resumable();
const REPLAY: Screen = Screen::new("Replay");
const ARRANGE: Screen = Screen::new("Arrange");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((list::plugin, files::plugin, screen::plugin, board::plugin))
        .add_plugins((replay::tabs::plugin, arrange::plugin, room::plugin));
}
