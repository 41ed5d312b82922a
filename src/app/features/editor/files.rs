//! Saves levels into a mod, and opens any level.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_tiles::{Draft, Level};

use super::work::{self, Work};
use crate::{
    app::{
        platform::store::{Store, Writer},
        shell::{
            mods::{self, Mods},
            prelude::*,
        },
    },
    content::{Library, MANIFEST, child, file_stem, numbered, split},
};

const OWN_MOD: &str = "my-levels";
const OWN_MANIFEST: &str =
    "(\n    version: 1,\n    name: {\"en\": \"My levels\", \"zh\": \"我的关卡\"},\n)\n";

/// The mods that can be saved in.
#[derive(SystemParam)]
pub(super) struct Targets<'w> {
    mods: Res<'w, Mods>,
    pub(super) store: Res<'w, Store>,
}

impl Targets<'_> {
    /// The title and the folder's name of each, but for the player's own.
    pub(super) fn others(&self, locale: &Locale) -> Vec<(String, String)> {
        let folders = self
            .mods
            .installed
            .iter()
            .filter(|found| found.path.is_dir());
        let others = folders.filter(|found| found.choice.on && found.choice.name != OWN_MOD);
        others
            .map(|found| (found.title(locale), found.choice.name.clone()))
            .collect()
    }

    /// The name of the mod that `work` goes to. That is the player's own, if the chosen one has gone.
    pub(super) fn of<'a>(&self, work: &'a Work) -> &'a str {
        let is_there = |name: &&str| {
            self.mods
                .installed
                .iter()
                .any(|found| found.choice.name == *name)
        };
        work.target.as_deref().filter(is_there).unwrap_or(OWN_MOD)
    }

    /// The RON file with this stem, in a folder of that mod.
    pub(super) fn path(&self, work: &Work, folder: &str, stem: &str) -> PathBuf {
        let root = mods::folder(&self.store).join(self.of(work));
        child(&root, folder).join(format!("{stem}.ron"))
    }
}

/// Writes files into mods.
#[derive(SystemParam)]
pub(super) struct Saver<'w, 's> {
    pub(super) targets: Targets<'w>,
    writer: Res<'w, Writer>,
    toasts: Toasts<'w>,
    commands: Commands<'w, 's>,
}

impl Saver<'_, '_> {
    /// Whether it worked. The store tells the player if it did not.
    pub(super) fn save(&mut self, path: &Path, text: &str) -> bool {
        let own = mods::folder(&self.targets.store).join(OWN_MOD);
        if path.starts_with(&own) && !own.join(MANIFEST).exists() {
            self.writer
                .write_text(own.join(MANIFEST), OWN_MANIFEST.into());
        }
        self.writer.write_text(path.to_owned(), text.to_owned());
        self.writer.flush();
        let is_saved = fs::read_to_string(path).is_ok_and(|written| written == text);
        if is_saved {
            let file = path.display().to_string();
            self.toasts
                .show_text(t!(self.toasts.locale, "saved-as", file = file));
            self.commands.run(mods::reload);
        }
        is_saved
    }
}

/// A level of any other mod than the one that is saved in becomes a copy.
pub(super) fn open(
    In((key, draft)): In<(String, Draft)>,
    work: Res<Work>,
    targets: Targets,
    mut commands: Commands,
) {
    let (owner, stem) = split(&key);
    let is_own = owner.is_none_or(|owner| owner == targets.of(&work))
        && targets.path(&work, "levels", stem).exists();
    commands.run_with(
        work::replace,
        Work::of(draft, is_own.then(|| stem.to_owned())),
    );
}

/// A new level gets a file name that no other level has, so that saving never replaces one.
pub(super) fn save(
    In(level): In<Level>,
    mut work: ResMut<Work>,
    library: Res<Library>,
    mut saver: Saver,
) {
    let Ok(text) = lian_text::to_ron(level.draft(), 2) else {
        return;
    };
    let path = |stem: &str| saver.targets.path(&work, "levels", stem);
    let is_target_there = work
        .target
        .as_deref()
        .is_none_or(|target| target == saver.targets.of(&work));
    let own = work
        .file
        .clone()
        .filter(|stem| is_target_there && file_stem(stem).as_ref() == Some(stem));
    let stem = own.unwrap_or_else(|| {
        let wanted = file_stem(work.draft.name.get("en")).unwrap_or("level".into());
        let is_free = |stem: &String| library.levels.get(stem).is_none() && !path(stem).exists();
        numbered(&wanted).find(is_free).unwrap_or_default()
    });
    let path = path(&stem);
    if saver.save(&path, &text) {
        work.saved = work.draft.clone();
        work.file = Some(stem);
        work.target.take_if(|_| !is_target_there);
    }
}
