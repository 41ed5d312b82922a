//! Game records: the list of them, opening and saving files, the replay view, the study room, and setting up positions.

mod arrange;
mod board;
mod edits;
mod encoding;
mod export;
mod list;
mod listing;
mod moves;

mod open;
mod play_on;
mod record;
mod replay;
mod room;
mod rule;
mod saving;
mod search;
mod tabs;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const RECORDS: Screen = Screen::new("Records").resumable();
const REPLAY: Screen = Screen::new("Replay");
const ARRANGE: Screen = Screen::new("Arrange");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((list::plugin, open::plugin, encoding::plugin, replay::plugin))
        .add_plugins((board::plugin, tabs::plugin, arrange::plugin))
        .add_plugins((room::plugin, saving::plugin, search::plugin));
}
