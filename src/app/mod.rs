//! The game around the plugins: screens, dialogs, settings, scores and saves.

mod about;
mod backdrop;
mod background;
mod cli;
mod coach;
mod dialog;
mod display;
mod editor;
mod file_dialog;
mod file_drop;
mod frames;
mod gomoku;
mod help;
mod icons;
mod language;
mod layout;
mod menu;
mod mods;
mod online;
mod opponent;
mod pace;
mod page;
mod puzzles;
mod records;
mod screen;
mod settings;
mod sleep;
mod sounds;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod toast;
mod tutorial;
mod window;
mod window_icon;

use bevy::prelude::*;
pub use cli::main;

use crate::{gomoku::GomokuPlugin, tiles::TilesPlugin};

/// The whole game but for its window and loudspeaker. It needs the `Content` and `Store` resources.
fn plugin(app: &mut App) {
    app.add_plugins((TilesPlugin, GomokuPlugin, crate::ui::plugin))
        .add_plugins((dialog::plugin, toast::plugin, store::plugin, settings::plugin, mods::plugin, language::plugin))
        .add_plugins((screen::plugin, table::plugin, sounds::plugin, help::plugin, background::plugin))
        .add_plugins((tiles::plugin, gomoku::plugin, records::plugin, online::plugin, editor::plugin))
        .add_plugins((
            opponent::plugin,
            coach::plugin,
            puzzles::plugin,
            display::plugin,
            icons::plugin,
            file_drop::plugin,
        ));
}
