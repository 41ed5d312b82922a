//! Reads a file of records, and remembers enough to read it again in another encoding.

use std::path::{Path, PathBuf};

use lian_gomoku::{
    Rule,
    record::{self, Collection, Encoding, Options},
};

use crate::content::{File, Problem};

/// A file, and how to read it.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The user's choice. After reading, the one that was used, if that leaves any doubt.
    pub(crate) encoding: Option<Encoding>,
    /// In place of each game's own.
    pub(crate) rule: Option<Rule>,
    /// Whether it is in the history. The game may have written it, and then it has to open at any length.
    pub(crate) is_own: bool,
}

impl Source {
    pub(crate) fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            encoding: None,
            rule: None,
            is_own: false,
        }
    }

    /// The file's name without its extension.
    pub(crate) fn name(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// `language` is the interface's, which settles the encoding of a short text.
    pub(crate) fn read(&self, language: &str) -> Result<Collection, Problem> {
        let limit = if self.is_own {
            isize::MAX as usize
        } else {
            record::MAX_BYTES
        };
        let file = File::read(&self.path, limit)?;
        let options = Options::default()
            .with_any_length()
            .with_encoding(self.encoding)
            .with_language(language);
        let mut collection =
            record::open(&file.bytes, &options).map_err(|error| file.problem(error))?;
        if let Some(rule) = self.rule {
            collection
                .games
                .iter_mut()
                .for_each(|game| game.set_rule(rule));
        }
        Ok(collection)
    }

    /// What standard error is told about a `collection` that was read from here.
    pub(crate) fn warnings(&self, collection: &Collection) -> Vec<Problem> {
        let assumed = collection.encoding.filter(|_| self.encoding.is_none());
        let assumed = assumed
            .map(|encoding| format!("the text was read as {encoding}; --encoding chooses another"));
        let further = Some(collection.further_omissions).filter(|&count| count > 0);
        let further = further.map(|count| format!("{count} more parts are left out"));
        let causes = assumed
            .into_iter()
            .chain(collection.omissions.iter().map(ToString::to_string))
            .chain(further);
        causes
            .map(|cause| Problem::new(&self.path, cause))
            .collect()
    }
}
