//! The pictures on the tiles.

use std::{path::Path, sync::Arc};

use lian_text::{Name, Version};
use lian_tiles::Face;
use serde::Deserialize;
use twemoji_assets::svg::SvgTwemojiAsset;

use super::{Problems, Source, TEXT_LIMIT, built_in, extension, picture};

const MOST_FACES: usize = 256;

#[derive(bevy::prelude::Component, Clone, Debug, PartialEq)]
pub(crate) struct TileSet {
    pub(crate) name: Name,
    /// At least one. Each is an SVG element that fills its parent.
    pictures: Vec<Arc<str>>,
}

#[derive(Deserialize)]
#[serde(rename = "TileSet", deny_unknown_fields)]
struct TileSetFile {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    name: Name,
    faces: Vec<String>,
}

impl TileSet {
    pub(super) fn parse(source: &Source) -> Result<Self, Problems> {
        let (TileSetFile { name, faces, .. }, file) = source.ron()?;
        if !(1..=MOST_FACES).contains(&faces.len()) {
            return Err(file.problem_at("faces", format!("a tile set has 1 to {MOST_FACES} faces")).into());
        }
        let (mut pictures, mut problems) = (Vec::new(), Vec::new());
        for face in &faces {
            let mut complain = |cause: String| problems.push(file.problem_at(&format!("\"{face}\""), cause));
            match load(source, face) {
                // Two faces that look the same would refuse to match.
                Ok(picture) if pictures.contains(&picture) => complain(format!("{face:?} is in the set twice")),
                Ok(picture) => pictures.push(picture),
                Err(cause) => complain(cause),
            }
        }
        if problems.is_empty() { Ok(Self { name, pictures }) } else { Err(problems) }
    }

    /// The picture of `face`, and how many lower faces share it, for levels with more faces than the set has.
    pub(crate) fn picture(&self, face: Face) -> (&str, usize) {
        (&self.pictures[face.index() % self.pictures.len()], face.index() / self.pictures.len())
    }
}

fn load(set: &Source, face: &str) -> Result<Arc<str>, String> {
    let embed = match extension(Path::new(face)).as_str() {
        "svg" => picture::from_svg,
        "png" => picture::from_png,
        _ => {
            // Keyboards differ on whether they add the selector that asks for an emoji's coloured form.
            let asset = SvgTwemojiAsset::from_emoji(face)
                .or_else(|| SvgTwemojiAsset::from_emoji(&face.replace('\u{FE0F}', "")));
            return asset
                .map(|asset| asset.data.0.into())
                .ok_or_else(|| format!("{face:?} is not an emoji, an .svg or a .png"));
        }
    };
    let source = set
        .neighbour(face)
        .ok_or_else(|| format!("the picture {face:?} must be in this file's folder, or below it"))?;
    let file = source.read(TEXT_LIMIT).map_err(|problem| format!("the picture cannot be read: {problem}"))?;
    embed(&file.bytes).map(Arc::from).map_err(|cause| format!("the picture {face:?} {cause}"))
}

impl Default for TileSet {
    fn default() -> Self {
        built_in("tilesets/garden.ron", Self::parse)
    }
}
