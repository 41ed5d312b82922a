//! Reads a file of records, and remembers enough to read it again in another encoding.

use std::path::{Path, PathBuf};

use lian_content::Problem;
use lian_gomoku::{
    Rule,
    record::{self, Collection, Encoding, Options},
};
use lian_text::{Doubt, Phrase, phrase};

use super::{ChosenEncodings, encodings::Choice, files::Stamp, packed};

/// A file of records, and the options for reading the file.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The encoding that the user chose. After reading, the encoding that was used, if there is any
    /// doubt about it.
    pub(crate) encoding: Option<Encoding>,
    /// A rule that overrides each game's own rule.
    pub(crate) rule: Option<Rule>,
    /// Whether the file is in the history. Lian may have written such a file, so the file has to
    /// open whatever its size.
    pub(crate) is_own: bool,
    /// The file's stamp from before the file was read.
    pub(crate) stamp: Option<Stamp>,
    /// The encoding that the user chose for this file earlier.
    pub(crate) earlier: Option<Choice>,
}

impl Source {
    pub(crate) fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            encoding: None,
            rule: None,
            is_own: false,
            stamp: Stamp::of(path),
            earlier: None,
        }
    }

    /// A source that uses `encoding`, or else the encoding that the user chose for this file
    /// before.
    pub(crate) fn chosen(
        path: &Path,
        encoding: Option<Encoding>,
        earlier: &ChosenEncodings,
    ) -> Self {
        Self {
            encoding,
            earlier: earlier.get(path).cloned(),
            ..Self::new(path)
        }
    }

    /// Whether the file has changed since it was read or written.
    pub(crate) fn has_changed(&self) -> bool {
        Stamp::of(&self.path) != self.stamp
    }

    pub(crate) fn note_written(&mut self) {
        self.stamp = Stamp::of(&self.path);
    }

    /// The file's name without its extension.
    pub(crate) fn name(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// Reads the file. `language` is the interface language, which decides the encoding when a text
    /// is too short to tell.
    pub(crate) fn read(&self, language: &str) -> Result<Collection, Problem> {
        let read = |encoding| self.read_as(encoding, language);
        let Some(earlier) = self.earlier.as_ref().filter(|_| self.encoding.is_none()) else {
            return read(self.encoding);
        };
        if earlier.stamp == self.stamp {
            return read(earlier.encoding());
        }
        // A changed file may have been converted. In that case its encoding is unambiguous, or the
        // earlier choice no longer decodes the file.
        let is_damage = |doubt: &Doubt| matches!(doubt, Doubt::Damaged(_));
        let fits = |collection: &Collection| !collection.doubts.iter().any(is_damage);
        match read(None) {
            Ok(clear) if clear.doubts.is_empty() => Ok(clear),
            detected => read(earlier.encoding())
                .ok()
                .filter(fits)
                .map_or(detected, Ok),
        }
    }

    fn read_as(&self, encoding: Option<Encoding>, language: &str) -> Result<Collection, Problem> {
        let limit = if self.is_own {
            isize::MAX as usize
        } else {
            record::MAX_BYTES
        };

        let options = Options::default()
            .with_any_length()
            .with_encoding(encoding)
            .with_native_names(language.starts_with("zh"))
            .with_language(language);
        let mut collection = packed::open(&self.path, limit, &options, language)?;
        if let Some(rule) = self.rule {
            collection
                .games
                .iter_mut()
                .for_each(|game| game.set_rule(rule));
        }
        Ok(collection)
    }

    /// The warnings to print on standard error about a `collection` read from this file.
    pub(crate) fn warnings(&self, collection: &Collection) -> Vec<Problem> {
        let doubts = collection
            .doubts
            .iter()
            .map(|doubt| Phrase::from(doubt).then("; --encoding chooses another"));
        let causes = doubts.chain(omissions(collection));
        causes
            .map(|cause| Problem::new(&self.path, cause))
            .collect()
    }
}

/// Describes the parts of a file that could not be read.
pub(crate) fn omissions(collection: &Collection) -> impl Iterator<Item = Phrase> {
    let further = Some(collection.further_omissions).filter(|&count| count > 0);
    let further = further.map(|count| {
        phrase!(
            "more-left-out",
            "{count} more parts are left out",
            count = count
        )
    });
    collection.omissions.iter().map(Phrase::from).chain(further)
}
