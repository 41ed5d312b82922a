//! Lian's content: pictures, themes, tile sets, levels and translations. Mods are layered over the
//! built-in content.
//!
//! Nothing here needs a running app. The feature `bevy` only derives Bevy's traits, such as
//! `Resource` and `Asset`.

#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub mod art;
pub mod artwork;
mod cache;
mod file;
mod folders;
pub mod graphic;
#[cfg(feature = "tiles")]
mod levels;
#[cfg(feature = "mods")]
mod mods;
pub mod palette;
mod reader;
pub mod sounds;
mod theme;
mod theme_file;
#[cfg(feature = "tiles")]
mod tile_set;

use std::path::Path;

pub use file::{File, LookError, Problem, Problems, Source, TEXT_LIMIT, too_long};
pub use folders::{
    Content, MANIFEST, child, children, descendants, extension, file_name, file_stem, is_mod,
    is_system_file, known_folder, numbered, qualified, split,
};
#[cfg(feature = "tiles")]
pub use levels::LevelAsset;
use lian_assets::EMBEDDED;
#[cfg(feature = "mods")]
pub use mods::*;
pub use reader::{Format, Reader, is_picture};
pub use theme::{FontFile, Frame, Hue, Icon, Part, SpecialArt, Theme};
#[cfg(feature = "tiles")]
pub use tile_set::{FacePicture, TileSet};

/// Parses a built-in file.
///
/// # Panics
/// If the file is invalid, which the tests rule out.
fn built_in<T>(path: &str, parse: impl FnOnce(&Source, &mut Reader) -> Result<T, Problems>) -> T {
    parse(&Source::embedded(Path::new(path)), &mut Reader::default())
        .expect("built-in content is valid")
}
