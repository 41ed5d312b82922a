//! The game's content: the embedded `assets` folder, with mods laid over it. None of this needs a running app.

#[cfg(feature = "app")]
pub(crate) mod archive;
mod cache;
#[cfg(feature = "app")]
mod campaign;
#[cfg(feature = "app")]
mod check;
#[cfg(feature = "app")]
mod encodings;
#[cfg(feature = "app")]
pub(crate) mod export;
mod file;
mod folders;
#[cfg(feature = "app")]
mod formats;
#[cfg(feature = "app")]
pub(crate) mod install;
#[cfg(feature = "tiles")]
mod levels;
#[cfg(feature = "app")]
mod library;
pub(crate) mod loader;
#[cfg(feature = "app")]
mod locale;
#[cfg(feature = "app")]
mod look;
#[cfg(feature = "app")]
mod manifest;
#[cfg(feature = "app")]
mod messages;
mod reader;
#[cfg(feature = "app")]
mod replacements;
#[cfg(feature = "app")]
mod shelf;
pub(crate) mod sounds;
mod theme;
#[cfg(feature = "tiles")]
mod tile_set;
#[cfg(feature = "app")]
pub(crate) mod unused;
#[cfg(feature = "app")]
pub(crate) mod writing;

#[cfg(all(test, feature = "app"))]
pub(crate) mod tests;

use std::path::Path;

#[cfg(feature = "app")]
pub(crate) use campaign::{Campaign, Chapter};
#[cfg(feature = "app")]
pub(crate) use check::{Findings, check};
#[cfg(feature = "app")]
pub(crate) use encodings::DoubtfulText;
pub use file::LookError;
pub(crate) use file::{File, Problem, Problems, Source, TEXT_LIMIT};
pub(crate) use folders::{
    Content, MANIFEST, child, children, extension, file_name, file_stem, known_folder, numbered,
    qualified, split,
};
#[cfg(feature = "app")]
pub(crate) use formats::{Book, Lesson, Task};
use include_dir::{Dir, include_dir};
#[cfg(feature = "tiles")]
pub use levels::LevelAsset;
#[cfg(feature = "app")]
pub(crate) use library::Library;
#[cfg(feature = "app")]
pub(crate) use locale::{Locale, best_language};
#[cfg(feature = "app")]
pub(crate) use look::Look;
#[cfg(feature = "app")]
pub(crate) use manifest::{Manifest, ModId};
use reader::Reader;
pub use theme::Theme;
pub(crate) use theme::{FontFile, Frame, Hue, Icon, Part, SpecialArt};
#[cfg(feature = "tiles")]
pub(crate) use tile_set::FacePicture;
#[cfg(feature = "tiles")]
pub use tile_set::TileSet;
#[cfg(feature = "app")]
pub(crate) use {
    file::too_long,
    folders::{descendants, is_litter, is_mod},
};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Parses a built-in file.
///
/// # Panics
/// If it is broken, which the tests rule out.
fn built_in<T>(path: &str, parse: impl FnOnce(&Source, &mut Reader) -> Result<T, Problems>) -> T {
    parse(&Source::embedded(Path::new(path)), &mut Reader::default())
        .expect("built-in content is valid")
}
