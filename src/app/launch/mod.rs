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

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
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

/// Makes every schedule that exists so far run its systems on one thread. A system runs in
/// microseconds, which is less time than waking a thread for it would take.
pub(super) fn use_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        let mut schedules = part.world_mut().get_resource_mut::<Schedules>();
        for (_, schedule) in schedules
            .iter_mut()
            .flat_map(|schedules| schedules.iter_mut())
        {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
