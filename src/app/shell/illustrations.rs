//! The game's own pictures that belong to no theme: modes, portraits, rewards, the traveller and
//! the hand.

use include_dir::{Dir, File, include_dir};
use lian_content::artwork::Artwork;

static ILLUSTRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/app/illustrations");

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
