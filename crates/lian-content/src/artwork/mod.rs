//! A picture from a file, checked and ready to be drawn at any size. None of this needs Bevy.

mod bitmap;
mod drawing_cost;
mod entities;
pub mod lettering;
mod likeness;
mod markup_cost;
#[cfg(feature = "mods")]
mod sharing;
mod style_sheet;
mod vector;

#[cfg(feature = "mods")]
pub use {
    sharing::{svg_without_metadata, without_metadata},
    vector::png_of,
};

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use bitmap::MOST_MEGAPIXELS;
pub use bitmap::decode;
use lian_text::{impl_phrase, phrase};
pub use likeness::Likeness;
use resvg::tiny_skia::{IntRect, IntSize, Pixmap, Size, Transform};
use serde::Deserialize;

/// The extensions of the pictures that can be read.
pub const EXTENSIONS: [&str; 8] = ["jpg", "jpeg", "jfif", "png", "webp", "gif", "bmp", "svg"];

/// The most pixels that are kept of a face, a tile or a stone: enough for the smallest level on a 4K screen.
pub(crate) const PIECE_PIXELS: u32 = 1 << 17;

/// Cloning one is cheap.
#[derive(Clone)]
pub struct Artwork {
    /// A hash of what it was made from.
    id: u64,
    form: Form,
    /// Whether it covers a room by changing its proportions, as an SVG may ask to.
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

/// How a picture meets a room of other proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Fit {
    /// All of it shows.
    Contain,
    /// It fills the room, and is cut about its middle.
    Cover,
}

/// Why a picture cannot be used. The words follow "the picture".
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    UnknownFormat,
    Damaged(String),
    TooLarge,
    NotSvg(String),
    Outside,
    UnknownInside,
    TooDeep,
    /// With the part of it that costs too much.
    TooCostly(&'static str),
    NoFont(String),
}

impl_phrase!(Refusal, |refusal| match refusal {
    Refusal::UnknownFormat => phrase!(
        "picture-format",
        "is not a JPEG, PNG, WebP, GIF or BMP; save it as one of those"
    ),
    Refusal::Damaged(detail) => phrase!("picture-damaged", "is damaged: {detail}", detail = detail),
    Refusal::TooLarge => phrase!(
        "picture-large",
        "is larger than {limit} megapixels",
        limit = MOST_MEGAPIXELS
    ),
    Refusal::NotSvg(detail) => phrase!(
        "picture-not-svg",
        "is not an SVG: {detail}",
        detail = detail
    ),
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
        limit = markup_cost::MOST_DEPTH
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
    /// An SVG that is part of the program, and so needs no check.
    pub fn trusted(svg: &str) -> Self {
        Self {
            id: hash(svg),
            form: Form::Vector(svg.into()),
            is_stretched: false,
        }
    }

    /// Checks an SVG. One that is slow to draw is drawn now, once, with `style` and about `pixels` pixels.
    pub fn from_svg(svg: &str, style: &str, pixels: u32) -> Result<Self, Refusal> {
        let Some((drawn, is_stretched)) = survive(|| vector::check(svg, style, pixels))? else {
            return Ok(Self::trusted(svg));
        };
        Ok(Self {
            is_stretched,
            ..Self::from_pixels(hash((svg, style, pixels)), drawn)
        })
    }

    /// `id` must differ for different pixels.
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

    /// As pixel art, which is enlarged without blurring.
    pub(crate) fn crisp(mut self) -> Self {
        if let Form::Bitmap { is_crisp, .. } = &mut self.form {
            (*is_crisp, self.id) = (true, hash(self.id));
        }
        self
    }

    pub(crate) fn is_opaque(&self) -> bool {
        matches!(self.form, Form::Bitmap { is_opaque, .. } if is_opaque)
    }

    /// `None` for vector art.
    pub fn size(&self) -> Option<IntSize> {
        self.pixels().map(bitmap::size)
    }

    /// The memory that it takes.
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

    /// The cells of a sprite sheet, row by row. `None` for vector art, or if a cell would have no pixel.
    pub fn cells(&self, columns: u32, rows: u32) -> Option<Vec<Self>> {
        let sheet = self.pixels()?;
        let cell = |index: u32| {
            let (column, row) = (index % columns, index / columns);
            let [left, right] = [column, column + 1].map(|edge| edge * sheet.width() / columns);
            let [top, bottom] = [row, row + 1].map(|edge| edge * sheet.height() / rows);
            let part = IntRect::from_xywh(left as i32, top as i32, right - left, bottom - top)?;
            let id = hash((self.id, columns, rows, index));
            Some(Self::from_pixels(id, sheet.clone_rect(part)?))
        };
        (0..columns * rows).map(cell).collect()
    }

    /// Draws it in a room of this size. Vector art takes its colours from the CSS in `style`.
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
    /// How much wider and higher a picture becomes.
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

/// Puts a picture in the middle of a room, with its corner on a whole pixel.
fn centring(own: Size, room: IntSize, [across, down]: [f32; 2]) -> Transform {
    let left = ((room.width() as f32 - own.width() * across) / 2.0).round();
    let top = ((room.height() as f32 - own.height() * down) / 2.0).round();
    Transform::from_row(across, 0.0, 0.0, down, left, top)
}

/// The size with the proportions of `own` that has about this many pixels.
fn with_area(own: Size, pixels: u32) -> Option<IntSize> {
    let scale = (pixels as f32 / own.width() / own.height()).sqrt();
    let [width, height] =
        [own.width(), own.height()].map(|side| ((side * scale).round() as u32).clamp(1, pixels));
    IntSize::from_wh(width, height)
}

/// A decoder's fault on a strange file must cost that file alone.
fn survive<T>(read: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    panic::catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(Refusal::Damaged("its decoder failed".into())))
}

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
