//! Prepares a picture for sharing: small, upright, in sRGB and with no metadata.

use std::io::Cursor;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64};
use image::{DynamicImage, ImageDecoder, ImageFormat, codecs::jpeg::JpegEncoder};

use super::{Refusal, bitmap, heif::is_heif};

/// High enough that re-encoding a photo makes no visible difference.
const JPEG_QUALITY: u8 = 85;

/// Whether the bytes are a photo in a format that can hold metadata, whatever its file is called.
/// BMP is not detected, because its two-letter signature is too short to be reliable.
pub(crate) fn is_photo(bytes: &[u8]) -> bool {
    use ImageFormat::*;
    is_heif(bytes)
        || matches!(
            image::guess_format(bytes),
            Ok(Jpeg | Png | WebP | Tiff | Avif)
        )
}

/// Encodes the picture again with at most `pixels` pixels, which drops any location, camera data or
/// motion clip. The format stays, except that a HEIC becomes a JPEG, or a PNG if it is transparent.
pub(crate) fn for_sharing(bytes: &[u8], pixels: u32) -> Result<Vec<u8>, Refusal> {
    let is_small = |plain: &&[u8]| {
        let size = bitmap::decoder(plain).map(|decoder| decoder.dimensions());
        size.is_ok_and(|(width, height)| width * height / 8 <= pixels)
    };
    if let Some(plain) = plain_webp(bytes).filter(is_small) {
        return Ok(plain.to_vec());
    }
    let image = bitmap::decode_straight(bytes, pixels)?;
    let is_opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
    let image = DynamicImage::from(image);
    let image = if is_opaque {
        image.into_rgb8().into()
    } else {
        image
    };
    let usual = if is_opaque {
        ImageFormat::Jpeg
    } else {
        ImageFormat::Png
    };
    let mut out = Cursor::new(Vec::new());
    match image::guess_format(bytes)
        .ok()
        .filter(|_| !is_heif(bytes))
        .unwrap_or(usual)
    {
        ImageFormat::Jpeg => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut out, JPEG_QUALITY))?
        }
        format => image.write_to(&mut out, format)?,
    }
    Ok(out.into_inner())
}

/// Returns the SVG with [`for_sharing`] applied to each embedded photo.
pub(crate) fn svg_for_sharing(svg: &str, pixels: u32) -> Result<String, Refusal> {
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
        let photo = photo.map(|bytes| for_sharing(&bytes, pixels)).transpose()?;
        let encoded = photo.map(|bytes| BASE64.encode(bytes));
        clean.extend([START, encoded.as_deref().unwrap_or(data), rest]);
    }
    Ok(clean)
}

/// If a WebP's first chunk holds its pixels, returns the file up to the end of that chunk. This
/// avoids re-encoding: only lossless WebP can be written, which makes a photo about eight times as large.
fn plain_webp(bytes: &[u8]) -> Option<&[u8]> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let is_plain =
        bytes.starts_with(b"RIFF") && matches!(bytes.get(8..16)?, b"WEBPVP8 " | b"WEBPVP8L");
    let end = number(16)?.checked_next_multiple_of(2)?.checked_add(20)?;
    bytes
        .get(..end)
        .filter(|_| is_plain && number(4) == Some(end - 8))
}
