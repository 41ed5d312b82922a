//! The pictures on the tiles.

pub(crate) mod entries;
#[cfg(feature = "mods")]
pub(crate) mod folder;
mod spares;
pub(crate) mod written;

use std::sync::Arc;

#[cfg(feature = "bevy")]
use bevy_ecs::reflect::ReflectComponent;
use lian_text::{Name, Phrase, phrase};
use lian_tiles::Face;
use twemoji_assets::svg::SvgTwemojiAsset;

use self::spares::Spares;
use super::{Format, LookError, Problem, built_in};
use crate::artwork::{Artwork, Fit, PIECE_PIXELS};

pub(crate) const MAX_FACES: usize = 256;

/// The pictures on a board's tiles. Insert a set on the entity of a `TileBoard` at any time.
///
/// A level with more faces than the set has takes the rest from the built-in sets. A set is also
/// an asset, for a `TileSetHandle`.
///
/// ```
/// # use lian_content::TileSet;
/// let star = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
///     <path d="M4 0L7 8L0 3H8L1 8z"/></svg>"#;
/// assert!(TileSet::new(["🚀", "🪐", star]).is_ok());
/// assert!(TileSet::new(["🚀", "🚀"]).is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(
        bevy_asset::Asset,
        bevy_ecs::component::Component,
        bevy_reflect::Reflect
    ),
    reflect(opaque, Component, Clone, Debug)
)]
pub struct TileSet {
    /// The name shown to the player.
    pub name: Name,
    /// There is at least one face, and each face has at least one picture.
    faces: Arc<[Vec<FacePicture>]>,
    spares: Spares,
}

/// One picture of a tile's face.
#[derive(Clone, Debug, PartialEq)]
pub struct FacePicture {
    /// The picture.
    pub artwork: Artwork,
    /// Whether the picture is shown whole or cropped to cover the tile.
    pub fit: Fit,
}

impl TileSet {
    /// A set of 1 to 256 different faces. Each is an emoji, or the text of an SVG picture.
    ///
    /// # Errors
    /// If there are too few or too many faces, or a face is repeated or cannot be drawn.
    pub fn new(faces: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, LookError> {
        let draw = |face: &str| match face.trim_start().starts_with('<') {
            true => Artwork::from_svg(face.trim_start(), "", PIECE_PIXELS)
                .map_err(|cause| format!("a picture {cause}")),
            false => {
                emoji(face).ok_or_else(|| format!("{face:?} is not an emoji or an SVG picture"))
            }
        };
        let (mut drawn, mut causes, mut count) = (Vec::new(), Vec::new(), 0);
        for face in faces.into_iter().take(MAX_FACES + 1) {
            let (face, fit) = (face.as_ref(), Fit::Contain);
            count += 1;
            match draw(face).map(|artwork| vec![FacePicture { artwork, fit }]) {
                // Two faces that look the same would not match each other, which confuses players.
                Ok(pictures) if drawn.contains(&pictures) => {
                    causes.push(format!("{face:?} is in the set twice"))
                }
                Ok(pictures) => drawn.push(pictures),
                Err(cause) => causes.push(cause),
            }
        }
        causes.extend(check_count(count).err().map(|cause| cause.to_string()));
        if !causes.is_empty() {
            let problem = |cause| Problem::new("tile set", cause);
            return Err(LookError(causes.into_iter().map(problem).collect()));
        }
        Ok(Self::with_faces(Name::from("Custom"), drawn.into()))
    }

    fn with_faces(name: Name, faces: Arc<[Vec<FacePicture>]>) -> Self {
        Self {
            name,
            faces,
            spares: Spares::default(),
        }
    }

    /// The number of faces that the set itself has, without built-in spares.
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// The pictures of `face`. If the set has too few faces, these are built-in pictures that do
    /// not resemble any of the set's own.
    pub fn pictures(&self, face: Face) -> &[FacePicture] {
        self.pictures_and_repeats(face.index()).0
    }

    /// The pictures of the face at `index`, and the number of earlier faces with the same pictures.
    /// That number is 0 until the built-in faces have also run out.
    pub fn pictures_and_repeats(&self, index: usize) -> (&[FacePicture], usize) {
        if let Some(own) = self.faces.get(index) {
            return (own, 0);
        }
        let spares = self.spares.for_faces(&self.faces);
        let count = self.faces.len() + spares.len();
        let place = index % count;
        let pictures = self
            .faces
            .get(place)
            .unwrap_or_else(|| spares[place - self.faces.len()]);
        (pictures, index / count)
    }
}

fn check_count(faces: usize) -> Result<(), Phrase> {
    match (1..=MAX_FACES).contains(&faces) {
        true => Ok(()),
        false => Err(phrase!(
            "face-count",
            "a tile set has 1 to {limit} faces",
            limit = MAX_FACES
        )),
    }
}

/// Finds an emoji's picture. Keyboards differ on whether they add U+FE0F, the selector for an
/// emoji's coloured form, so the lookup is also tried without it.
fn emoji(face: &str) -> Option<Artwork> {
    let asset = SvgTwemojiAsset::from_emoji(face)
        .or_else(|| SvgTwemojiAsset::from_emoji(&face.replace('\u{FE0F}', "")));
    asset.map(|asset| Artwork::trusted(asset.data.0))
}

impl Default for TileSet {
    fn default() -> Self {
        built_in("tilesets/china.ron", Self::parse)
    }
}
