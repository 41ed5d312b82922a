//! Decodes and scales bitmap pictures.

use std::{borrow::Cow, io::Cursor, sync::Mutex};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, metadata::Orientation};
use resvg::tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Size};

use super::{Refusal, catch_decoder_panic, centring, profile::in_srgb, with_area};

/// The largest phone cameras have 200 megapixels.
pub(crate) const MAX_MEGAPIXELS: u64 = 210;
pub(super) const MAX_PIXELS: u64 = MAX_MEGAPIXELS * 1_000_000;
/// A picture with 16 bits a channel may have fewer pixels than one with 8.
const MAX_DECODED_BYTES: u64 = MAX_PIXELS * 4;

/// Decodes a picture, rotates it as its EXIF data says, converts it to sRGB, and shrinks it to at
/// most `pixels` pixels.
pub fn decode(bytes: &[u8], pixels: u32) -> Result<Pixmap, Refusal> {
    with_photo(bytes, |photo| photo.shrunk(pixels))
}

/// Like [`decode`], but alpha is not premultiplied, so a picture that is small enough keeps its
/// exact pixels.
#[cfg(feature = "mods")]
pub(super) fn decode_straight(bytes: &[u8], pixels: u32) -> Result<image::RgbaImage, Refusal> {
    with_photo(bytes, |photo| {
        if photo.image.width() * photo.image.height() <= pixels {
            let mut image = in_srgb(photo.image, photo.profile);
            image.apply_orientation(photo.orientation);
            return Some(image.into_rgba8());
        }
        let shrunk = photo.shrunk(pixels)?;
        image::RgbaImage::from_raw(shrunk.width(), shrunk.height(), shrunk.take_demultiplied())
    })
}

fn with_photo<T>(bytes: &[u8], finish: impl FnOnce(Photo) -> Option<T>) -> Result<T, Refusal> {
    // A photo takes up to 840 MB before it is shrunk, so threads take turns.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    catch_decoder_panic(|| {
        let photo = match bytes {
            #[cfg(feature = "mods")]
            _ if super::heif::is_heif(bytes) => Photo {
                image: super::heif::decode(bytes)?,
                orientation: Orientation::NoTransforms,
                profile: None,
            },
            _ => Photo::read(bytes)?,
        };
        finish(photo).ok_or(Refusal::Damaged("it has no pixels".into()))
    })
}

/// Returns a decoder for the picture, or an error if the picture has too many pixels.
pub(super) fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Refusal> {
    let format = image::guess_format(bytes)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) <= MAX_PIXELS
        && decoder.total_bytes() <= MAX_DECODED_BYTES
    {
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

/// A picture's pixels as they are stored, and how to show them.
struct Photo {
    image: DynamicImage,
    orientation: Orientation,
    /// The ICC colour profile.
    profile: Option<Vec<u8>>,
}

impl Photo {
    fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut decoder = decoder(bytes)?;
        Ok(Self {
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            profile: decoder.icc_profile().ok().flatten(),
            image: DynamicImage::from_decoder(decoder)?,
        })
    }

    fn shrunk(self, pixels: u32) -> Option<Pixmap> {
        let Self {
            mut image,
            orientation,
            mut profile,
        } = self;
        let own = |image: &DynamicImage| Size::from_wh(image.width() as f32, image.height() as f32);
        // Colours are quicker to convert after shrinking, but cannot be converted once premultiplied.
        if image.color().has_alpha() {
            image = premultiplied(in_srgb(image, profile.take()));
        }
        // Averaging whole blocks of pixels is quick, and good enough down to twice the final width.
        let rough = with_area(own(&image)?, pixels.saturating_mul(4))?;
        if image.width() / 3 > rough.width() / 2 {
            image = image.thumbnail_exact(rough.width(), rough.height());
        }
        let mut image = in_srgb(image, profile);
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
}

/// Premultiplies alpha, so that scaling does not mix the colour of transparent pixels into their
/// neighbours.
fn premultiplied(image: DynamicImage) -> DynamicImage {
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
