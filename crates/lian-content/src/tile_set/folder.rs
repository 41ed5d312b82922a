//! Reads a folder of pictures as a tile set.

use std::{collections::BTreeSet, path::PathBuf};

use lian_text::{Name, Phrase, phrase};

use super::{
    FacePicture, MAX_FACES, TileSet,
    entries::{Entry, usual_fit, without_duplicates},
};
use crate::{
    Content, Format, Problem, Problems, Reader, Source,
    artwork::PIECE_PIXELS,
    file_name,
    folders::{Sources, descendants},
    reader::is_picture,
};

/// If no picture in a folder has a side longer than this, the folder is treated as pixel art.
pub(crate) const PIXEL_ART_SIDE: u32 = 64;

impl TileSet {
    /// Makes a set from the pictures in and below a folder. An unusable picture is left out, with a
    /// warning.
    pub(crate) fn of_folder(folder: &Source, reader: &mut Reader) -> Result<Self, Problems> {
        let problem = |cause: Phrase| Problem::new(folder.path(), cause);
        let mut paths = descendants(folder.path());
        paths.retain(|path| is_picture(path));
        if paths.len() > MAX_FACES {
            let cause = phrase!(
                "too-many-pictures",
                "only the first {limit} of its {count} pictures are used",
                limit = MAX_FACES,
                count = paths.len()
            );
            reader.warnings.push(problem(cause));
        }
        let (mut entries, mut refusals) = (Vec::new(), Problems::new());
        for path in paths.into_iter().take(MAX_FACES) {
            let (label, fit) = (
                Phrase::verbatim(format!("{:?}", file_name(&path))),
                usual_fit(&path),
            );
            match reader.picture(&folder.with_path(path), "", PIECE_PIXELS) {
                Ok(artwork) => entries.push(Entry {
                    label,
                    pictures: vec![FacePicture::uncropped(artwork, fit)],
                }),
                Err(cause) => refusals.push(problem(cause)),
            }
        }
        if entries.is_empty() {
            return Err(refusals);
        }
        reader.warnings.append(&mut refusals);
        let is_small = |picture: &FacePicture| {
            let size = picture.artwork.size();
            size.is_some_and(|size| size.width().max(size.height()) <= PIXEL_ART_SIDE)
        };
        let is_smooth = !entries
            .iter()
            .flat_map(|entry| &entry.pictures)
            .all(is_small);
        let entries = without_duplicates(entries, |_, cause| reader.warnings.push(problem(cause)));
        let name = Name::from(&*file_name(folder.path()));
        Ok(Self::of(name, entries, is_smooth))
    }
}

impl Content {
    /// The sources of all tile sets: the RON files, and each folder of pictures that no RON file
    /// uses.
    pub(crate) fn tile_sets(&self) -> Sources {
        let mut sets = self.sources("tilesets", &["ron"]);
        let written = sets.values().flatten().filter(|set| !set.is_built_in());
        let used: BTreeSet<PathBuf> = written
            .flat_map(|set| TileSet::neighbours(set).unwrap_or_default())
            .map(|picture| picture.path().to_owned())
            .collect();
        let layer_index = |source: &Source| {
            let mut layers = self.layers.iter();
            layers.position(|layer| !source.is_built_in() && source.path().starts_with(layer))
        };
        for folder in self
            .entries("tilesets")
            .filter(|entry| !entry.is_built_in())
        {
            let files = descendants(folder.path());
            let has_file = folder.path().with_added_extension("ron").exists();
            let is_used = has_file || files.iter().any(|file| used.contains(file));
            if !is_used && files.iter().any(|file| is_picture(file)) {
                let layers = sets.entry(file_name(folder.path())).or_default();
                layers.push(folder);
                layers.sort_by_key(layer_index);
            }
        }
        sets
    }
}
