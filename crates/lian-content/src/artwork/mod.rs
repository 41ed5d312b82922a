//! A picture from a file, checked and ready to be drawn at any size. This module does not need
//! Bevy.

mod bitmap;
mod crop;
mod drawing_cost;
mod entities;
#[cfg(feature = "mods")]
mod heif;
pub mod lettering;
mod likeness;
mod markup_cost;
mod profile;
#[cfg(feature = "mods")]
mod sharing;
mod style_sheet;
mod vector;

#[cfg(feature = "mods")]
pub(crate) use sharing::{for_sharing, is_photo, svg_for_sharing};
#[cfg(feature = "mods")]
pub use vector::png_of;

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use bitmap::MAX_MEGAPIXELS;
pub use bitmap::decode;
pub use crop::Crop;
use lian_text::{impl_phrase, phrase};
pub use likeness::Likeness;
use resvg::tiny_skia::{IntRect, IntSize, Pixmap, Size, Transform};
use serde::{Deserialize, Serialize};
pub(crate) use vector::SvgBudget;

/// The extensions of the pictures that can be read.
pub const EXTENSIONS: [&str; 12] = [
    "jpg", "jpeg", "jfif", "heic", "heif", "hif", "png", "webp", "gif", "bmp", "svg", "svgz",
];
/// The extensions of the formats that cameras write.
pub const PHOTOS: [&str; 6] = *EXTENSIONS.first_chunk().unwrap();

/// The most pixels that are kept of a face, a tile or a stone. This is enough for the smallest
/// level, which has the largest tiles, on a 4K screen.
pub(crate) const PIECE_PIXELS: u32 = 1 << 17;
/// The most pixels that are kept of a photo that is shown in part of the window, or that a face is
/// cropped from. With one size for all these uses, a photo is decoded once.
pub const PHOTO_PIXELS: u32 = 1_200_000;

/// A vector or bitmap picture that is ready to be drawn at any size. Cloning it is cheap.
#[derive(Clone)]
pub struct Artwork {
    /// A hash of the data that the picture was made from.
    id: u64,
    form: Form,
    /// Whether [`Fit::Cover`] stretches the picture instead of cropping it, as an SVG can request.
    is_stretched: bool,
}

#[derive(Clone)]
enum Form {
    /// An SVG that is quick to draw.
    Vector(Arc<str>),
    Bitmap {
        pixels: Arc<Pixmap>,
        is_opaque: bool,
        is_crisp: bool,
    },
}

/// How a picture is fitted into an area with different proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fit {
    /// The whole picture is visible.
    Contain,
    /// The picture is centred, fills the area, and is cropped where it overflows.
    Cover,
}

/// Why a picture cannot be used. Each message completes a sentence that starts with "the picture".
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The file is not in a supported format.
    UnknownFormat,
    /// The file is a kind of HEIF that cannot be decoded, such as one in HDR.
    UnknownHeif,
    /// Decoding failed. Holds the reason.
    Damaged(String),
    /// The picture has too many pixels.
    TooLarge,
    /// The text is not a valid SVG. Holds the reason.
    NotSvg(String),
    /// The SVG does not say how large it is.
    NoSize,
    /// The SVG refers to another file or to a URL.
    Outside,
    /// The SVG embeds a picture in an unsupported format.
    UnknownInside,
    /// The SVG's elements or references are nested too deeply, or form a cycle.
    TooDeep,
    /// Drawing the SVG would take too much time or memory. Holds a description of the costly part.
    TooCostly(&'static str),
    /// The SVGs of one mod would take too long to draw together.
    OverBudget,
    /// No installed font can draw this text.
    NoFont(String),
}

