//! Prepares a picture for sharing: removes its metadata, turns it upright and converts it to sRGB.

use std::io::Cursor;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, codecs::jpeg::JpegEncoder, metadata::Orientation,
};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::{Refusal, bitmap, catch_decoder_panic};

/// High enough that re-encoding a photo makes no visible difference.
const JPEG_QUALITY: u8 = 92;

/// Re-encodes the picture in the same format, which drops any location, camera data or motion clip.
pub fn without_metadata(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    if let Some(plain) = plain_webp(bytes) {
        return Ok(plain.to_vec());
    }
    catch_decoder_panic(|| {
        let mut decoder = bitmap::decoder(bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let profile = decoder.icc_profile().ok().flatten();
        let mut image = DynamicImage::from_decoder(decoder)?;
        if let Some(converted) = profile.and_then(|profile| in_srgb(&image, &profile)) {
            image = converted;
        }
        image.apply_orientation(orientation);
        let mut out = Cursor::new(Vec::new());
        match image::guess_format(bytes)? {
            ImageFormat::Jpeg => {
                image.write_with_encoder(JpegEncoder::new_with_quality(&mut out, JPEG_QUALITY))?
            }
            format => image.write_to(&mut out, format)?,
        }
        Ok(out.into_inner())
    })
}

/// Returns the SVG with [`without_metadata`] applied to each embedded photo.
pub fn svg_without_metadata(svg: &str) -> Result<String, Refusal> {
    const START: &str = ";base64,";
    let mut pieces = svg.split(START);
    let mut clean = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (data, rest) = piece.split_at(piece.find(['"', '\'', ')']).unwrap_or(piece.len()));
        // Editors break the data into lines, with white space or with references such as `&#10;`.
        let lines = data
            .split('&')
            .map(|line| line.split_once(';').map_or(line, |(_, line)| line));
        let bytes = BASE64.decode(String::from_iter(lines.flat_map(str::split_whitespace)));
        let photo = bytes
            .ok()
            .filter(|bytes| image::guess_format(bytes).is_ok());
        let photo = photo.map(|bytes| without_metadata(&bytes)).transpose()?;
        let encoded = photo.map(|bytes| BASE64.encode(bytes));
        clean.extend([START, encoded.as_deref().unwrap_or(data), rest]);
    }
    Ok(clean)
}

/// If a WebP's first chunk holds its pixels, returns the file up to the end of that chunk. This
/// avoids re-encoding: only lossless WebP can be written, which makes a photo ten times as large.
fn plain_webp(bytes: &[u8]) -> Option<&[u8]> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let is_plain =
        bytes.starts_with(b"RIFF") && matches!(bytes.get(8..16)?, b"WEBPVP8 " | b"WEBPVP8L");
    let end = number(16)?.checked_next_multiple_of(2)?.checked_add(20)?;
    bytes
        .get(..end)
        .filter(|_| is_plain && number(4) == Some(end - 8))
}

/// Converts the image from `profile` to sRGB. Returns `None` for an unreadable, greyscale or CMYK
/// profile; viewers then show the pixels unconverted.
fn in_srgb(image: &DynamicImage, profile: &[u8]) -> Option<DynamicImage> {
    let profile = ColorProfile::new_from_slice(profile).ok();
    let profile = profile.filter(|profile| profile.color_space == DataColorSpace::Rgb)?;
    let convert = |layout: Layout, from: &[u8], to: &mut [u8]| {
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let transform = profile
            .create_transform_8bit(layout, &srgb, layout, options)
            .ok()?;
        transform.transform(from, to).ok()
    };
    if image.color().has_alpha() {
        let mut pixels = image.to_rgba8();
        convert(Layout::Rgba, &pixels.clone(), &mut pixels).map(|()| pixels.into())
    } else {
        let mut pixels = image.to_rgb8();
        convert(Layout::Rgb, &pixels.clone(), &mut pixels).map(|()| pixels.into())
    }
}
