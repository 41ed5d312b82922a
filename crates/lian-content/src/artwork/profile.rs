//! Converts a picture from its colour profile, such as a phone's Display P3, to sRGB.

use image::DynamicImage;
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// The image in sRGB. With no profile, or an unreadable, greyscale or CMYK one, the pixels are left
/// as they are.
pub(super) fn in_srgb(image: DynamicImage, profile: Option<Vec<u8>>) -> DynamicImage {
    let profile = profile.and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok());
    let Some(profile) = profile.filter(|profile| profile.color_space == DataColorSpace::Rgb) else {
        return image;
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let Ok(transform) = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options)
    else {
        return image;
    };
    let mut image = image.into_rgba8();
    let mut stored = vec![0; 4 * image.width() as usize];
    for row in image.chunks_exact_mut(stored.len().max(1)) {
        stored.copy_from_slice(row);
        // Only rows of different lengths would fail.
        _ = transform.transform(&stored, row);
    }
    image.into()
}
