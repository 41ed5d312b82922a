//! The state that parsers share while loading: decoded pictures, their memory use, and warnings.

use std::{collections::BTreeMap, io::Read, path::PathBuf};

use flate2::read::GzDecoder;

use super::{File, Problems, Source, cache::Cache, folders::has_extension, too_long};
use crate::artwork::{self, Artwork, EXTENSIONS, SvgBudget};
use lian_text::{Hints, Phrase, phrase};

/// The size limit of a picture's file, in bytes. A JPEG of 200 megapixels takes about half.
pub(super) const PICTURE_LIMIT: usize = 128 << 20;
/// The size limit of a font, and of an SVG's text after unpacking, in bytes.
pub(super) const FONT_AND_SVG_LIMIT: usize = 32 << 20;
/// Raise this when [`artwork::decode`] gives other pixels than before, so that none come from the
/// cache.
const DECODER_VERSION: u8 = 2;
/// The memory limit for all the pictures and fonts of one mod, after scaling.
const MAX_MEMORY: usize = 256 << 20;

/// The state that parsers share while loading. It decodes each picture once, limits the memory that
/// each mod uses, and collects warnings.
#[derive(Default)]
pub struct Reader {
    /// Things that work, but are probably not what the author meant.
    pub warnings: Problems,
    pub(super) cache: Cache,
    /// Whether the pictures of mods are left for a later load, because they may take seconds.
    pub(super) skips_mod_pictures: bool,
    /// Returns true when the result is no longer wanted.
    pub(super) cancellation: Option<Box<dyn Fn() -> bool + Send>>,
    /// The pictures read so far, by path and by a hash of the requested style and size.
    pictures: BTreeMap<(PathBuf, u64), Result<Artwork, Phrase>>,
    memory: BTreeMap<Option<String>, usize>,
    svg_budgets: BTreeMap<Option<String>, SvgBudget>,
    /// If this is set, the pictures of mods are not read. It only notes how many pixels each needs.
    pub(super) needs: Option<BTreeMap<PathBuf, u32>>,
}

impl Reader {
    #[cfg(feature = "mods")]
    pub(super) fn with_cache(folder: Option<PathBuf>) -> Self {
        Self {
            cache: Cache::new(folder),
            ..Self::default()
        }
    }

    pub(super) fn skips(&self, source: &Source) -> bool {
        self.skips_mod_pictures && !source.is_built_in()
    }

    /// Reads the picture that `file` refers to as `name`. The error is a complete sentence.
    pub(super) fn named_picture(
        &mut self,
        file: &Source,
        name: &str,
        style: &str,
        pixels: u32,
    ) -> Result<Artwork, Phrase> {
        self.picture(&picture_beside(file, name)?, style, pixels)
    }

    /// Reads the part of a photo that `crop` chooses. The whole photo is not kept.
    #[cfg(feature = "tiles")]
    pub(super) fn cropped_picture(
        &mut self,
        file: &Source,
        name: &str,
        crop: artwork::Crop,
    ) -> Result<Artwork, Phrase> {
        let source = picture_beside(file, name)?;
        self.need(&source, crop.needed_pixels());
        self.within_memory_limit(&source, |reader| {
            Ok(reader
                .decode(&source, "", artwork::PHOTO_PIXELS)?
                .cropped(crop))
        })
    }

    /// Notes that the picture at `source` is shown with up to `pixels` pixels.
    pub(super) fn need(&mut self, source: &Source, pixels: u32) {
        if let Some(needs) = &mut self.needs {
            let most = needs.entry(source.path().to_owned()).or_default();
            *most = pixels.max(*most);
        }
    }

    /// Reads a picture, scaled to at most about `pixels` pixels. An SVG takes its colours from
    /// `style`.
    pub(super) fn picture(
        &mut self,
        source: &Source,
        style: &str,
        pixels: u32,
    ) -> Result<Artwork, Phrase> {
        self.need(source, pixels);
        let key = (source.path().to_owned(), artwork::hash((style, pixels)));
        if let Some(known) = self.pictures.get(&key) {
            return known.clone();
        }
        let picture =
            self.within_memory_limit(source, |reader| reader.decode(source, style, pixels));
        self.pictures.insert(key, picture.clone());
        picture
    }

