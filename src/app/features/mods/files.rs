//! Adds mods to the mods folder, switches them on, and removes them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_content::{
    Problem, file_name,
    install::{Staged, set_aside},
};

use crate::app::{
    platform::store::Store,
    play::tiles::progress::Progress,
    shell::{
        file_dialog::announce_file,
        mods::{self, OWN_MOD},
        prelude::*,
        settings::Settings,
    },
};

/// A callback that switches on the mod at `layer`, if a mod of that name is or was switched off.
pub(super) fn switch_on(layer: &Path) -> Callback {
    let name = file_name(layer);
    let switch = move |mut settings: ResMut<Settings>, mut commands: Commands| {
        if let Some(index) = settings
            .mods
            .iter()
            .position(|choice| choice.name == name && !choice.on)
        {
            settings.mods[index].on = true;
            commands.run(mods::reload);
        }
    };
    switch.into_callback()
}

pub(super) fn remove(In(layer): In<PathBuf>, store: Res<Store>, mut commands: Commands) {
    let moved = set_aside(&layer, &mods::removed_folder(&store));
    commands.run(
        announce_file("mod-removed", "notice-zip")
            .then(mods::reload)
            .with(moved),
    );
}

/// Installs a mod as a new mod, without replacing another. Its folder never gets the name of the
/// editor's own mod. A mod with an ID also avoids any name under which stars are stored for a mod
/// without an ID.
pub(super) fn install_as_new(
    staged: &Staged,
    folder: &Path,
    progress: &Progress,
) -> Result<PathBuf, Problem> {
    let has_id = staged.id().is_some();
    staged.install(folder, |name| {
        name.eq_ignore_ascii_case(OWN_MOD) || has_id && progress.has_stars_under(name)
    })
}
