//! Finds the text files of mods that are not in Unicode, so that their owners learn how they were read.

use std::path::{Path, PathBuf};

use lian_text::{Encoding, Hints};

use super::{Content, File, MANIFEST, Problem, Source, TEXT_LIMIT, folders::FOLDERS};

/// A file, and the encoding that it is taken to be in.
#[derive(Clone)]
pub(crate) struct AssumedEncoding {
    pub(crate) path: PathBuf,
    pub(crate) encoding: Encoding,
}

impl AssumedEncoding {
    /// `None` for a file in Unicode, and for what is no plain file.
    fn of_file(path: &Path) -> Option<Self> {
        Self::of(
            Source::within(path.parent()?, path.to_owned())
                .read(TEXT_LIMIT)
                .ok()?,
        )
    }

    /// A warning, if the file is not in Unicode.
    pub(crate) fn warning(path: &Path) -> Option<Problem> {
        Self::of_file(path).as_ref().map(Problem::from)
    }

    fn of(File { path, bytes }: File) -> Option<Self> {
        let encoding = Encoding::of(&bytes, &Hints::default());
        (!encoding.is_unicode()).then_some(Self { path, encoding })
    }
}

impl From<&AssumedEncoding> for Problem {
    fn from(AssumedEncoding { path, encoding }: &AssumedEncoding) -> Self {
        Self::new(
            path,
            format!("the text was read as {encoding}; if that is wrong, save it as UTF-8"),
        )
    }
}

impl Content {
    pub(crate) fn assumed_encodings(&self) -> Vec<AssumedEncoding> {
        let manifests = self
            .layers
            .iter()
            .filter_map(|layer| AssumedEncoding::of_file(&layer.join(MANIFEST)));
        let sources = FOLDERS.iter().flat_map(|folder| {
            self.sources(folder, &["ron", "ftl"])
                .into_values()
                .flatten()
        });
        let files = sources
            .filter(|source| !source.is_built_in())
            .filter_map(|source| source.read(TEXT_LIMIT).ok());
        manifests
            .chain(files.filter_map(AssumedEncoding::of))
            .collect()
    }
}
