//! Records in files: listing and searching them, opening, saving and exporting.

pub(crate) mod encoding;
pub(crate) mod export;
pub(crate) mod listing;
pub(crate) mod open;
pub(crate) mod references;
pub(crate) mod saving;
pub(crate) mod search;
pub(crate) mod show;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        open::plugin,
        encoding::plugin,
        references::plugin,
        saving::plugin,
        search::plugin,
    ));
}
