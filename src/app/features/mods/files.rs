//! Installs and exports zipped mods, and opens their folder.

use std::{fs, path::PathBuf};

use bevy::prelude::*;

use crate::{
    app::{
        platform::{jobs::Jobs, store::Store},
        shell::{
            file_dialog::{announce_file, ask_for_path},
            mods,
            prelude::*,
        },
    },
    content::archive,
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

pub(super) fn choose_zip(jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("zip", &["zip"])
        .pick_file();
    ask_for_path(
        &jobs,
        "notice-no-open-dialog",
        dialog,
        Callback::new(install),
    );
}

pub(super) fn install(In(zip): In<PathBuf>, store: Res<Store>, jobs: Jobs) {
    let folder = mods::folder(&store);
    let then = announce_file("installed-as", "notice-zip").then(mods::reload);
    jobs.run(move || archive::install(&zip, &folder), then)
        .detach();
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
