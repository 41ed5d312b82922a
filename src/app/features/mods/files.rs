//! Creates, removes and exports mods, and opens their folder.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_content::{
    Problem, Problems,
    install::{Staged, set_aside},
};
use lian_text::Phrase;

use crate::app::{
    platform::{jobs::Jobs, store::Store},
    play::tiles::progress::Progress,
    shell::{
        file_dialog::announce_file,
        mods::{self, OWN_MOD, export::Exporter},
        prelude::*,
    },
};

pub(super) fn create(
    In(name): In<String>,
    store: Res<Store>,
    progress: Res<Progress>,
    mut commands: Commands,
) {
    let folder = mods::folder(&store);
    let made = Staged::empty(name.trim(), &folder)
        .and_then(|staged| install_as_new(&staged, &folder, &progress));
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

pub(super) fn export(In(layer): In<PathBuf>, store: Res<Store>, jobs: Jobs, mut toasts: Toasts) {
    let name = layer.file_name().unwrap_or_default();
    let zip = store
        .folder()
        .join("exports")
        .join(name)
        .with_added_extension("zip");
    let exporter = Exporter::new(Some(&store));
    toasts.show("mod-exporting");
    let export = move || {
        exporter
            .export(&layer, &zip)
            .map(|left_out| (zip, left_out, layer))
    };
    jobs.run(export, Callback::new(announce_export)).detach();
}

fn announce_export(
    In(outcome): In<Result<(PathBuf, Problems, PathBuf), Problem>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let zip = outcome.map(|(zip, left_out, layer)| {
        if !left_out.is_empty() {
            let left_out = left_out.iter().map(|file| file.moved(&layer, "".as_ref()));
            dialogs.notify("notice-not-exported", Phrase::join(left_out, "\n"));
        }
        zip
    });
    commands.run(announce_file("saved-as", "notice-zip").with(zip));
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
