//! Collects the faces of a tile set while it is read, and checks that they can be told apart.

use std::path::Path;

use lian_text::{Name, Phrase, phrase};
use resvg::tiny_skia::IntSize;

use super::{FacePicture, TileSet};
use crate::{
    artwork::{Artwork, Crop, Fit, Likeness, PHOTOS},
    folders::has_extension,
};

/// A face that has been read, with a label for messages.
pub(super) struct Entry {
    pub(super) label: Phrase,
    pub(super) pictures: Vec<FacePicture>,
}

impl TileSet {
    pub(super) fn of(name: Name, entries: Vec<Entry>, is_smooth: bool) -> Self {
        let finish = |picture: FacePicture| match is_smooth {
            true => picture,
            false => FacePicture {
                artwork: picture.artwork.crisp(),
                ..picture
            },
        };
        let face = |entry: Entry| entry.pictures.into_iter().map(finish).collect();
        let faces = entries.into_iter().map(face).collect();
        Self::with_faces(name, faces)
    }
}

/// A JPEG or a HEIC is assumed to be a photo, and fills its tile. Other formats may have an outline
/// that should not be cropped.
pub(crate) fn usual_fit(path: &Path) -> Fit {
    match has_extension(path, &PHOTOS) {
        true => Fit::Cover,
        false => Fit::Contain,
    }
}

impl FacePicture {
    /// A picture with no crop of its own. An upright photo keeps its top, where the heads are.
    pub(super) fn uncropped(artwork: Artwork, fit: Fit) -> Self {
        let is_upright = |size: IntSize| size.height() * 4 > size.width() * 5;
        let artwork = match fit == Fit::Cover && artwork.size().is_some_and(is_upright) {
            true => artwork.cropped(Crop::default()),
            false => artwork,
        };
        Self { artwork, fit }
    }
}

/// Drops each picture that an earlier face already has, and warns of duplicate, blank and similar
/// pictures. `warn` receives the label of the later face.
pub(super) fn without_duplicates(
    entries: Vec<Entry>,
    mut warn: impl FnMut(&Phrase, Phrase),
) -> Vec<Entry> {
    let mut kept: Vec<(Entry, Vec<Likeness>)> = Vec::new();
    for mut entry in entries {
        let label = &entry.label;
        let has = |other: &Entry, picture: &FacePicture| other.pictures.contains(picture);
        let twin = kept
            .iter()
            .find(|(kept, _)| entry.pictures.iter().any(|picture| has(kept, picture)));
        if let Some((twin, _)) = twin {
            let cause = match twin.label == *label {
                true => phrase!(
                    "face-twice",
                    "{label} is in the set twice, and is used once",
                    label = label
                ),
                false => phrase!(
                    "face-same",
                    "{label} is the same picture as {other}, and is left out",
                    label = label,
                    other = &twin.label
                ),
            };
            warn(label, cause);
            entry
                .pictures
                .retain(|picture| kept.iter().all(|(kept, _)| !has(kept, picture)));
            if entry.pictures.is_empty() {
                continue;
            }
        }
        let likeness = |picture: &FacePicture| Likeness::of(&picture.artwork, picture.fit);
        let looks: Vec<_> = entry.pictures.iter().map(likeness).collect();
        let is_like = |other: &Likeness| looks.iter().any(|look| look.is_like(other));
        if looks.iter().any(Likeness::is_blank) {
            warn(
                label,
                phrase!("face-blank", "{label} comes out blank", label = label),
            );
        } else if let Some((other, _)) = kept.iter().find(|(_, looks)| looks.iter().any(is_like)) {
            let cause = phrase!(
                "face-alike",
                "{label} looks like {other}, but does not match it",
                label = label,
                other = &other.label
            );
            warn(label, cause);
        }
        kept.push((entry, looks));
    }
    kept.into_iter().map(|(entry, _)| entry).collect()
}
