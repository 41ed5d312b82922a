//! Caches the images that graphics are drawn to, so that each graphic is drawn once at each scale.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    image::ToExtents,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};
use lian_content::{artwork::hash, graphic::Graphic};

/// Images that are not in use are kept until they total this many pixels. That is enough for the
/// board of the previous game.
const MAX_SPARE_PIXELS: u32 = 2_000_000;

/// A cache of the images that graphics have been drawn to.
#[derive(Resource, Default)]
pub struct Gallery(HashMap<(u64, UVec2, u32), (Graphic, Handle<Image>)>);

impl Gallery {
    /// The image of `graphic` at `scale` pixels per unit, drawn now if it is not in the cache.
    pub fn image(
        &mut self,
        graphic: &Graphic,
        scale: f32,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        let key = (hash(graphic), graphic.pixels(scale), scale.to_bits());
        if !self.0.contains_key(&key) {
            self.make_room();
        }
        self.0
            .entry(key)
            .or_insert_with(|| (graphic.clone(), images.add(image_of(graphic, scale))))
            .1
            .clone()
    }

    /// Redraws every cached image, keeping its handle.
    pub fn draw_again(&self, images: &mut Assets<Image>) {
        for (&(.., scale), (graphic, image)) in &self.0 {
            _ = images.insert(image, image_of(graphic, f32::from_bits(scale)));
        }
    }

    fn make_room(&mut self) {
        /// However small an image is, the graphics driver uses about this many pixels of memory for
        /// it.
        const MIN_PIXELS: u32 = 4096;
        let is_shown = |image: &Handle<Image>| matches!(image, Handle::Strong(handle) if Arc::strong_count(handle) > 1);
        let spare = self.0.iter().filter(|(_, (_, image))| !is_shown(image));
        let pixels = spare.fold(0_u32, |sum, ((_, size, _), _)| {
            sum.saturating_add(size.element_product().max(MIN_PIXELS))
        });
        if pixels > MAX_SPARE_PIXELS {
            self.0.retain(|_, (_, image)| is_shown(image));
        }
    }
}

/// Draws `graphic` at `scale` pixels per unit, as an image that is stored only on the graphics
/// card.
pub fn image_of(graphic: &Graphic, scale: f32) -> Image {
    let Some(pixels) = graphic.rasterise(scale) else {
        return Image::transparent();
    };
    let size = graphic.pixels(scale).to_extents();
    Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_drawn_once_and_unused_images_are_evicted() {
        let (mut gallery, mut images) = (Gallery::default(), Assets::default());
        let dot = Graphic::new(500.0, 500.0, r#"<circle r="9"/>"#);
        let shown = gallery.image(&dot, 1.0, &mut images);
        (1..40).for_each(|step| _ = gallery.image(&dot, 1.0 + step as f32 / 100.0, &mut images));
        assert_eq!(gallery.image(&dot, 1.0, &mut images), shown);
        assert!(gallery.0.len() <= 10);
    }
}
