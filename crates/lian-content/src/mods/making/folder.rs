//! Keeps a mod's folder in step with a [`Design`].

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use lian_text::Name;

use super::{
    Design,
    reading::{on_disk, read},
};
use crate::{
    Problem, Problems, file_name,
    install::{keep_copy, set_aside},
    mods::unused::is_named_by_a_file,
    writing::{write_bytes, write_whole},
};

/// A mod's folder, and the design that its files amount to.
pub struct ModFolder {
    root: PathBuf,
    saved: Design,
    /// What the design's RON files say, and its other files. These follow each file that is written,
    /// so they stay true when a save fails halfway.
    texts: BTreeMap<String, String>,
    media: BTreeSet<String>,
    /// Where files go that leave the mod, and copies of hand-written files that are rewritten.
    removed: PathBuf,
    /// Where each picture or song is that has left the mod, for an undo.
    set_aside: BTreeMap<String, PathBuf>,
}

impl ModFolder {
    /// Opens the mod at `root`. If there is no such folder, the mod is new and called `name`, and
    /// the first save makes its folder. Nothing is ever deleted, but moved below `removed`.
    ///
    /// # Errors
    /// If a file that the maker would change cannot be read.
    pub fn open(root: &Path, name: Name, removed: &Path) -> Result<Self, Problems> {
        let saved = read(root, name)?;
        Ok(Self {
            root: root.to_owned(),
            texts: saved
                .texts()
                .into_iter()
                .filter(|_| root.exists())
                .collect(),
            media: saved.media(),
            saved,
            removed: removed.join(format!("{}-files", file_name(root))),
            set_aside: BTreeMap::new(),
        })
    }

    /// The mod's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The design as it was last read or saved.
    pub fn saved(&self) -> &Design {
        &self.saved
    }

    /// Reads the files again. Returns whether something else has changed them.
    pub fn refresh(&mut self) -> bool {
        let found = self
            .root
            .exists()
            .then(|| read(&self.root, self.saved.name().clone()).ok());
        let Some(mut design) = found.flatten().filter(|found| *found != self.saved) else {
            return false;
        };
        design.origins.append(&mut self.saved.origins);
        (self.texts, self.media) = (design.texts().into_iter().collect(), design.media());
        self.saved = design;
        true
    }

    /// Where the bytes are now that `design` has at `path`.
    pub fn locate(&self, design: &Design, path: &str) -> PathBuf {
        let origin = design.origin(path);
        let first_path = origin.to_str().filter(|_| origin.is_relative());
        let places = [Some(path), first_path]
            .into_iter()
            .flatten()
            .flat_map(|path| [Some(self.on_disk(path)), self.set_aside.get(path).cloned()]);
        let mut places = [origin.is_absolute().then(|| origin.clone())]
            .into_iter()
            .chain(places)
            .flatten();
        places
            .find(|place| place.is_file())
            .unwrap_or_else(|| self.on_disk(path))
    }

    /// Makes the files match `design`, and touches only those that differ. Returns the copies that
    /// were kept of hand-written files.
    pub fn save(&mut self, design: &Design) -> Result<Vec<PathBuf>, Problem> {
        if !self.root.exists() {
            (self.texts, self.media) = Default::default();
        }
        let (texts, media, mut copies) = (design.texts(), design.media(), Vec::new());
        for path in &media - &self.media {
            self.bring_in(design, &path)?;
            self.media.insert(path);
        }
        for (path, text) in &texts {
            let old = self.texts.get(path);
            if old == Some(text) {
                continue;
            }
            let target = self.on_disk(path);
            if fs::read(&target).is_ok_and(|bytes| old.is_none_or(|old| old.as_bytes() != bytes)) {
                copies.push(keep_copy(&target, &self.removed)?);
            }
            write_bytes(&target, text).map_err(|error| Problem::new(&target, error))?;
            self.texts.insert(path.clone(), text.clone());
        }
        let dropped = self
            .texts
            .keys()
            .filter(|&old| texts.iter().all(|(path, _)| path != old));
        for path in Vec::from_iter(dropped.chain(self.media.difference(&media)).cloned()) {
            self.take_out(&path)?;
            self.texts.remove(&path);
            self.media.remove(&path);
        }
        self.saved = design.clone();
        Ok(copies)
    }

    fn bring_in(&self, design: &Design, path: &str) -> Result<(), Problem> {
        let (target, source) = (self.on_disk(path), self.locate(design, path));
        if target.exists() {
            return Ok(());
        }
        let copy = write_whole(&target, |file| {
            std::io::copy(&mut fs::File::open(source)?, file).map(drop)
        });
        copy.map_err(|error| Problem::new(&target, error))
    }

    /// Moves a file out of the mod, unless a file that is not part of the design uses it.
    fn take_out(&mut self, path: &str) -> Result<(), Problem> {
        let file = self.on_disk(path);
        if file.is_file() && !is_named_by_a_file(&self.root, &file) {
            self.set_aside
                .insert(path.to_owned(), set_aside(&file, &self.removed)?);
            // This removes only an empty folder.
            _ = file.parent().map(fs::remove_dir);
        }
        Ok(())
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        on_disk(&self.root, path)
    }
}
