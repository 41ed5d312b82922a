//! Switches the mods off if the previous run crashed while loading them.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use lian_ui::callback::IntoCallback;

use super::list;
use crate::app::{
    platform::store::Store,
    shell::{
        dialog::Dialogs,
        settings::{ModChoice, Settings},
    },
};

pub(super) fn plugin(app: &mut App) {
    recover.into_callback().call(()).apply(app.world_mut());
    let marker = marker(app.world().resource());
    app.insert_resource(RemoveMarkerAtExit(marker));
}

/// Removes the marker file on any normal exit, because quitting while mods load is not the mods'
/// fault.
#[derive(Resource)]
struct RemoveMarkerAtExit(PathBuf);

impl Drop for RemoveMarkerAtExit {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            _ = fs::remove_file(&self.0);
        }
    }
}

/// The path of a file that exists only while mods are being loaded.
fn marker(store: &Store) -> PathBuf {
    store.own_folder().join(".loading-mods")
}

/// Errors are ignored here, because the store reports a folder that cannot be written to.
pub(super) fn create_marker(store: &Store) {
    _ = fs::create_dir_all(store.own_folder()).and_then(|()| fs::write(marker(store), ""));
}

pub(super) fn remove_marker(store: Res<Store>) {
    _ = fs::remove_file(marker(&store));
}

fn recover(store: Res<Store>, mut settings: ResMut<Settings>, mut dialogs: ResMut<Dialogs>) {
    if fs::remove_file(marker(&store)).is_err() {
        return;
    }
    let choices: Vec<_> = list(&store, &settings)
        .into_iter()
        .map(|found| found.choice)
        .collect();
    let were_on: Vec<_> = choices
        .iter()
        .filter(|choice| choice.on)
        .map(|choice| &*choice.name)
        .collect();
    if !were_on.is_empty() {
        dialogs.notify("notice-mods-off", were_on.join(", "));
        let off = |choice| ModChoice {
            on: false,
            ..choice
        };
        settings.mods = choices.into_iter().map(off).collect();
    }
}
