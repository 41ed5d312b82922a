//! Combines pictures and generated shapes, and rasterises them at the size at which they are shown.

use std::{
    hash::{Hash, Hasher},
    ops::{Add, AddAssign},
    sync::Arc,
};

use bevy_color::Srgba;
use bevy_math::{UVec2, Vec2};
use resvg::{
    tiny_skia::{self, FillRule, FilterQuality, IntSize, PathBuilder, Pixmap, SpreadMode},
    usvg,
};

use crate::{
    Icon, Part, Theme,
    artwork::{Artwork, Fit},
};

/// A stack of pictures and shapes, drawn around the origin with y pointing down.
#[derive(Clone, Debug, PartialEq)]
pub struct Graphic {
    /// The width and height that the layers fit in.
    pub size: Vec2,
    layers: Arc<[Layer]>,
}

#[derive(Clone, Debug, PartialEq)]
struct Layer {
    paint: Paint,
    scale: Vec2,
    offset: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
enum Paint {
    /// SVG elements.
    Shapes(Arc<str>),
    Picture(Inset),
}

/// A picture fitted into a rectangle that is centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Inset {
    /// The picture.
    pub artwork: Artwork,
    /// The CSS that colours the picture, if the picture is an SVG.
    pub style: Arc<str>,
    /// The width and height of the rectangle.
    pub room: Vec2,
    /// How the picture is fitted into the rectangle.
    pub fit: Fit,
    /// The radius of the rectangle's corners.
    pub radius: f32,
    /// The opacity, from 0 (invisible) to 1.
    pub opacity: f32,
}

impl Theme {
    /// The theme's picture for `part`, in the theme's colours, fitted whole into `room`.
    pub fn picture(&self, part: Part, room: Vec2) -> Inset {
        Inset {
            style: self.style.clone(),
            ..Inset::new(self.artwork(part), room)
        }
    }

    /// The theme's `icon` in a square of `side` units. An SVG uses `color` as its `currentColor`.
    pub fn icon(&self, icon: Icon, side: f32, color: Srgba) -> Inset {
        Inset {
            style: format!("svg{{color:{}}}{}", color.to_hex(), self.style).into(),
            ..self.picture(Part::Icon(icon), Vec2::splat(side))
        }
    }
}

impl Inset {
    /// Shows the whole picture, as large as fits in `room`.
    pub fn new(artwork: &Artwork, room: Vec2) -> Self {
        Self {
            artwork: artwork.clone(),
            style: Arc::default(),
            room,
            fit: Fit::Contain,
            radius: 0.0,
            opacity: 1.0,
        }
    }

    /// Makes the picture fill the rectangle, and rounds the corners to `radius`.
    pub fn covering(self, radius: f32) -> Self {
        Self {
            fit: Fit::Cover,
            radius,
            ..self
        }
    }

    /// Aligns the rectangle to whole pixels, so that the picture is not blurred a second time.
    fn draw(&self, centre: Vec2, scale: Vec2, target: &mut Pixmap) -> Option<()> {
        let size = (self.room * scale).round().max(Vec2::ONE);
        let corner = (centre - size / 2.0).round();
        let room = IntSize::from_wh(size.x as u32, size.y as u32)?;
        let drawn = self.artwork.draw(room, self.fit, &self.style)?;
        let paint = tiny_skia::Paint {
            shader: tiny_skia::Pattern::new(
                drawn.as_ref(),
                SpreadMode::Pad,
                FilterQuality::Nearest,
                self.opacity,
                tiny_skia::Transform::identity(),
            ),
            ..Default::default()
        };
        let outline = rounded_rectangle(size, self.radius * scale.min_element())?;
        let placement = tiny_skia::Transform::from_translate(corner.x, corner.y);
        target.fill_path(&outline, &paint, FillRule::Winding, placement, None);
        Some(())
    }
}

fn rounded_rectangle(size: Vec2, radius: f32) -> Option<tiny_skia::Path> {
    /// The distance from a corner to the control points of a cubic quarter circle, in radii.
    const HANDLE: f32 = 0.448;
    let radius = radius.min(size.min_element() / 2.0);
    let mut path = PathBuilder::new();
    path.move_to(0.0, radius);
    let mut heading = Vec2::NEG_Y * radius;
    for corner in [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y] {
        let (before, after) = (-heading, heading.perp());
        let [start, first, second, end] =
            [before, before * HANDLE, after * HANDLE, after].map(|way| corner + way);
        path.line_to(start.x, start.y);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        heading = after;
    }
    path.close();
    path.finish()
}

impl From<Inset> for Graphic {
    fn from(inset: Inset) -> Self {
        Self::of(inset.room, Paint::Picture(inset))
    }
}

/// Draws the right operand over the left operand. The result has the left operand's size.
impl<Over: Into<Self>> Add<Over> for Graphic {
    type Output = Self;

    fn add(self, over: Over) -> Self {
        Self {
            layers: [self.layers, over.into().layers].concat().into(),
            ..self
        }
    }
}

impl AddAssign for Graphic {
    fn add_assign(&mut self, over: Self) {
        *self = self.clone() + over;
    }
}

impl Extend<Self> for Graphic {
    fn extend<I: IntoIterator<Item = Self>>(&mut self, over: I) {
        over.into_iter().for_each(|over| *self += over);
    }
}

impl Graphic {
    /// A graphic made of the SVG elements in `shapes`.
    pub fn new(width: f32, height: f32, shapes: impl Into<Arc<str>>) -> Self {
        Self::of(Vec2::new(width, height), Paint::Shapes(shapes.into()))
    }

