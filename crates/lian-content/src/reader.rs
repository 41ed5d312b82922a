//! What the parsers share while they read: the pictures, the memory that those take, and the warnings.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Problems, Source, cache::Cache, extension, folders::has_extension};
use crate::artwork::{self, Artwork, EXTENSIONS};
use lian_text::{Hints, Phrase, phrase};

/// The longest picture or font.
pub(super) const PICTURE_LIMIT: usize = 32 << 20;
/// For all the pictures and fonts of one mod, once they are scaled.
const MOST_MEMORY: usize = 256 << 20;

#[derive(Default)]
pub struct Reader {
    /// What works, but is hardly what was meant.
    pub warnings: Problems,
    pub(super) cache: Cache,
    /// Whether the pictures of mods are left for a later reading, since they may take seconds.
    pub(super) is_hurried: bool,
    /// Tells when the result is no longer wanted.
    pub(super) cancellation: Option<Box<dyn Fn() -> bool + Send>>,
    /// By their path, and a hash of how they were asked for.
    pictures: BTreeMap<(PathBuf, u64), Result<Artwork, Phrase>>,
    memory: BTreeMap<Option<String>, usize>,
}

impl Reader {
    pub(super) fn with_cache(folder: Option<PathBuf>) -> Self {
        Self {
            cache: Cache::new(folder),
            ..Self::default()
        }
    }

    pub(super) fn skips(&self, source: &Source) -> bool {
        self.is_hurried && !source.is_built_in()
    }

    /// The picture that `file` calls `name`, or a sentence that says why there is none.
    pub(super) fn named_picture(
        &mut self,
        file: &Source,
        name: &str,
        style: &str,
        pixels: u32,
    ) -> Result<Artwork, Phrase> {
        let source = file.neighbour(name).ok_or_else(|| {
            phrase!(
                "picture-outside",
                "the picture {name} must be in this file's folder, or below it",
                name = format!("{name:?}")
            )
        })?;
        self.picture(&source, style, pixels)
    }

    /// A picture with at most about `pixels` pixels. An SVG takes its colours from `style`.
    pub(super) fn picture(
        &mut self,
        source: &Source,
        style: &str,
        pixels: u32,
    ) -> Result<Artwork, Phrase> {
        let key = (source.path().to_owned(), artwork::hash((style, pixels)));
        if let Some(known) = self.pictures.get(&key) {
            return known.clone();
        }
        let picture = self.counted(source, |reader| reader.decode(source, style, pixels));
        self.pictures.insert(key, picture.clone());
        picture
    }

    /// Makes a picture for the mod of `source`, if that has memory left.
    pub(super) fn counted(
        &mut self,
        source: &Source,
        make: impl FnOnce(&mut Self) -> Result<Artwork, Phrase>,
    ) -> Result<Artwork, Phrase> {
        if self.is_cancelled() {
            return Err(phrase!("cancelled", "loading was cancelled"));
        }
        self.spend(source, 0)?;
        let picture = make(self)?;
        self.spend(source, picture.bytes()).map(|()| picture)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancellation.as_ref().is_some_and(|is_due| is_due())
    }

    fn decode(&mut self, source: &Source, style: &str, pixels: u32) -> Result<Artwork, Phrase> {
        let name = format!("{:?}", super::file_name(source.path()));
        let unreadable = |cause: Phrase| {
            phrase!(
                "picture-unreadable",
                "the picture {name} cannot be read: {cause}",
                name = name;
                cause = cause
            )
        };
        let file = source
            .read(PICTURE_LIMIT)
            .map_err(|problem| unreadable(problem.cause().clone()))?;
        let picture = if extension(&file.path) != "svg" {
            let id = artwork::hash((&file.bytes, pixels));
            let scaled = self.cache.get(id, || artwork::decode(&file.bytes, pixels));
            scaled.map(|scaled| Artwork::from_pixels(id, scaled))
        } else {
            let text = lian_text::decode_xml(&file.bytes, &Hints::default()).text;
            if let Some(cause) = lian_text::explain_zero_bytes(&text) {
                return Err(unreadable(cause));
            }
            if source.is_built_in() {
                Ok(Artwork::trusted(&text))
            } else {
                Artwork::from_svg(&text, style, pixels)
            }
        };
        picture.map_err(|refusal| {
            phrase!(
                "picture-refused",
                "the picture {name} {refusal}",
                name = name;
                refusal = refusal
            )
        })
    }

    /// Counts memory against the mod of `source`.
    pub(super) fn spend(&mut self, source: &Source, bytes: usize) -> Result<(), Phrase> {
        let spent = self
            .memory
            .entry(source.owner().map(String::from))
            .or_default();
        *spent += bytes;
        match *spent <= MOST_MEMORY {
            true => Ok(()),
            false => Err(phrase!(
                "mod-memory",
                "the pictures and fonts of one mod may take {limit} MiB once they are scaled",
                limit = MOST_MEMORY >> 20
            )),
        }
    }
}

pub(super) fn is_picture(path: &std::path::Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// A kind of file in a mod that an asset server can load too.
pub trait Format: Sized {
    /// The endings of its files, for a load that names no type. A load that names one takes a file of any name.
    const EXTENSIONS: &[&str];

    /// Reads a file of this kind.
    ///
    /// # Errors
    /// All that is wrong with the file.
    fn parse(source: &Source, reader: &mut Reader) -> Result<Self, Problems>;

    /// The files that parsing will ask for. `None` if the file is too broken to tell.
    fn neighbours(_: &Source) -> Option<Vec<Source>> {
        Some(Vec::new())
    }
}
