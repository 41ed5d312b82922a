//! What several features share, and the messages with which features pass control to each other.

pub(crate) mod achievements;
pub(crate) mod battle;
pub(crate) mod coach;
pub(crate) mod computer;
pub(crate) mod exercise;
pub(crate) mod finale;
pub(crate) mod focus_loss;
pub(crate) mod gomoku;
pub(crate) mod help_pictures;
pub(crate) mod icons;
pub(crate) mod layout;
pub(crate) mod messages;
pub(crate) mod own_books;
pub(crate) mod previews;
pub(crate) mod rating;
pub(crate) mod records;
mod refresh;
pub(crate) mod scene;
pub(crate) mod settings;
mod sounds;
pub(crate) mod stats;
pub(crate) mod tiles;

use bevy::prelude::*;

use super::platform;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        platform::settings::load_and_save::<settings::PlaySettings>,
        messages::plugin,
        refresh::plugin,
        sounds::plugin,
        tiles::plugin,
    ))
    .add_plugins((
        gomoku::plugin,
        records::plugin,
        computer::plugin,
        coach::plugin,
        exercise::plugin,
        finale::plugin,
    ))
    .add_plugins((stats::plugin, battle::plugin, focus_loss::plugin));
}
