//! The game's content: the embedded `assets` folder, with mods laid over it. None of this needs a running app.

#[cfg(feature = "app")]
pub(crate) mod archive;
#[cfg(feature = "app")]
mod check;
#[cfg(feature = "app")]
mod encodings;
mod file;
#[cfg(any(feature = "tiles", feature = "audio"))]
mod folders;
#[cfg(feature = "app")]
mod formats;
#[cfg(feature = "tiles")]
mod levels;
#[cfg(feature = "app")]
mod library;
pub(crate) mod loader;
#[cfg(feature = "app")]
mod locale;
#[cfg(feature = "app")]
mod messages;
#[cfg(feature = "tiles")]
mod picture;
mod theme;
#[cfg(feature = "tiles")]
mod tile_set;

use std::path::Path;

#[cfg(feature = "app")]
pub(crate) use check::check;
#[cfg(feature = "app")]
pub(crate) use encodings::AssumedEncoding;
#[cfg(feature = "tiles")]
pub(crate) use file::File;
pub use file::LookError;
#[cfg(any(feature = "tiles", feature = "audio"))]
pub(crate) use file::Problem;
pub(crate) use file::{Problems, Source, TEXT_LIMIT};
#[cfg(any(feature = "tiles", feature = "audio"))]
pub(crate) use folders::{Content, extension};
#[cfg(feature = "app")]
pub(crate) use folders::{FOLDERS, MANIFEST, children, numbered};
#[cfg(feature = "app")]
pub(crate) use formats::{Book, Chapter, Manifest};
use include_dir::{Dir, include_dir};
#[cfg(feature = "tiles")]
pub use levels::LevelAsset;
#[cfg(feature = "app")]
pub(crate) use library::Library;
#[cfg(feature = "app")]
pub(crate) use locale::{Locale, best_language};
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) use theme::Hue;
pub use theme::Theme;
#[cfg(feature = "tiles")]
pub use tile_set::TileSet;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Parses a built-in file.
///
/// # Panics
/// If it is broken, which the tests rule out.
fn built_in<T>(path: &str, parse: impl FnOnce(&Source) -> Result<T, Problems>) -> T {
    parse(&Source::embedded(Path::new(path))).expect("built-in content is valid")
}
