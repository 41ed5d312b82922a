//! The game's check of pictures.

#[path = "../../src/content/picture.rs"]
mod picture;

pub fn svg(bytes: &[u8]) {
    _ = (picture::from_svg(bytes), picture::from_png(bytes));
}
