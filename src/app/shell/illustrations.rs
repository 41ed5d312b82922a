//! The game's own pictures that belong to no theme: modes, portraits, rewards, endings, the
//! traveller and the hand.

use bevy::math::Vec2;
use include_dir::{Dir, File, include_dir};
use lian_content::{artwork::Artwork, graphic::Inset};
use lian_ui::{View, widgets::picture};

static ILLUSTRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/app/illustrations");

/// An illustration, shown whole in a box of this size.
pub(crate) fn drawing(name: &str, size: Vec2) -> View {
    picture(Inset::new(&illustration(name), size).into(), size.x)
}

/// The illustration at this path in `src/app/illustrations`, without the extension.
///
/// # Panics
/// If there is no such illustration, which the tests rule out.
pub(crate) fn illustration(name: &str) -> Artwork {
    let file = ILLUSTRATIONS.get_file(format!("{name}.svg"));
    Artwork::trusted(
        file.and_then(File::contents_utf8)
            .expect("the illustration is built in"),
    )
}
