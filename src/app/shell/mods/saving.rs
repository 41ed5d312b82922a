//! Saves a level or a book of puzzles into a mod.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{MANIFEST, Manifest, Problem, child, install::keep_copy, writing::write_bytes};
use lian_text::Name;

use super::OWN_MOD;
use crate::app::{platform::store::Store, shell::prelude::*};

/// Writes files into mods.
#[derive(SystemParam)]
pub(crate) struct Saver<'w, 's> {
    store: Res<'w, Store>,
    toasts: Toasts<'w>,
    dialogs: ResMut<'w, Dialogs>,
    commands: Commands<'w, 's>,
}

impl Saver<'_, '_> {
    /// Returns whether the file was saved. On failure the player is told, and the file is
    /// unchanged.
    pub(crate) fn save(&mut self, path: &Path, text: &str) -> bool {
        let outcome = self.write(path, text);
        match &outcome {
            Ok(kept) => {
                if let Some(kept) = kept {
                    self.dialogs
                        .notify("notice-rewritten", kept.display().to_string());
                }
                let file = lian_content::file_name(path);
                self.toasts
                    .show_text(t!(self.toasts.locale, "saved-as", file = file));
                self.commands.run(super::reload);
            }
            Err(problem) => self.dialogs.notify("notice-zip", problem),
        }
        outcome.is_ok()
    }

    /// Writing would lose an existing file's comments, so a file with comments is first copied into
    /// the folder of removed mods. Returns the path of that copy.
    fn write(&self, path: &Path, text: &str) -> Result<Option<PathBuf>, Problem> {
        let store = &self.store;
        let has_comments = |text: &str| text.contains("//") || text.contains("/*");
        let is_commented = fs::read(path).is_ok_and(|old| has_comments(&lian_text::decode(&old)));
        let kept = is_commented
            .then(|| keep_copy(path, &super::removed_folder(store)))
            .transpose()?;
        let own = super::folder(store).join(OWN_MOD);
        if path.starts_with(&own) && !child(&own, MANIFEST).exists() {
            let mut name = Name::from("My levels");
            name.set("zh", "我的关卡");
            let manifest = Manifest::new(name);
            manifest
                .write_into(&own)
                .map_err(|error| Problem::new(&own, error))?;
        }
        write_bytes(path, text).map_err(|error| Problem::new(path, error))?;
        Ok(kept)
    }
}
