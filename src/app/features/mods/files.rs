//! Creates, removes and exports mods, and opens their folder.

use std::{fs, path::PathBuf};

use bevy::prelude::*;

use crate::{
    app::{
        platform::{jobs::Jobs, store::Store},
        shell::{file_dialog::announce_file, mods, prelude::*},
    },
    content::{
        archive,
        install::{Staged, set_aside},
    },
};

pub(super) fn open_folder(store: Res<Store>, jobs: Jobs) {
    let folder = mods::folder(&store);
    let open = move || {
        let is_open = fs::create_dir_all(&folder).is_ok() && opener::open(&folder).is_ok();
        (!is_open).then_some(folder)
    };
    let report = set(|dialogs: &mut Dialogs, unopened: Option<PathBuf>| {
        if let Some(folder) = unopened {
            dialogs.notify("notice-no-file-manager", folder.display());
        }
    });
    jobs.run(open, report).detach();
}

pub(super) fn create(In(name): In<String>, store: Res<Store>, mut commands: Commands) {
    let folder = mods::folder(&store);
    let made = Staged::empty(name.trim(), &folder).and_then(|staged| staged.install(&folder));
    commands.run(
        announce_file("mod-created", "notice-zip")
            .then(mods::reload)
            .with(made),
    );
}

pub(super) fn remove(In(layer): In<PathBuf>, store: Res<Store>, mut commands: Commands) {
    let moved = set_aside(&layer, &mods::removed_folder(&store));
    commands.run(
        announce_file("mod-removed", "notice-zip")
            .then(mods::reload)
            .with(moved),
    );
}

pub(super) fn export(In(layer): In<PathBuf>, store: Res<Store>, jobs: Jobs) {
    let name = layer.file_name().unwrap_or_default();
    let zip = store
        .folder()
        .join("exports")
        .join(name)
        .with_added_extension("zip");
    jobs.run(
        move || archive::export(&layer, &zip).map(|()| zip),
        announce_file("saved-as", "notice-zip"),
    )
    .detach();
}
