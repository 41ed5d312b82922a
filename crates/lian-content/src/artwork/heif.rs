//! Decodes the HEIC photos that phones take.

use heifer::{Error, FileTypeResult, Options};
use image::{DynamicImage, RgbImage, RgbaImage};

use super::{Refusal, bitmap::MAX_PIXELS};

pub(super) fn is_heif(bytes: &[u8]) -> bool {
    bytes.len() > 12
        && matches!(
            heifer::check_file_type(bytes),
            FileTypeResult::Supported | FileTypeResult::MayBe
        )
}

/// The photo, upright and in sRGB.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, Refusal> {
    // One thread leaves the other cores to the window.
    let options = Options {
        max_threads: 1,
        max_pixels: MAX_PIXELS,
    };
    let photo = heifer::decode_srgb_rgba8(bytes, &options).map_err(|error| match error {
        Error::Unsupported(_) => Refusal::UnknownHeif,
        Error::Invalid(cause) if cause.ends_with("too large") => Refusal::TooLarge,
        other => Refusal::Damaged(other.to_string()),
    })?;
    let (width, height) = (photo.width, photo.height);
    let image = match photo.has_alpha {
        true => RgbaImage::from_raw(width, height, photo.data).map(Into::into),
        false => RgbImage::from_raw(width, height, photo.into_rgb8()).map(Into::into),
    };
    image.ok_or(Refusal::Damaged("it has too few pixels".into()))
}
