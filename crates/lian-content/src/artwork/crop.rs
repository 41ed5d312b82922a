//! Which part of a photo a tile shows.

use bevy_math::{Rect, Vec2};
use lian_text::{Phrase, phrase};
use resvg::tiny_skia::IntRect;
use serde::{Deserialize, Serialize};

use super::{Artwork, PHOTO_PIXELS, PIECE_PIXELS, bitmap, hash, with_area};

/// The part of a photo that fills a tile. All three numbers are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crop {
    /// Where the part lies, from 0 at the left edge to 100 at the right edge.
    pub x: u16,
    /// Where the part lies, from 0 at the top edge to 100 at the bottom edge.
    pub y: u16,
    /// The enlargement, from 100 for the largest part to [`Self::MOST_ZOOM`].
    pub zoom: u16,
}

/// In an upright photo, heads are near the top.
impl Default for Crop {
    fn default() -> Self {
        Self {
            x: 50,
            y: 15,
            zoom: 100,
        }
    }
}

impl Crop {
    /// The greatest enlargement.
    pub const MOST_ZOOM: u16 = 500;
    /// The width and height of the space that a photo fills on a tile, in the units of the art.
    pub const ROOM: Vec2 = Vec2::new(84.0, 90.0);

    /// Checks that the numbers are in their ranges.
    pub fn check(self) -> Result<(), Phrase> {
        match self.x.max(self.y) <= 100 && (100..=Self::MOST_ZOOM).contains(&self.zoom) {
            true => Ok(()),
            false => Err(phrase!(
                "crop-range",
                "a crop has `x` and `y` from 0 to 100, and `zoom` from 100 to {limit}",
                limit = Self::MOST_ZOOM
            )),
        }
    }

    /// The part of a photo of the proportions `aspect`, in fractions of its width and height.
    pub fn part(self, aspect: f32) -> Rect {
        self.part_for(Self::ROOM, aspect)
    }

    /// Like [`Self::part`], for filling `room` in place of a tile.
    fn part_for(self, room: Vec2, aspect: f32) -> Rect {
        let largest = room / Vec2::new(aspect, 1.0);
        let size = largest / largest.max_element() * 100.0 / f32::from(self.zoom);
        let corner = (1.0 - size) * Vec2::new(self.x.into(), self.y.into()) / 100.0;
        Rect::from_corners(corner, corner + size)
    }

    /// The crop moved so that the middle of its part is as near to `centre` as the photo allows.
    pub fn centred_on(self, centre: Vec2, aspect: f32) -> Self {
        let size = self.part(aspect).size();
        let place = |centre: f32, size: f32, before: u16| match size < 0.999 {
            true => ((centre - size / 2.0) / (1.0 - size) * 100.0)
                .round()
                .clamp(0.0, 100.0) as u16,
            false => before,
        };
        Self {
            x: place(centre.x, size.x, self.x),
            y: place(centre.y, size.y, self.y),
            ..self
        }
    }

    /// The crop with another `zoom`, about the same middle.
    pub fn zoomed(self, zoom: u16, aspect: f32) -> Self {
        Self { zoom, ..self }.centred_on(self.part(aspect).center(), aspect)
    }

    /// How many pixels the whole photo needs, for the part to be sharp on a tile.
    pub fn needed_pixels(self) -> u32 {
        let zoom = f32::from(self.zoom) / 100.0;
        PHOTO_PIXELS.min((1.5 * PIECE_PIXELS as f32 * zoom * zoom) as u32)
    }
}

impl Artwork {
    /// The part of a bitmap that `crop` chooses, at the size of a face. Vector art stays whole.
    pub fn cropped(&self, crop: Crop) -> Self {
        self.cut(crop, Crop::ROOM)
            .map_or_else(|| self.clone(), |part| part.shrunk(PIECE_PIXELS))
    }

    /// The largest part of a bitmap that has the proportions of `room`. A photo that is too tall
    /// keeps its top, where the heads are. Vector art stays whole.
    pub fn trimmed(&self, room: Vec2) -> Self {
        self.cut(
            Crop {
                y: 8,
                ..Crop::default()
            },
            room,
        )
        .unwrap_or_else(|| self.clone())
    }

    fn cut(&self, crop: Crop, room: Vec2) -> Option<Self> {
        let whole = self.pixels()?;
        let size = Vec2::new(whole.width() as f32, whole.height() as f32);
        let part = crop.part_for(room, self.aspect());
        let (corner, sides) = (
            (part.min * size).as_ivec2(),
            (part.size() * size).round().as_uvec2(),
        );
        let part = whole.clone_rect(IntRect::from_xywh(corner.x, corner.y, sides.x, sides.y)?)?;
        Some(Self::from_pixels(hash((self.id, corner, sides)), part))
    }

    /// The picture with at most `pixels` pixels.
    pub fn shrunk(self, pixels: u32) -> Self {
        let own = self
            .pixels()
            .map(bitmap::size)
            .filter(|own| own.width() * own.height() > pixels);
        let room = own.and_then(|own| with_area(own.to_size(), pixels));
        room.and_then(|room| self.covering(room.width(), room.height()))
            .unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_middle_and_moving_stops_at_the_edge() {
        let crop = Crop::default()
            .zoomed(300, 1.5)
            .centred_on(Vec2::new(0.7, 0.4), 1.5);
        assert!(
            crop.zoomed(500, 1.5)
                .part(1.5)
                .center()
                .abs_diff_eq(Vec2::new(0.7, 0.4), 0.01)
        );
        let corner = crop.centred_on(Vec2::new(2.0, -1.0), 1.5).part(1.5);
        assert!(Vec2::new(corner.max.x, corner.min.y).abs_diff_eq(Vec2::X, 1e-5));
        assert!((corner.width() * 1.5 / corner.height() - 84.0 / 90.0).abs() < 1e-5);
    }
}
