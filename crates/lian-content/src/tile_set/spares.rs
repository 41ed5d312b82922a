//! The built-in faces that fill up a tile set with fewer faces than a level needs.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{FacePicture, TileSet};
use crate::{Format, artwork::Likeness, built_in};

/// The built-in sets that supply spare faces, in the order in which they are used.
const SPARE_SETS: [&str; 5] = ["china", "garden", "menagerie", "banquet", "mahjong"];

/// Every built-in face, without duplicates.
static BUILT_IN: LazyLock<Vec<Vec<FacePicture>>> = LazyLock::new(|| {
    let mut faces = Vec::new();
    for stem in SPARE_SETS {
        for face in built_in(&format!("tilesets/{stem}.ron"), TileSet::parse)
            .faces
            .iter()
        {
            if !faces.contains(face) {
                faces.push(face.clone());
            }
        }
    }
    faces
});

/// A set's spare faces. They are chosen only when a level first needs a spare, because choosing
/// them draws every picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Spares(Arc<OnceLock<Vec<&'static Vec<FacePicture>>>>);

impl Spares {
    /// The built-in faces that look like none of `own`.
    pub(super) fn for_faces(&self, own: &[Vec<FacePicture>]) -> &[&'static Vec<FacePicture>] {
        self.0.get_or_init(|| {
            let likeness = |picture: &FacePicture| Likeness::of(&picture.artwork, picture.fit);
            let taken: Vec<_> = own.iter().flatten().map(likeness).collect();
            let is_taken = |look: Likeness| taken.iter().any(|other| other.is_like(&look));
            let is_free = |face: &&Vec<FacePicture>| !face.iter().map(likeness).any(is_taken);
            BUILT_IN.iter().filter(is_free).collect()
        })
    }
}

/// The spares are derived from a set's faces, so they never make two sets unequal.
impl PartialEq for Spares {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
