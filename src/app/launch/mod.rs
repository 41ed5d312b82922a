//! Starts the program: reads the command line, then runs a command or opens the game's window.
//!
//! Start with `cli.rs`. `tools.rs`, `records.rs` and `find.rs` hold the commands that need no
//! window. `window.rs` sets up Bevy, and [`add_game`] adds the game to it.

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

/// Adds the game with these features, without a window or sound output. The app must have the
/// `Content` and `Store` resources.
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
