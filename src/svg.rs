//! Turns vector art into images, at the size that they are shown.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::{
    tiny_skia::{self, Pixmap},
    usvg,
};

/// SVG elements that are drawn around the origin, with y pointing down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Svg {
    /// The width and height that they fit in.
    pub(crate) size: Vec2,
    pub(crate) body: Arc<str>,
}

impl Svg {
    pub(crate) fn new(width: f32, height: f32, body: impl Into<Arc<str>>) -> Self {
        Self {
            size: Vec2::new(width, height),
            body: body.into(),
        }
    }

    /// This drawing as an element of a larger one.
    #[cfg(feature = "tiles")]
    pub(crate) fn at(&self, centre: Vec2) -> String {
        format!(
            r#"<g transform="translate({} {})">{}</g>"#,
            centre.x, centre.y, self.body
        )
    }

    /// Made higher by `factor`, and no wider.
    #[cfg(feature = "tiles")]
    pub(crate) fn stretched(&self, factor: f32) -> Self {
        let body = format!(r#"<g transform="scale(1 {factor})">{}</g>"#, self.body);
        Self::new(self.size.x, self.size.y * factor, body)
    }

    /// The image's size at `scale` pixels to a unit. It is even, so that the origin is a corner of pixels.
    pub(crate) fn pixels(&self, scale: f32) -> UVec2 {
        (self.size * scale / 2.0).ceil().as_uvec2().max(UVec2::ONE) * 2
    }

    /// Draws it at `scale` pixels to a unit.
    pub(crate) fn rasterise(&self, scale: f32) -> Image {
        let UVec2 {
            x: width,
            y: height,
        } = self.pixels(scale);
        let document = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{}</svg>"#,
            self.body
        );
        let tree = parse(&document);
        let (Ok(tree), Some(mut pixmap)) = (&tree, Pixmap::new(width, height)) else {
            warn!(
                "a picture of {width}×{height} pixels cannot be drawn: {:?}",
                tree.err()
            );
            return Image::transparent();
        };
        let placement = tiny_skia::Transform::from_row(
            scale,
            0.0,
            0.0,
            scale,
            width as f32 / 2.0,
            height as f32 / 2.0,
        );
        resvg::render(tree, placement, &mut pixmap.as_mut());
        // Sprites expect straight alpha; premultiplied pixels would get dark fringes.
        let pixels = pixmap.take_demultiplied();
        let size = Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        };
        Image::new(
            size,
            TextureDimension::D2,
            pixels,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

/// Parses a document, in which no reference can reach a file.
pub(crate) fn parse(document: &str) -> Result<usvg::Tree, usvg::Error> {
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_str(document, &usvg::Options::default(), &resolvers)
}

/// The attributes of a rectangle that is centred on the origin.
pub(crate) fn centred(size: Vec2, radius: f32) -> String {
    format!(
        r#"x="{}" y="{}" width="{}" height="{}" rx="{radius}""#,
        -size.x / 2.0,
        -size.y / 2.0,
        size.x,
        size.y
    )
}

/// The soft shadow of a centred rectangle, as stacked rectangles, which are far quicker than a blur.
pub(crate) fn shadow(size: Vec2, radius: f32, spread: f32) -> String {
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
        let image =
            Svg::new(4.0, 4.0, r#"<circle r="9" fill="white" opacity=".5"/>"#).rasterise(1.5);
        assert_eq!(image.size(), UVec2::splat(6));
        assert_eq!(image.data.unwrap()[..4], [255, 255, 255, 128]);
    }
}
