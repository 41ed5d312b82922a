//! What a board's child looks like.

use bevy::{prelude::*, sprite::Anchor};
use lian_content::{art::CELL, graphic::Graphic};

use crate::board::BoardGeometry;

/// What a board's child looks like. Sizes are in the units of vector art.
#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) enum Picture {
    Vector(Graphic),
    /// A graphic that is rendered once, then scaled and tinted. This suits effects, which come in
    /// many sizes and must not slow a frame.
    Stamp(Graphic, f32, Srgba),
    Host(Box<HostPicture>),
    /// A plain rectangle.
    Bar(Vec2, Srgba),
    /// Text with a font size.
    Text(String, f32, Srgba),
    /// A picture with other pictures on top, each offset to the right and down.
    Stack(Box<Self>, Vec<(Self, Vec2)>),
}

impl From<Graphic> for Picture {
    fn from(graphic: Graphic) -> Self {
        Self::Vector(graphic)
    }
}

impl Picture {
    /// Adds more pictures on top of this picture.
    pub(crate) fn under(self, more: impl IntoIterator<Item = (Self, Vec2)>) -> Self {
        let (base, mut over) = match self {
            Self::Stack(base, over) => (base, over),
            single => (Box::new(single), Vec::new()),
        };
        over.extend(more);
        Self::Stack(base, over)
    }

    /// Whether the picture includes a host's sprite that passes `test`.
    pub(super) fn has_sprite(&self, test: &impl Fn(&Sprite) -> bool) -> bool {
        match self {
            Self::Host(host) => test(&host.sprite),
            Self::Stack(base, over) => {
                base.has_sprite(test) || over.iter().any(|(picture, _)| picture.has_sprite(test))
            }
            _ => false,
        }
    }
}

/// A host's sprite, and the space available for the sprite.
#[derive(Clone, Debug)]
pub(crate) struct HostPicture {
    pub(super) sprite: Sprite,
    room: Vec2,
    is_stretched: bool,
}

impl HostPicture {
    /// The sprite, as large as fits in `room` while keeping its proportions.
    pub(crate) fn inside(sprite: &Sprite, room: Vec2) -> Picture {
        Self::picture(sprite, room, false)
    }

    /// The sprite stretched over `room`, or sliced or tiled if its image mode says so.
    pub(crate) fn over(sprite: &Sprite, room: Vec2) -> Picture {
        Self::picture(sprite, room, true)
    }

    fn picture(sprite: &Sprite, room: Vec2, is_stretched: bool) -> Picture {
        Picture::Host(Box::new(Self {
            sprite: sprite.clone(),
            room,
            is_stretched,
        }))
    }

    /// The sprite resized for the board, given its natural size `own`. The anchor aligns the
    /// sprite's edges with pixels.
    pub(super) fn fitted(&self, own: Option<Vec2>, geometry: &BoardGeometry) -> (Sprite, Anchor) {
        let room = (self.room * geometry.cell_pixels.x / CELL).round();
        let pixels = match own.filter(|own| !self.is_stretched && own.min_element() > 0.0) {
            Some(own) => {
                let most = (room / own).min_element();
                let whole = geometry.art_scale.map(|scale| scale.min(most).floor());
                (own * whole.filter(|&whole| whole >= 1.0).unwrap_or(most)).round()
            }
            None => room,
        };
        let pixels = pixels.max(Vec2::ONE);
        let sprite = Sprite {
            custom_size: Some(pixels / geometry.density),
            ..self.sprite.clone()
        };
        (sprite, Anchor(pixels % 2.0 / 2.0 / pixels))
    }
}

impl PartialEq for HostPicture {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.sprite, &other.sprite);
        (self.room, self.is_stretched) == (other.room, other.is_stretched)
            && (&a.image, &a.texture_atlas, a.rect) == (&b.image, &b.texture_atlas, b.rect)
            && (a.color, a.flip_x, a.flip_y) == (b.color, b.flip_x, b.flip_y)
            && (a.custom_size, &a.image_mode) == (b.custom_size, &b.image_mode)
    }
}
