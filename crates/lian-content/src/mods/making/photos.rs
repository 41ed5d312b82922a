//! Changes the faces of a design's tile set.

use std::path::PathBuf;

use lian_text::{Phrase, phrase};

use super::{
    Design,
    design::{Stemmed, path_in},
};
use crate::{
    artwork::{Crop, Fit},
    is_picture,
    tile_set::{
        MAX_FACES,
        entries::usual_fit,
        written::{TileSetFile, WrittenFace},
    },
};

/// A face of the tile set. A face with several pictures is represented by its first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// The picture at this path. With no crop, the picture is shown whole.
    Picture(String, Option<Crop>),
    /// An emoji or a few characters.
    Text(String),
}

impl Design {
    /// The faces that are listed in the tile set, in order.
    pub fn faces(&self) -> Vec<Face> {
        let Some(Stemmed { file: set, .. }) = &self.tiles else {
            return Vec::new();
        };
        let face = |written: &WrittenFace| {
            let name = written.texts().first().cloned().unwrap_or_default();
            let covers = set.fit.unwrap_or(usual_fit(name.as_ref())) == Fit::Cover;
            let crop = set.crops.get(&name).copied().or(covers.then(Crop::default));
            match is_picture(name.as_ref()) {
                true => Face::Picture(path_in("tilesets", &name), crop),
                false => Face::Text(name),
            }
        };
        set.faces.iter().map(face).collect()
    }

    /// Adds the picture in the file `origin` as a face, which fills its tile if it has a `crop`.
    pub fn add_face(&mut self, origin: PathBuf, crop: Option<Crop>) -> Result<(), Phrase> {
        let before = self.faces().len();
        if before >= MAX_FACES {
            return Err(phrase!(
                "set-full",
                "the tile set is full, with {limit} faces",
                limit = MAX_FACES
            ));
        }
        let mut tiles = self.tiles.take().unwrap_or_else(|| Stemmed {
            stem: self.free_stem("tilesets", &self.stem),
            file: TileSetFile::new(self.name().clone()),
        });
        let name = self.adopt("tilesets", &tiles.stem, &origin);
        tiles
            .file
            .crops
            .extend(crop.map(|crop| (name.clone(), crop)));
        tiles.file.faces.push(WrittenFace::One(name));
        if let Some(campaign) = self.campaign.as_mut().filter(|_| before == 0) {
            campaign.file.tileset = Some(tiles.stem.clone());
        }
        self.tiles = Some(tiles);
        self.refit_levels(before);
        Ok(())
    }

    /// Removes the face at `index`, and the tile set with its last face. The face's photo leaves the
    /// whole mod, so that it is not sent by accident.
    pub fn remove_face(&mut self, index: usize) {
        let (before, photos) = (self.faces().len(), self.photos());
        let Some(Stemmed { file: set, .. }) = self.tiles.as_mut().filter(|_| index < before) else {
            return;
        };
        for name in set.faces.remove(index).texts() {
            set.crops.remove(name);
        }
        let emptied = self
            .tiles
            .take_if(|tiles| tiles.file.faces.is_empty() && tiles.file.pictures().count() == 0);
        if let Some((tiles, campaign)) = emptied.zip(self.campaign.as_mut()) {
            campaign.file.tileset.take_if(|stem| *stem == tiles.stem);
        }
        self.refit_levels(before);
        let left = self.photos();
        for photo in photos.iter().filter(|photo| !left.contains(photo)) {
            self.remove_from_theme(photo);
            self.replace_in_campaign(photo);
        }
    }

    /// The origins of the faces that are pictures.
    pub fn photos(&self) -> Vec<PathBuf> {
        let origin = |face| match face {
            Face::Picture(path, _) => Some(self.origin(&path)),
            Face::Text(_) => None,
        };
        self.faces().into_iter().filter_map(origin).collect()
    }

    /// Chooses the part of its photo that the face at `index` shows.
    pub fn crop_face(&mut self, index: usize, crop: Crop) {
        if let Some(Stemmed { file: set, .. }) = &mut self.tiles
            && let Some(name) = set.faces.get(index).and_then(|face| face.texts().first())
        {
            set.crops.insert(name.clone(), crop);
        }
    }
}
