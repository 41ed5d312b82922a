//! Changes the player's own books of puzzles, which lie in their own mod.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Book, File, Library, Problem, TEXT_LIMIT, child, file_stem, numbered};
use lian_text::Name;

use crate::app::{
    platform::store::Store,
    shell::{
        mods::{self, OWN_MOD, saving::Saver},
        prelude::*,
    },
};

pub(crate) const CAPTION_LENGTH: usize = 200;
pub(crate) const NAME_LENGTH: usize = 60;

#[derive(SystemParam)]
pub(crate) struct OwnBooks<'w, 's> {
    store: Res<'w, Store>,
    library: Res<'w, Library>,
    saver: Saver<'w, 's>,
    commands: Commands<'w, 's>,
}

impl OwnBooks<'_, '_> {
    fn path(&self, stem: &str) -> PathBuf {
        let folder = child(&mods::folder(&self.store).join(OWN_MOD), "puzzles");
        child(&folder, &format!("{stem}.ron"))
    }

    /// A file stem for a new book called `name`.
    pub(crate) fn free_stem(&self, name: &str) -> String {
        let is_free =
            |stem: &String| self.library.books.get(stem).is_none() && !self.path(stem).exists();
        numbered(&file_stem(name).unwrap_or("puzzles".into()))
            .find(is_free)
            .unwrap_or_default()
    }

    /// Changes the book with this stem, which starts empty if it has no file. Returns whether it was
    /// saved, and otherwise tells the player why not.
    pub(crate) fn change(&mut self, stem: &str, change: impl FnOnce(&mut Book)) -> bool {
        let path = self.path(stem);
        // The library may hold an older version of a file that has a mistake in it now.
        let read = |file: File| {
            lian_text::from_ron(&file.bytes, Book::VERSION).map_err(|error| file.problem(error))
        };
        let book = match path.exists() {
            true => File::read(&path, TEXT_LIMIT).and_then(read),
            false => Ok(Book::new(Name::from(stem))),
        };
        let text = book.and_then(|mut book| {
            change(&mut book);
            lian_text::to_ron(&book, 2).map_err(|error| Problem::new(&path, error))
        });
        match text {
            Ok(text) => self.saver.save(&path, &text),
            Err(problem) => {
                self.commands.run(edit(move |dialogs: &mut Dialogs| {
                    dialogs.notify("notice-zip", &problem)
                }));
                false
            }
        }
    }
}
