//! Gives a board's children their sprites and text, at the size of its cells.

use bevy::{
    ecs::system::SystemParam, image::ImageSampler, platform::collections::HashMap, prelude::*,
    sprite::Anchor, text::TextLayoutInfo,
};
use lian_content::{art::CELL, graphic::Graphic};
use lian_runtime::Gallery;

use super::{Layer, Picture, Placement};
use crate::board::{BoardDrawing, BoardGeometry};

/// Marks an entity whose sprite or text was added by Lian, not by the host.
#[derive(Component)]
pub(super) struct Painted {
    /// `None` for text.
    image: Option<AssetId<Image>>,
    /// The colour as painted, before any motion fades it.
    pub(super) color: Color,
}

/// Marks a picture that is drawn over its parent, as part of a `Picture::Stack`.
#[derive(Component)]
pub(super) struct Stacked;

/// The sizes, font and images that one board is painted with.
struct Style<'a> {
    geometry: &'a BoardGeometry,
    font: Option<&'a TextFont>,
    /// Images by the address of their graphic. Tiles share graphics, and comparing addresses is far
    /// quicker than comparing layers.
    drawn: HashMap<usize, Handle<Image>>,
}

type Board<'a> = (
    Entity,
    Ref<'a, BoardGeometry>,
    Ref<'a, BoardDrawing>,
    Option<Ref<'a, TextFont>>,
);

