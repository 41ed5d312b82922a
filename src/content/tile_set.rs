//! The pictures on the tiles.

use std::{path::Path, sync::Arc};

use bevy::prelude::{Asset, Component, Reflect, ReflectComponent};
use lian_text::{Name, Version};
use lian_tiles::Face;
use serde::Deserialize;
use twemoji_assets::svg::SvgTwemojiAsset;

use super::{
    LookError, Problem, Problems, Source, TEXT_LIMIT, built_in, extension, loader::Format, picture,
};

const MOST_FACES: usize = 256;

/// The pictures on a board's tiles. Put one beside a [`TileBoard`](crate::tiles::TileBoard), at any time.
///
/// A level with more faces than the set has uses its pictures again, with pips along their top edge. A set is
/// also an asset, for a [`TileSetHandle`](crate::tiles::TileSetHandle).
///
/// ```
/// # use lian::tiles::TileSet;
/// let star = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M4 0L7 8L0 3H8L1 8z"/></svg>"#;
/// assert!(TileSet::new(["🚀", "🪐", star]).is_ok());
/// assert!(TileSet::new(["🚀", "🚀"]).is_err());
/// ```
#[derive(Asset, Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct TileSet {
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
    /// A set of 1 to 256 different faces. Each is an emoji, or the text of an SVG picture.
    ///
    /// # Errors
    /// If there are too few or too many, or one is there twice or cannot be drawn.
    pub fn new(faces: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, LookError> {
        let faces: Vec<_> = faces
            .into_iter()
            .map(|face| face.as_ref().to_owned())
            .collect();
        let draw = |face: &str| match face.trim_start().starts_with('<') {
            true => picture::from_svg(face.as_bytes())
                .map(Arc::from)
                .map_err(|cause| format!("a picture {cause}")),
            false => {
                emoji(face).ok_or_else(|| format!("{face:?} is not an emoji or an SVG picture"))
            }
        };
        Self::of(Name::from("Custom"), &faces, draw, |_, cause| {
            Problem::new("tile set", cause)
        })
        .map_err(LookError)
    }

    /// `problem` gets the text that a cause is about.
    fn of(
        name: Name,
        faces: &[String],
        draw: impl Fn(&str) -> Result<Arc<str>, String>,
        problem: impl Fn(&str, String) -> Problem,
    ) -> Result<Self, Problems> {
        if !(1..=MOST_FACES).contains(&faces.len()) {
            return Err(problem("faces", format!("a tile set has 1 to {MOST_FACES} faces")).into());
        }
        let (mut pictures, mut problems) = (Vec::new(), Vec::new());
        for face in faces {
            let mut complain =
                |cause: String| problems.push(problem(&format!("\"{face}\""), cause));
            match draw(face) {
                // Two faces that look the same would refuse to match.
                Ok(picture) if pictures.contains(&picture) => {
                    complain(format!("{face:?} is in the set twice"))
                }
                Ok(picture) => pictures.push(picture),
                Err(cause) => complain(cause),
            }
        }
        if problems.is_empty() {
            Ok(Self { name, pictures })
        } else {
            Err(problems)
        }
    }

    /// The picture of `face`, and how many lower faces share it, for levels with more faces than the set has.
    pub(crate) fn picture(&self, face: Face) -> (&str, usize) {
        (
            &self.pictures[face.index() % self.pictures.len()],
            face.index() / self.pictures.len(),
        )
    }
}

/// Keyboards differ on whether they add the selector that asks for an emoji's coloured form.
fn emoji(face: &str) -> Option<Arc<str>> {
    let asset = SvgTwemojiAsset::from_emoji(face)
        .or_else(|| SvgTwemojiAsset::from_emoji(&face.replace('\u{FE0F}', "")));
    asset.map(|asset| asset.data.0.into())
}

/// How to read the file that `face` names, if it names one.
fn reader(face: &str) -> Option<fn(&[u8]) -> Result<String, String>> {
    match extension(Path::new(face)).as_str() {
        "svg" => Some(picture::from_svg),
        "png" => Some(picture::from_png),
        _ => None,
    }
}

fn load(set: &Source, face: &str) -> Result<Arc<str>, String> {
    let Some(embed) = reader(face) else {
        return emoji(face).ok_or_else(|| format!("{face:?} is not an emoji, an .svg or a .png"));
    };
    let source = set.neighbour(face).ok_or_else(|| {
        format!("the picture {face:?} must be in this file's folder, or below it")
    })?;
    let file = source
        .read(TEXT_LIMIT)
        .map_err(|problem| format!("the picture cannot be read: {problem}"))?;
    embed(&file.bytes)
        .map(Arc::from)
        .map_err(|cause| format!("the picture {face:?} {cause}"))
}

impl Format for TileSet {
    const EXTENSIONS: &[&str] = &["tileset.ron"];

    fn parse(source: &Source) -> Result<Self, Problems> {
        let (TileSetFile { name, faces, .. }, file) = source.ron()?;
        Self::of(
            name,
            &faces,
            |face| load(source, face),
            |needle, cause| file.problem_at(needle, cause),
        )
    }

    fn neighbours(source: &Source) -> Vec<Source> {
        let written = source.ron().into_iter();
        let faces = written.flat_map(|(set, _): (TileSetFile, _)| set.faces);
        let files = faces.take(MOST_FACES).filter(|face| reader(face).is_some());
        files.filter_map(|face| source.neighbour(&face)).collect()
    }
}

impl Default for TileSet {
    fn default() -> Self {
        built_in("tilesets/garden.ron", Self::parse)
    }
}