impl_phrase!(Refusal, |refusal| match refusal {
    Refusal::UnknownFormat => phrase!(
        "picture-format",
        "is not in a format that Lian reads; save it as a JPEG or a PNG"
    ),
    Refusal::UnknownHeif => phrase!(
        "picture-heif",
        "is a kind of HEIF that Lian does not read, such as HDR; save it as a JPEG"
    ),
    Refusal::OverBudget => phrase!(
        "picture-budget",
        "is one SVG too many: together, the mod's SVGs take too long to draw; save some as PNGs"
    ),
    Refusal::Damaged(detail) => phrase!("picture-damaged", "is damaged: {detail}", detail = detail),
    Refusal::TooLarge => phrase!(
        "picture-large",
        "is larger than {limit} megapixels; save a smaller copy",
        limit = MAX_MEGAPIXELS
    ),
    Refusal::NotSvg(detail) => phrase!(
        "picture-not-svg",
        "is not an SVG: {detail}",
        detail = detail
    ),
    Refusal::NoSize => phrase!("picture-no-size", "is not an SVG: it has no size"),
    Refusal::Outside => phrase!(
        "picture-refers",
        "refers to something outside itself; embed that in it"
    ),
    Refusal::UnknownInside => phrase!(
        "picture-inside",
        "has a picture in it that is not a JPEG, PNG, WebP or GIF"
    ),
    Refusal::TooDeep => phrase!(
        "picture-deep",
        "is nested more than {limit} deep, or refers to itself",
        limit = markup_cost::MAX_DEPTH
    ),
    Refusal::TooCostly(part) => phrase!(
        "picture-costly",
        "is too costly to draw, for its {part}; simplify it, or save it as a PNG",
        part = part
    ),
    Refusal::NoFont(text) => phrase!(
        "picture-no-font",
        "has the text {text}, for which no font is installed",
        text = format!("{text:?}")
    ),
});

impl Artwork {
    /// Wraps an SVG that is part of the program, and so needs no checks.
    pub fn trusted(svg: &str) -> Self {
        Self {
            id: hash(svg),
            form: Form::Vector(svg.into()),
            is_stretched: false,
        }
    }

    /// Checks an SVG. If the SVG is slow to draw, it is drawn once, now, with the CSS in `style`,
    /// and kept as a bitmap of about `pixels` pixels.
    pub fn from_svg(svg: &str, style: &str, pixels: u32) -> Result<Self, Refusal> {
        Self::from_svg_within(svg, style, pixels, &mut SvgBudget::default())
    }

    /// Like [`Self::from_svg`], and takes the picture's cost from `budget`.
    pub(crate) fn from_svg_within(
        svg: &str,
        style: &str,
        pixels: u32,
        budget: &mut SvgBudget,
    ) -> Result<Self, Refusal> {
        let Some((drawn, is_stretched)) =
            catch_decoder_panic(|| vector::check(svg, style, pixels, budget))?
        else {
            return Ok(Self::trusted(svg));
        };
        Ok(Self {
            is_stretched,
            ..Self::from_pixels(hash((svg, style, pixels)), drawn)
        })
    }

