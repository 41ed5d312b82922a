//! Stored documents, the settings file, and work on other threads. Nothing here shows anything.

pub(crate) mod identifier;
pub(crate) mod jobs;
pub(crate) mod players;
pub(crate) mod priority;
pub(crate) mod settings;
pub(crate) mod store;
pub(crate) mod today;

use bevy::prelude::*;

/// Needs the [`store::Store`] resource.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<NetworkScope>().add_plugins((
        jobs::plugin,
        today::plugin,
        store::plugin,
        players::plugin,
        settings::SettingsPlugin,
    ));
}

/// The network on which the game hosts rooms and looks for hosts. Tests keep the default, and so
/// never touch the real network.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum NetworkScope {
    #[default]
    Loopback,
    Lan,
}
