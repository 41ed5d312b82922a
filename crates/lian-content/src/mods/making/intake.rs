//! Brings pictures and songs from outside to where a mod can take them from.

use std::{
    fs,
    path::{Path, PathBuf},
};

use lian_text::{Phrase, phrase};
use tempfile::TempDir;

use crate::{
    Content, Problem, Problems, Reader, Source,
    artwork::{Artwork, PHOTO_PIXELS},
    file_name, is_picture,
    sounds::{MOST_BYTES, is_recording},
    unused::fix_by_kind,
    writing::Scratch,
};

/// The pixels that are kept of a picture for showing it in the maker.
const THUMBNAIL_PIXELS: u32 = 160_000;

/// A hidden folder with copies of the files that have been added, so that the originals may go
/// away. The folder is deleted when this value is dropped.
pub struct Intake {
    scratch: Scratch,
    cache: Option<PathBuf>,
}

/// A file that the game can use, copied into an [`Intake`].
pub enum Taken {
    /// A picture's file, and a thumbnail of the whole picture.
    Picture(PathBuf, Artwork),
    /// A song's file.
    Song(PathBuf),
}

impl Intake {
    /// An intake in the folder `mods`. Pictures are decoded into the game's `cache`, so that loading
    /// the mod does not decode them again.
    pub fn new(mods: &Path, cache: Option<PathBuf>) -> Result<Self, Problem> {
        let scratch = Scratch::new_in(mods).map_err(|error| Problem::new(mods, error))?;
        Ok(Self { scratch, cache })
    }

    /// Copies and checks the file at `path`. `sounds` checks the sound files of a mod.
    pub fn take(
        &self,
        path: &Path,
        sounds: impl Fn(&Content) -> Problems,
    ) -> Result<Taken, Problem> {
        let take = || -> Result<Taken, Phrase> {
            if !is_picture(path) && !is_recording(path) {
                return Err(fix_by_kind(path)
                    .unwrap_or(phrase!("left-out-kind", "it is no picture or song")));
            }
            let real = path.canonicalize()?;
            let file = Source::within(&real, real.clone()).read(MOST_BYTES);
            let file = file.map_err(|problem| problem.cause().clone())?;
            // Each file lies in a mod of its own, in which a song is the music.
            let root = TempDir::new_in(self.scratch.path())?;
            let copy = root.path().join("sounds/music").join(file_name(path));
            fs::create_dir_all(root.path().join("sounds/music"))?;
            fs::write(&copy, file.bytes)?;
            let taken = match is_picture(path) {
                true => Taken::Picture(copy.clone(), self.thumbnail(root.path(), copy)?),
                false => match sounds(&Content::of(vec![root.path().to_owned()])).first() {
                    Some(problem) => return Err(problem.cause().clone()),
                    None => Taken::Song(copy),
                },
            };
            _ = root.keep();
            Ok(taken)
        };
        take().map_err(|cause| Problem::new(file_name(path), cause))
    }

    /// A thumbnail of the picture at `path` in the mod at `root`.
    pub fn thumbnail(&self, root: &Path, path: PathBuf) -> Result<Artwork, Phrase> {
        let mut reader = Reader::with_cache(self.cache.clone());
        let picture = reader.picture(&Source::within(root, path), "", PHOTO_PIXELS)?;
        Ok(picture.shrunk(THUMBNAIL_PIXELS))
    }
}