    /// Decodes a JPEG, PNG, WebP, GIF or BMP, and keeps up to [`PHOTO_PIXELS`] pixels of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        Ok(Self::from_pixels(hash(bytes), decode(bytes, PHOTO_PIXELS)?))
    }

    /// Wraps a bitmap. Different bitmaps must have different `id`s.
    pub(crate) fn from_pixels(id: u64, pixels: Pixmap) -> Self {
        let form = Form::Bitmap {
            is_opaque: pixels.pixels().iter().all(|pixel| pixel.is_opaque()),
            pixels: pixels.into(),
            is_crisp: false,
        };
        Self {
            id,
            form,
            is_stretched: false,
        }
    }

    /// Marks a bitmap as pixel art, which is enlarged without blurring.
    pub fn crisp(mut self) -> Self {
        if let Form::Bitmap { is_crisp, .. } = &mut self.form {
            (*is_crisp, self.id) = (true, hash(self.id));
        }
        self
    }

    /// Whether the picture has no transparent part, and so no outline of its own.
    pub fn is_opaque(&self) -> bool {
        matches!(self.form, Form::Bitmap { is_opaque, .. } if is_opaque)
    }

    /// The size of a bitmap in pixels, or `None` for vector art.
    pub fn size(&self) -> Option<IntSize> {
        self.pixels().map(bitmap::size)
    }

    /// The picture's width divided by its height. An SVG has to be parsed for this.
    pub fn aspect(&self) -> f32 {
        let size = match &self.form {
            Form::Vector(svg) => vector::size(svg),
            Form::Bitmap { pixels, .. } => Some(bitmap::size(pixels).to_size()),
        };
        size.map_or(1.0, |size| size.width() / size.height())
    }

    /// The memory that the picture takes, in bytes.
    pub fn bytes(&self) -> usize {
        match &self.form {
            Form::Vector(svg) => svg.len(),
            Form::Bitmap { pixels, .. } => pixels.data().len(),
        }
    }

    fn pixels(&self) -> Option<&Pixmap> {
        match &self.form {
            Form::Vector(_) => None,
            Form::Bitmap { pixels, .. } => Some(pixels),
        }
    }

    /// The picture as a bitmap of this size, cropped to cover it.
    pub fn covering(&self, width: u32, height: u32) -> Option<Self> {
        let drawn = self.draw(IntSize::from_wh(width, height)?, Fit::Cover, "")?;
        Some(Self::from_pixels(hash((self.id, width, height)), drawn))
    }

    /// Cuts a sprite sheet into its cells, row by row. The cells lie `gap` pixels apart, and
    /// `margin` pixels from the edges. Returns `None` for vector art, or if a cell would have no
    /// pixels.
    pub fn cells(&self, columns: u32, rows: u32, gap: u16, margin: u16) -> Option<Vec<Self>> {
        let (sheet, gap, margin) = (self.pixels()?, u64::from(gap), u64::from(margin));
        let span = |side: u32, count: u32, index: u32| {
            let inside = (u64::from(side) + gap).checked_sub(2 * margin)?;
            let [start, end] =
                [index, index + 1].map(|edge| u64::from(edge) * inside / u64::from(count));
            Some((
                (margin + start) as i32,
                (end - start).checked_sub(gap)? as u32,
            ))
        };
        let cell = |index: u32| {
            let (left, width) = span(sheet.width(), columns, index % columns)?;
            let (top, height) = span(sheet.height(), rows, index / columns)?;
            let part = sheet.clone_rect(IntRect::from_xywh(left, top, width, height)?)?;
            Some(Self::from_pixels(
                hash((self.id, columns, rows, gap, margin, index)),
                part,
            ))
        };
        (0..columns * rows).map(cell).collect()
    }

    /// Draws the picture into a new pixmap of the size `room`. Vector art takes its colours from
    /// the CSS in `style`.
    pub fn draw(&self, room: IntSize, fit: Fit, style: &str) -> Option<Pixmap> {
        match &self.form {
            Form::Vector(svg) => vector::draw(svg, style, room, fit),
            Form::Bitmap {
                pixels, is_crisp, ..
            } => {
                let own = bitmap::size(pixels).to_size();
                let mut scale = fit.scale(own, room, self.is_stretched);
                if *is_crisp && fit == Fit::Contain && scale[0] >= 1.0 {
                    scale = scale.map(f32::floor);
                }
                bitmap::scaled(pixels, room, scale, *is_crisp)
            }
        }
    }
}

impl Fit {
    /// The horizontal and vertical scale factors that fit a picture of the size `own` into `room`.
    fn scale(self, own: Size, room: IntSize, is_stretched: bool) -> [f32; 2] {
        let across = room.width() as f32 / own.width();
        let down = room.height() as f32 / own.height();
        match self {
            Self::Contain => [across.min(down); 2],
            Self::Cover if is_stretched => [across, down],
            Self::Cover => [across.max(down); 2],
        }
    }
}

/// The transform that scales a picture and centres it in `room`, with its corner on a whole pixel.
fn centring(own: Size, room: IntSize, [across, down]: [f32; 2]) -> Transform {
    let left = ((room.width() as f32 - own.width() * across) / 2.0).round();
    let top = ((room.height() as f32 - own.height() * down) / 2.0).round();
    Transform::from_row(across, 0.0, 0.0, down, left, top)
}

/// The size that has the proportions of `own` and about `pixels` pixels.
fn with_area(own: Size, pixels: u32) -> Option<IntSize> {
    let scale = (pixels as f32 / own.width() / own.height()).sqrt();
    let [width, height] =
        [own.width(), own.height()].map(|side| ((side * scale).round() as u32).clamp(1, pixels));
    IntSize::from_wh(width, height)
}

/// Turns a decoder's panic into an error, so that a malformed file affects only its own picture.
fn catch_decoder_panic<T>(read: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    panic::catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(Refusal::Damaged("its decoder failed".into())))
}

/// Hashes `value` with the standard hasher. The result is the same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Hash for Artwork {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Artwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Artwork({:x})", self.id)
    }
}

#[cfg(test)]
mod tests;