    fn of(size: Vec2, paint: Paint) -> Self {
        let layer = Layer {
            paint,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
        };
        Self {
            size,
            layers: [layer].into(),
        }
    }

    /// A graphic of this size with no layers.
    pub fn empty(size: Vec2) -> Self {
        let layers = Arc::default();
        Self { size, layers }
    }

    /// Returns a copy moved by `centre`, for adding to a larger graphic.
    pub fn at(&self, centre: Vec2) -> Self {
        self.transformed(Vec2::ONE, centre)
    }

    /// Returns a copy scaled about the origin.
    pub fn scaled(&self, scale: Vec2) -> Self {
        self.transformed(scale, Vec2::ZERO)
    }

    fn transformed(&self, scale: Vec2, offset: Vec2) -> Self {
        let layers = self.layers.iter().map(|layer| Layer {
            paint: layer.paint.clone(),
            scale: layer.scale * scale,
            offset: layer.offset * scale + offset,
        });
        Self {
            size: self.size * scale,
            layers: layers.collect(),
        }
    }

    /// The address of the layers. Clones share it, and it is far quicker to compare than the
    /// layers.
    pub fn address(&self) -> usize {
        self.layers.as_ptr().addr()
    }

    /// The image's size at `scale` pixels per unit. Both sides are even, so that the origin falls
    /// on a pixel corner.
    pub fn pixels(&self, scale: f32) -> UVec2 {
        (self.size * scale / 2.0).ceil().as_uvec2().max(UVec2::ONE) * 2
    }

    /// Draws the graphic at `scale` pixels per unit. Returns RGBA bytes for an image of the size
    /// [`Self::pixels`]. Alpha is not premultiplied.
    pub fn rasterise(&self, scale: f32) -> Option<Vec<u8>> {
        let size = self.pixels(scale);
        let Some(mut pixmap) = Pixmap::new(size.x, size.y) else {
            tracing::warn!("a picture of {size} pixels cannot be drawn");
            return None;
        };
        for layer in self.layers.iter() {
            let centre = size.as_vec2() / 2.0 + layer.offset * scale;
            let drawn = match &layer.paint {
                Paint::Shapes(body) => draw_shapes(body, centre, layer.scale * scale, &mut pixmap),
                Paint::Picture(inset) => inset.draw(centre, layer.scale * scale, &mut pixmap),
            };
            if drawn.is_none() {
                tracing::warn!("a part of a picture of {size} pixels cannot be drawn");
            }
        }
        // Premultiplied pixels would give a sprite dark fringes.
        Some(pixmap.take_demultiplied())
    }
}

fn draw_shapes(body: &str, centre: Vec2, scale: Vec2, target: &mut Pixmap) -> Option<()> {
    let document =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{body}</svg>"#);
    let tree = usvg::Tree::from_str(&document, &Default::default(), &Default::default()).ok()?;
    let placement = tiny_skia::Transform::from_row(scale.x, 0.0, 0.0, scale.y, centre.x, centre.y);
    resvg::render(&tree, placement, &mut target.as_mut());
    Some(())
}

impl Hash for Graphic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
        bits(self.size).hash(state);
        for layer in self.layers.iter() {
            [layer.scale, layer.offset].map(bits).hash(state);
            match &layer.paint {
                Paint::Shapes(body) => body.hash(state),
                Paint::Picture(inset) => {
                    let numbers = [inset.room, Vec2::new(inset.radius, inset.opacity)].map(bits);
                    (&inset.artwork, &inset.style, inset.fit, numbers).hash(state);
                }
            }
        }
    }
}

/// The SVG attributes of a rectangle that is centred on the origin.
pub fn centred(size: Vec2, radius: f32) -> String {
    format!(
        r#"x="{}" y="{}" width="{}" height="{}" rx="{radius}""#,
        -size.x / 2.0,
        -size.y / 2.0,
        size.x,
        size.y
    )
}

/// The soft shadow of a centred rectangle, as SVG. It is made of stacked rectangles, which are far
/// quicker to draw than a blur.
pub fn shadow(size: Vec2, radius: f32, spread: f32) -> String {
    const LAYERS: u8 = 6;
    let layer = |index| {
        let grown = spread * f32::from(index) / f32::from(LAYERS);
        format!(
            r##"<rect {} fill="#3A2410" fill-opacity=".045"/>"##,
            centred(size + 2.0 * grown - spread * 0.6, radius + grown)
        )
    };
    format!(
        r#"<g transform="translate(0 {})">{}</g>"#,
        spread * 0.45,
        (1..=LAYERS).map(layer).collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translucent_edge_keeps_its_colour() {
        let dot = Graphic::new(4.0, 4.0, r#"<circle r="9" fill="white" opacity=".5"/>"#);
        assert_eq!(dot.pixels(1.5), UVec2::splat(6));
        assert_eq!(dot.rasterise(1.5).unwrap()[..4], [255, 255, 255, 128]);
    }

    #[test]
    fn a_picture_covers_its_rectangle_except_for_the_rounded_corners() {
        let red = Artwork::trusted(r#"<svg viewBox="0 0 9 1"><circle r="20" fill="red"/></svg>"#);
        let inset = Inset::new(&red, Vec2::splat(20.0)).covering(8.0);
        let pixels = Graphic::from(inset).rasterise(1.0).unwrap();
        let alpha = |(x, y): (usize, usize)| pixels[(y * 20 + x) * 4 + 3];
        assert_eq!([(0, 0), (19, 0), (0, 19), (19, 19)].map(alpha), [0; 4]);
        assert_eq!([(10, 0), (19, 10), (10, 19), (0, 10)].map(alpha), [255; 4]);
    }
}
