//! The framework that features plug into: registries, dialogs, toasts, the language and mods. The
//! shell refers to no feature.

pub(crate) mod backdrop;
pub(crate) mod boards;

pub(crate) mod clipboard;
pub(crate) mod devices;
pub(crate) mod dialog;
mod display;
pub(crate) mod file_dialog;
mod file_drop;
pub(crate) mod illustrations;
mod interface;
pub(crate) mod language;
pub(crate) mod mods;
pub(crate) mod page;
pub(crate) mod registry;
pub(crate) mod rewards;
pub(crate) mod screens;
pub(crate) mod settings;
mod store_notices;
pub(crate) mod toast;
mod window_size;

use bevy::prelude::*;

use super::platform;

/// What nearly every feature uses.
pub(crate) mod prelude {
    pub(crate) use super::{
        boards::{BoardCommands, ScreenBoard, WithBoard},
        dialog::{Dialogs, abridged, ask, confirm},
        illustrations::{drawing, illustration},
        language::{day_words, local, variant},
        page::*,
        registry::{Dropped, GameKind, Layer, MenuEntry, MenuSection, Registries, SettingsRow},
        screens::Screen,
        toast::Toasts,
    };
    pub(crate) use lian_ui::prelude::*;

    pub(crate) type Memo<Key> = lian_ui::Memo<Key, { cfg!(test) }>;
}

/// Needs the `Content` resource.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        platform::settings::load_and_save::<settings::Settings>,
        registry::plugin,
        screens::plugin,
        interface::plugin,
        dialog::plugin,
        toast::plugin,
        store_notices::plugin,
        rewards::plugin,
    ))
    .add_plugins((
        mods::plugin,
        language::plugin,
        (boards::plugin, devices::plugin),
        (display::plugin, window_size::plugin),
        file_drop::plugin,
    ));
}
