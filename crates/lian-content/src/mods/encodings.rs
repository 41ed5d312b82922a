//! Finds text files in mods whose encoding had to be guessed, so that their authors can be warned.

use std::path::{Path, PathBuf};

use lian_text::{Doubt, Hints, phrase};

use crate::{Content, File, MANIFEST, Problem, Source, TEXT_LIMIT, child, folders::FOLDERS};

/// A text file that may have been decoded wrongly, and the reason for the doubt.
#[derive(Clone)]
pub struct DoubtfulText {
    path: PathBuf,
    doubt: Doubt,
}

impl DoubtfulText {
    /// Returns `None` if the file is valid Unicode, or is not a plain file.
    fn of_file(path: &Path) -> Option<Self> {
        Self::of(
            Source::within(path.parent()?, path.to_owned())
                .read(TEXT_LIMIT)
                .ok()?,
        )
    }

    /// A warning if the file at `path` is not valid Unicode.
    pub fn warning(path: &Path) -> Option<Problem> {
        Self::of_file(path).as_ref().map(Problem::from)
    }

    fn of(File { path, bytes }: File) -> Option<Self> {
        let doubt = *lian_text::decode_with(&bytes, &Hints::default())
            .doubts
            .first()?;
        Some(Self { path, doubt })
    }
}

impl From<&DoubtfulText> for Problem {
    fn from(DoubtfulText { path, doubt }: &DoubtfulText) -> Self {
        Self::new(
            path,
            phrase!(
                "mod-encoding",
                "{doubt}; if that is wrong, save it as UTF-8"; doubt = *doubt
            ),
        )
    }
}

impl Content {
    /// The manifests, RON files and Fluent files of mods that may have been decoded wrongly.
    pub fn doubtful_texts(&self) -> Vec<DoubtfulText> {
        let manifests = self
            .layers
            .iter()
            .filter_map(|layer| DoubtfulText::of_file(&child(layer, MANIFEST)));
        let sources = FOLDERS.iter().flat_map(|folder| {
            self.sources(folder, &["ron", "ftl"])
                .into_values()
                .flatten()
        });
        let files = sources
            .filter(|source| !source.is_built_in())
            .filter_map(|source| source.read(TEXT_LIMIT).ok());
        manifests
            .chain(files.filter_map(DoubtfulText::of))
            .collect()
    }
}
