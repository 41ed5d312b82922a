//! Saves levels into the player's own mod, and opens any level.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use lian_tiles::{Draft, Level};

use super::{
    sketch,
    work::{self, Work},
};
use crate::{
    app::{
        platform::store::{Store, Writer},
        shell::{mods, prelude::*},
    },
    content::{Library, MANIFEST, numbered},
};

const OWN_MOD: &str = "my-levels";
const OWN_MANIFEST: &str =
    "(\n    version: 1,\n    name: {\"en\": \"My levels\", \"zh\": \"我的关卡\"},\n)\n";

fn own_path(store: &Store, stem: &str) -> PathBuf {
    mods::folder(store)
        .join(OWN_MOD)
        .join("levels")
        .join(format!("{stem}.ron"))
}

/// Any level but the player's own is saved as a copy.
pub(super) fn open(
    In((stem, draft)): In<(String, Draft)>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let own = own_path(&store, &stem).exists().then_some(stem);
    commands.run_with(work::replace, Work::of(draft, own));
}

/// A new level gets a file name that no other level has, so that saving never replaces one.
pub(super) fn save(
    In(level): In<Level>,
    mut work: ResMut<Work>,
    library: Res<Library>,
    store: Res<Store>,
    writer: Res<Writer>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    let Ok(text) = lian_text::to_ron(level.draft(), 2) else {
        return;
    };
    let stem = work
        .file
        .clone()
        .filter(|stem| sketch::file_stem(stem) == *stem)
        .unwrap_or_else(|| {
            let wanted = sketch::file_stem(work.draft.name.get("en"));
            let is_free = |stem: &String| {
                library.levels.get(stem).is_none() && !own_path(&store, stem).exists()
            };
            numbered(&wanted).find(is_free).unwrap_or_default()
        });
    let manifest = mods::folder(&store).join(OWN_MOD).join(MANIFEST);
    if !manifest.exists() {
        writer.write_text(manifest, OWN_MANIFEST.into());
    }
    let path = own_path(&store, &stem);
    writer.write_text(path.clone(), text.clone());
    writer.flush();
    if fs::read_to_string(&path).is_ok_and(|written| written == text) {
        work.saved = work.draft.clone();
        work.file = Some(stem);
        toasts.show_text(t!(
            toasts.locale,
            "saved-as",
            file = path.display().to_string()
        ));
        commands.run(mods::reload);
    }
}
