//! All that Lian shows and plays, embedded. This folder is laid out like a mod, and is a crate so
//! that a package can embed it.

use include_dir::{Dir, include_dir};

/// The whole folder.
pub static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR");

/// The text of the file at `path`, such as `locales/en.ftl`.
///
/// # Panics
/// If there is no such text file.
pub fn text(path: &str) -> &'static str {
    let text = EMBEDDED
        .get_file(path)
        .and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("{path} is not among the assets"))
}
