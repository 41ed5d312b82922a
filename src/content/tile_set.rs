//! The pictures on the tiles.

use lian_text::Version;
use lian_tiles::Face;
use serde::Deserialize;
use twemoji_assets::svg::SvgTwemojiAsset;

use super::{Content, Problem, TEXT_LIMIT};

const VERSION: u32 = 1;

/// At least one picture, each an SVG document.
#[derive(bevy::prelude::Component, Clone, Debug)]
pub(crate) struct TileSet(Vec<&'static str>);

#[derive(Deserialize)]
#[serde(rename = "TileSet", deny_unknown_fields)]
struct TileSetFile {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    faces: Vec<String>,
}

impl Content {
    pub(crate) fn tile_set(&self) -> Result<TileSet, Problem> {
        let file = self.find("tilesets/garden", &["ron"], TEXT_LIMIT)?;
        let TileSetFile { faces, .. } =
            lian_text::from_ron(&file.bytes, VERSION).map_err(|error| file.problem(error))?;
        if faces.is_empty() {
            return Err(file.problem("a tile set needs at least one face"));
        }
        let picture = |emoji: &String| {
            // Keyboards differ on whether they add the selector that asks for an emoji's coloured form.
            let bare = || SvgTwemojiAsset::from_emoji(&emoji.replace('\u{FE0F}', ""));
            let asset = SvgTwemojiAsset::from_emoji(emoji).or_else(bare);
            asset.map(|asset| asset.data.0).ok_or_else(|| file.problem(format!("{emoji:?} is not an emoji")))
        };
        faces.iter().map(picture).collect::<Result<_, _>>().map(TileSet)
    }
}

impl TileSet {
    /// The picture of `face`, and how many lower faces share it, for levels with more faces than the set has.
    pub(crate) fn picture(&self, face: Face) -> (&'static str, usize) {
        (self.0[face.index() % self.0.len()], face.index() / self.0.len())
    }
}

impl Default for TileSet {
    fn default() -> Self {
        Content::default().or_built_in(Content::tile_set, drop)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_built_in_faces_all_differ() {
        let TileSet(faces) = TileSet::default();
        assert_eq!((faces.len(), faces.iter().collect::<HashSet<_>>().len()), (64, 64));
    }
}
