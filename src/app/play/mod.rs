//! What several features share, and the messages by which they hand over to each other.

pub(crate) mod coach;
pub(crate) mod computer;
pub(crate) mod figures;
pub(crate) mod gomoku;
pub(crate) mod icons;
pub(crate) mod layout;
pub(crate) mod messages;
pub(crate) mod previews;
pub(crate) mod records;
mod refresh;
mod sounds;
pub(crate) mod tiles;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        messages::plugin,
        refresh::plugin,
        sounds::plugin,
        tiles::plugin,
    ))
    .add_plugins((gomoku::plugin, computer::plugin, coach::plugin));
}
