//! The game's reading of pictures.

use lian_content::artwork;

pub fn svg(bytes: &[u8]) {
    const PIXELS: u32 = 1 << 10;
    if let Ok(picture) = artwork::Artwork::from_svg(&lian_text::decode(bytes), "", PIXELS) {
        artwork::Likeness::of(&picture, artwork::Fit::Cover);
    }
    _ = artwork::decode(bytes, PIXELS);
}
