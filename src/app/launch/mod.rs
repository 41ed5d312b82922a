//! The command line and the window.

mod arguments;
mod cli;
mod find;
mod frames;
mod graphics;
mod records;
mod signals;
mod sleep;
mod terminal;
mod tools;
mod window;
mod window_icon;

use bevy::prelude::*;
pub use cli::main;

use super::{platform, play, shell};
use crate::{computer::ComputerPlugin, gomoku::GomokuPlugin, tiles::TilesPlugin};

/// Adds the game with these features, but for its window and loudspeaker. It needs the `Content` and `Store` resources.
pub(super) fn add_game(app: &mut App, features: &[fn(&mut App)]) {
    app.add_plugins((
        TilesPlugin::default(),
        GomokuPlugin::default(),
        ComputerPlugin::default(),
    ))
    .add_plugins(lian_ui::plugin)
    .add_plugins((platform::plugin, shell::plugin, play::plugin));
    for feature in features {
        feature(app);
    }
}
