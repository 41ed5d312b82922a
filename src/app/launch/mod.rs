//! The command line, the window, and the list of features.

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
use crate::{computer::ComputerPlugin, gomoku::GomokuPlugin, schedule, tiles::TilesPlugin, ui};

/// Declares each folder of `app/features` as a module, and lists their plugins.
macro_rules! features {
    ($($name:ident,)*) => {
        #[path = "../features"]
        pub(super) mod features {
            $(pub(crate) mod $name;)*
        }

        pub(super) const FEATURES: &[fn(&mut App)] = &[$(features::$name::plugin),*];
    };
}

features! {
    about,
    achievements,
    campaign,
    course,
    editor,
    help,
    lessons,
    menu,
    mods,
    online,
    puzzles,
    rules,
    series,
    settings,
    study,
    tiles,
}

/// Adds the game with these features, but for its window and loudspeaker. It needs the `Content` and `Store` resources.
pub(super) fn add_game(app: &mut App, features: &[fn(&mut App)]) {
    app.add_plugins((TilesPlugin, GomokuPlugin, ComputerPlugin))
        .add_plugins((schedule::plugin, ui::plugin))
        .add_plugins((platform::plugin, shell::plugin, play::plugin));
    for feature in features {
        feature(app);
    }
}
