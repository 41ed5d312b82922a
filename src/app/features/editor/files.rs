//! Saves levels into a mod, and opens any level.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Library, child, file_name, file_stem, numbered, split};
use lian_tiles::{Draft, Level};

use super::work::{self, Work};
use crate::app::{
    platform::store::Store,
    shell::{
        mods::{self, Mods, OWN_MOD, saving::Saver},
        prelude::*,
    },
};

/// The mods that the editor can save in.
#[derive(SystemParam)]
pub(super) struct TargetMods<'w> {
    mods: Res<'w, Mods>,
    store: Res<'w, Store>,
}

impl TargetMods<'_> {
    /// The title and folder name of each enabled mod that is a folder, except the player's own mod.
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

    /// The name of the mod that `work` is saved in. This is the player's own mod if the chosen mod
    /// is no longer installed.
    pub(super) fn name_for<'a>(&self, work: &'a Work) -> &'a str {
        let is_there = |name: &&str| {
            self.mods
                .installed
                .iter()
                .any(|found| found.choice.name == *name)
        };
        work.target.as_deref().filter(is_there).unwrap_or(OWN_MOD)
    }

    /// The folder of the mod that `work` is saved in.
    pub(super) fn root(&self, work: &Work) -> PathBuf {
        mods::folder(&self.store).join(self.name_for(work))
    }

    /// The path of `<folder>/<stem>.ron` in the mod that `work` is saved in.
    pub(super) fn path(&self, work: &Work, folder: &str, stem: &str) -> PathBuf {
        child(&child(&self.root(work), folder), &format!("{stem}.ron"))
    }

    /// Like [`Self::path`], but for a new file. A number is added to the stem if the file already
    /// exists, or if `is_taken` says that the stem is used elsewhere.
    pub(super) fn free_path(
        &self,
        work: &Work,
        folder: &str,
        stem: &str,
        is_taken: impl Fn(&str) -> bool,
    ) -> PathBuf {
        let stems = numbered(stem).filter(|stem| !is_taken(stem));
        let mut paths = stems.map(|stem| self.path(work, folder, &stem));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }
}

/// Opens a level in the editor. A level from outside the mod that the editor saves in is opened as
/// a copy.
pub(super) fn open(
    In((key, draft)): In<(String, Draft)>,
    work: Res<Work>,
    targets: TargetMods,
    library: Res<Library>,
    mut commands: Commands,
) {
    let (_, stem) = split(&key);
    let is_own = library.levels.owner(&key) == Some(targets.name_for(&work));
    commands.run_with(
        work::replace,
        Work::of(draft, is_own.then(|| stem.to_owned())),
    );
}

/// Saves the level. A new level gets an unused file name, so that it never replaces another level.
pub(super) fn save(
    In(level): In<Level>,
    mut work: ResMut<Work>,
    library: Res<Library>,
    (targets, mut saver): (TargetMods, Saver),
) {
    let Ok(text) = lian_text::to_ron(level.draft(), 2) else {
        return;
    };
    let is_target_there = work
        .target
        .as_deref()
        .is_none_or(|target| target == targets.name_for(&work));
    let is_plain = |stem: &&String| file_name(stem.as_ref()) == **stem;
    let path = match work.file.as_ref().filter(is_plain) {
        Some(stem) if is_target_there => targets.path(&work, "levels", stem),
        _ => {
            let wanted = file_stem(work.draft.name.get("en")).unwrap_or("level".into());
            let is_taken = |stem: &str| library.levels.get(stem).is_some();
            targets.free_path(&work, "levels", &wanted, is_taken)
        }
    };
    if saver.save(&path, &text) {
        work.saved = work.draft.clone();
        work.file = Some(file_name(&path.with_extension("")));
        work.target.take_if(|_| !is_target_there);
    }
}