    /// Calls `make` if the mod of `source` has memory left, and counts the picture's memory.
    pub(super) fn within_memory_limit(
        &mut self,
        source: &Source,
        make: impl FnOnce(&mut Self) -> Result<Artwork, Phrase>,
    ) -> Result<Artwork, Phrase> {
        if self.is_cancelled() {
            return Err(phrase!("cancelled", "loading was cancelled"));
        }
        self.count_memory(source, 0)?;
        let picture = make(self)?;
        self.count_memory(source, picture.bytes()).map(|()| picture)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancellation.as_ref().is_some_and(|is_due| is_due())
    }

    pub(super) fn decode(
        &mut self,
        source: &Source,
        style: &str,
        pixels: u32,
    ) -> Result<Artwork, Phrase> {
        if self.needs.is_some() {
            return Ok(Artwork::trusted(""));
        }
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
        let picture = if !is_svg(&file.path) {
            let id = artwork::hash((&file.bytes, pixels, DECODER_VERSION));
            let scaled = self.cache.get(id, || artwork::decode(&file.bytes, pixels));
            scaled.map(|scaled| Artwork::from_pixels(id, scaled))
        } else {
            let text = svg_text(&file).map_err(unreadable)?;
            if source.is_built_in() {
                Ok(Artwork::trusted(&text))
            } else {
                let budget = self.svg_budgets.entry(source.owner().map(String::from));
                Artwork::from_svg_within(&text, style, pixels, budget.or_default())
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

    /// Adds `bytes` to the memory used by the mod of `source`, and fails if that exceeds the limit.
    pub(super) fn count_memory(&mut self, source: &Source, bytes: usize) -> Result<(), Phrase> {
        let spent = self
            .memory
            .entry(source.owner().map(String::from))
            .or_default();
        *spent += bytes;
        match *spent <= MAX_MEMORY {
            true => Ok(()),
            false => Err(phrase!(
                "mod-memory",
                "the pictures and fonts of one mod may take {limit} MiB once they are scaled",
                limit = MAX_MEMORY >> 20
            )),
        }
    }
}

/// The picture that `file` refers to as `name`.
pub(super) fn picture_beside(file: &Source, name: &str) -> Result<Source, Phrase> {
    file.neighbour(name).ok_or_else(|| {
        phrase!(
            "picture-outside",
            "the picture {name} must be in this file's folder, or below it",
            name = format!("{name:?}")
        )
    })
}

pub(super) fn is_svg(path: &std::path::Path) -> bool {
    has_extension(path, &["svg", "svgz"])
}

/// The text of an SVG file, which may be packed with gzip.
pub(super) fn svg_text(file: &File) -> Result<String, Phrase> {
    let mut unpacked = Vec::new();
    let bytes = match file.bytes.starts_with(&[0x1F, 0x8B]) {
        true => {
            let mut text = GzDecoder::new(&*file.bytes).take(FONT_AND_SVG_LIMIT as u64 + 1);
            text.read_to_end(&mut unpacked)?;
            &unpacked
        }
        false => &*file.bytes,
    };
    if bytes.len() > FONT_AND_SVG_LIMIT {
        return Err(too_long(FONT_AND_SVG_LIMIT));
    }
    let text = lian_text::decode_xml(bytes, &Hints::default()).text;
    lian_text::explain_zero_bytes(&text).map_or(Ok(text.to_string()), Err)
}

/// Whether the file has the extension of a picture.
pub fn is_picture(path: &std::path::Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// A kind of mod file that an asset server can also load.
pub trait Format: Sized {
    /// The extensions that select this format when a load specifies no asset type. A load that
    /// specifies the type accepts any file name.
    const EXTENSIONS: &[&str];

    /// Reads a file of this kind.
    ///
    /// # Errors
    /// Every problem found in the file.
    fn parse(source: &Source, reader: &mut Reader) -> Result<Self, Problems>;

    /// The other files that parsing will read. Returns `None` if the file is too broken to tell.
    fn neighbours(_: &Source) -> Option<Vec<Source>> {
        Some(Vec::new())
    }
}