pub(super) fn paint(
    boards: Query<Board>,
    pictures: Query<(Entity, Ref<Picture>, &Placement, &ChildOf)>,
    mut image_events: MessageReader<AssetEvent<Image>>,
    mut layout_events: MessageReader<AssetEvent<TextureAtlasLayout>>,
    mut painter: Painter,
) {
    // A host's picture is resized when its image loads, and whenever the image is reloaded.
    let arrived: Vec<_> = image_events
        .read()
        .filter_map(|event| match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(id),
            _ => None,
        })
        .collect();
    let has_new_layouts = layout_events.read().count() > 0;
    let has_arrived = |sprite: &Sprite| has_new_layouts || arrived.contains(&sprite.image.id());

    let is_restyled = |(_, geometry, drawing, font): &Board| {
        geometry.is_changed() || drawing.is_changed() || font.as_ref().is_some_and(Ref::is_changed)
    };
    let restyled = Vec::from_iter(boards.iter().filter(is_restyled).map(|(board, ..)| board));
    let has_arrivals = has_new_layouts || !arrived.is_empty();
    let outdated = Vec::from_iter(pictures.iter().filter(|(_, picture, _, parent)| {
        picture.is_changed()
            || restyled.contains(&parent.0)
            || has_arrivals && picture.has_sprite(&has_arrived)
    }));
    for (board, geometry, drawing, font) in &boards {
        let mut style = Style {
            geometry: &geometry,
            font: font.as_deref(),
            drawn: HashMap::new(),
        };
        for &(entity, ref picture, placement, _) in outdated.iter().filter(|it| it.3.0 == board) {
            painter.unstack(entity);
            if placement.layer.is_drawn(&drawing, &geometry) {
                painter.paint(entity, picture, &mut style);
            } else {
                painter.wipe(entity);
            }
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Painter<'w, 's> {
    gallery: ResMut<'w, Gallery>,
    images: ResMut<'w, Assets<Image>>,
    layouts: Option<Res<'w, Assets<TextureAtlasLayout>>>,
    painted: Query<'w, 's, (Option<&'static Painted>, Option<&'static Sprite>)>,
    children: Query<'w, 's, &'static Children>,
    stacked: Query<'w, 's, Entity, With<Stacked>>,
    commands: Commands<'w, 's>,
}

impl Painter<'_, '_> {
    /// Draws a picture's graphic before it is needed.
    #[cfg(feature = "tiles")]
    pub(crate) fn prepare(&mut self, picture: &Picture, geometry: &BoardGeometry) {
        if let Picture::Vector(graphic) | Picture::Stamp(graphic, ..) = picture {
            self.gallery
                .image(graphic, geometry.cell_pixels.x / CELL, &mut self.images);
        }
    }

    fn paint(&mut self, entity: Entity, picture: &Picture, style: &mut Style) {
        let geometry = style.geometry;
        let scale = geometry.cell_pixels.x / CELL;
        let to_world = scale / geometry.density;
        let (mut sprite, anchor) = match picture {
            Picture::Vector(graphic) => (self.sprite(graphic, 1.0, style), Anchor::CENTER),
            Picture::Stamp(graphic, factor, color) => {
                let sprite = Sprite {
                    color: (*color).into(),
                    ..self.sprite(graphic, *factor, style)
                };
                (sprite, Anchor::CENTER)
            }
            Picture::Host(host) => {
                if geometry.art_scale.is_some() {
                    self.use_nearest_sampler(&host.sprite.image);
                }
                host.fitted(self.own_size(&host.sprite), geometry)
            }
            &Picture::Bar(size, color) => {
                (Sprite::from_color(color, size * to_world), Anchor::CENTER)
            }
            Picture::Text(text, size, color) => {
                let font = TextFont {
                    // Every font size needs its own glyph atlas, so sizes are whole numbers in a
                    // small range.
                    font_size: FontSize::Px((size * to_world).round().clamp(6.0, 40.0)),
                    ..style.font.cloned().unwrap_or_default()
                };
                let painted = Painted {
                    image: None,
                    color: (*color).into(),
                };
                let text = (Text2d::new(text), font, TextColor((*color).into()));
                self.commands.entity(entity).try_insert((text, painted));
                return;
            }
            Picture::Stack(base, over) => {
                for ((picture, offset), place) in over.iter().zip(1_u8..) {
                    let Vec2 { x, y } = (offset * scale).round() / geometry.density;
                    let z = Layer::ROW_STEP * f32::from(place) / (over.len() + 1) as f32;
                    let upper = (Stacked, Transform::from_xyz(x, -y, z), ChildOf(entity));
                    let upper = self.commands.spawn(upper).id();
                    self.paint(upper, picture, style);
                }
                return self.paint(entity, base, style);
            }
        };
        let painted = Painted {
            image: Some(sprite.image.id()),
            color: sprite.color,
        };
        sprite.color = self.tint(entity).unwrap_or(sprite.color);
        self.commands
            .entity(entity)
            .try_insert((sprite, anchor, painted));
    }

    fn sprite(&mut self, graphic: &Graphic, factor: f32, style: &mut Style) -> Sprite {
        let geometry = style.geometry;
        let scale = geometry.cell_pixels.x / CELL;
        let image = style
            .drawn
            .entry(graphic.address())
            .or_insert_with(|| self.gallery.image(graphic, scale, &mut self.images));
        Sprite {
            image: image.clone(),
            custom_size: Some(graphic.pixels(scale).as_vec2() * factor / geometry.density),
            ..default()
        }
    }

    /// Removes what Lian has painted, unless the host has replaced the sprite with its own.
    fn wipe(&mut self, entity: Entity) {
        let Ok((Some(painted), sprite)) = self.painted.get(entity) else {
            return;
        };
        let mut entity = self.commands.entity(entity);
        entity.try_remove::<Painted>();
        match painted.image {
            None => _ = entity.try_remove::<(Text2d, TextLayoutInfo)>(),
            own if own == sprite.map(|sprite| sprite.image.id()) => {
                _ = entity.try_remove::<Sprite>().try_insert(Anchor::CENTER)
            }
            _ => {}
        }
    }

    fn unstack(&mut self, entity: Entity) {
        let children = self.children.get(entity).into_iter().flatten();
        for upper in self.stacked.iter_many(children) {
            self.commands.entity(upper).try_despawn();
        }
    }

    /// The colour that the host has given to a piece, if any. Repainting the piece keeps this
    /// colour.
    fn tint(&self, entity: Entity) -> Option<Color> {
        let (painted, sprite) = self.painted.get(entity).ok()?;
        let color = painted.map_or(Color::WHITE, |painted| painted.color);
        Some(sprite?.color.with_alpha(color.alpha())).filter(|&shown| shown != color)
    }

    /// The sprite's natural size, or `None` while its image is loading.
    fn own_size(&self, sprite: &Sprite) -> Option<Vec2> {
        let of_picture = || match &sprite.texture_atlas {
            Some(atlas) => Some(atlas.texture_rect(self.layouts.as_ref()?)?.size().as_vec2()),
            None => self.images.get(&sprite.image).map(Image::size_f32),
        };
        let of_part = sprite.rect.map(|rect| rect.size());
        sprite.custom_size.or(of_part).or_else(of_picture)
    }

    fn use_nearest_sampler(&mut self, image: &Handle<Image>) {
        let is_blurred =
            |image: &Image| image.data.is_some() && image.sampler == ImageSampler::Default;
        if self.images.get(image).is_some_and(is_blurred)
            && let Some(mut image) = self.images.get_mut(image)
        {
            image.sampler = ImageSampler::nearest();
        }
    }
}
