//! Decodes and scales bitmap pictures.

use std::{borrow::Cow, io::Cursor};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, metadata::Orientation};
use resvg::tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Size};

use super::{Refusal, catch_decoder_panic, centring, with_area};

/// A camera that is sold as having 50 megapixels has slightly more.
pub(crate) const MAX_MEGAPIXELS: u64 = 52;

/// Decodes a picture, rotates it as its EXIF data says, and shrinks it to at most `pixels` pixels.
pub fn decode(bytes: &[u8], pixels: u32) -> Result<Pixmap, Refusal> {
    catch_decoder_panic(|| {
        let mut decoder = decoder(bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let image = DynamicImage::from_decoder(decoder)?;
        shrunk(image, orientation, pixels).ok_or(Refusal::Damaged("it has no pixels".into()))
    })
}

/// Returns a decoder for the picture, or an error if the picture has too many pixels.
pub(super) fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Refusal> {
    let format = image::guess_format(bytes)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) <= MAX_MEGAPIXELS * 1_000_000 {
        true => Ok(decoder),
        false => Err(Refusal::TooLarge),
    }
}

impl From<ImageError> for Refusal {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::UnknownFormat,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other.to_string()),
        }
    }
}

fn shrunk(image: DynamicImage, orientation: Orientation, pixels: u32) -> Option<Pixmap> {
    let own = |image: &DynamicImage| Size::from_wh(image.width() as f32, image.height() as f32);
    let mut image = premultiplied(image);
    // Averaging whole blocks of pixels is quick, and good enough down to twice the final width.
    let rough = with_area(own(&image)?, pixels.saturating_mul(4))?;
    if image.width() > rough.width() * 3 / 2 {
        image = image.thumbnail_exact(rough.width(), rough.height());
    }
    image.apply_orientation(orientation);

    let (own, is_small) = (own(&image)?, image.width() * image.height() <= pixels);
    let whole = Pixmap::from_vec(image.into_rgba8().into_raw(), own.to_int_size())?;
    if is_small {
        return Some(whole);
    }
    let room = with_area(own, pixels)?;
    let scale = super::Fit::Cover.scale(own, room, true);
    scaled(&whole, room, scale, false)
}

/// Premultiplies alpha, so that scaling does not mix the colour of transparent pixels into their
/// neighbours.
fn premultiplied(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image;
    }
    let mut image = image.into_rgba8();
    let (pixels, _) = image.as_chunks_mut::<4>();
    for pixel in pixels.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        *pixel = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    image.into()
}

pub(super) fn size(pixels: &Pixmap) -> IntSize {
    IntSize::from_wh(pixels.width(), pixels.height()).expect("a pixmap is never empty")
}

/// Scales the picture and centres it in a new pixmap of the size `room`.
pub(super) fn scaled(
    pixels: &Pixmap,
    room: IntSize,
    scale: [f32; 2],
    is_crisp: bool,
) -> Option<Pixmap> {
    let own = size(pixels).to_size();
    let shown = [own.width() * scale[0], own.height() * scale[1]].map(|side| side.round().max(1.0));
    // A filter reads only the nearest pixels, so a large reduction is done by repeated halving.
    let mut source = Cow::Borrowed(pixels);
    while source.width() as f32 > 2.0 * shown[0] && source.height() as f32 > 2.0 * shown[1] {
        let half = IntSize::from_wh(source.width().div_ceil(2), source.height().div_ceil(2))?;
        let whole = [half.width() as f32, half.height() as f32];
        source = Cow::Owned(resampled(&source, half, whole, FilterQuality::Bilinear)?);
    }
    let quality = match is_crisp && scale[0] >= 1.0 {
        true => FilterQuality::Nearest,
        false => FilterQuality::Bilinear,
    };
    resampled(&source, room, shown, quality)
}

fn resampled(
    source: &Pixmap,
    room: IntSize,
    [width, height]: [f32; 2],
    quality: FilterQuality,
) -> Option<Pixmap> {
    let own = size(source).to_size();
    let placement = centring(own, room, [width / own.width(), height / own.height()]);
    let paint = PixmapPaint {
        quality,
        ..PixmapPaint::default()
    };
    let mut target = Pixmap::new(room.width(), room.height())?;
    target.draw_pixmap(0, 0, source.as_ref(), &paint, placement, None);
    Some(target)
}
