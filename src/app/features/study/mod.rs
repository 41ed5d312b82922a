//! Studying Gomoku records: the list of games, the replay screen, the study room (the replay screen
//! with editing and analysis tools), and the screen for setting up a position.
//!
//! Start with `state.rs`, whose `Study` resource is the open record, and `screen.rs`, which shows
//! that record. `files/open.rs` is how a record gets there.
//!
//! A module imports only those later in this list: `screen` and `board`, `room`, `replay`, `list`
//! and `arrange`, `files`, `state` and `settings`, and `model`, which uses no Bevy.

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
mod settings;
mod state;

use bevy::prelude::*;

use crate::app::{platform, shell::prelude::*};

const RECORDS: Screen = Screen::new("Records").resumable();
const REPLAY: Screen = Screen::new("Replay");
const ARRANGE: Screen = Screen::new("Arrange");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(platform::settings::load_and_save::<settings::StudySettings>)
        .add_plugins((list::plugin, files::plugin, screen::plugin, board::plugin))
        .add_plugins((replay::tabs::plugin, arrange::plugin, room::plugin));
}
