//! Gives a board's children their sprites and text, at the size of its cells.

use bevy::{camera::visibility::RenderLayers, platform::collections::HashMap, prelude::*};

use super::{BoardSystems, Lattice, Placement, Shape, motion};
use crate::{gallery::Gallery, svg::Svg};

/// The width of a cell in the units of a board's vector art.
pub(crate) const CELL: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    let paint = paint.run_if(resource_exists::<Assets<Image>>);
    app.init_resource::<Gallery>().add_systems(
        Update,
        (paint, share_layers, motion::pose)
            .chain()
            .in_set(BoardSystems::Draw),
    );
}

/// What a board's child looks like.
#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) enum Picture {
    Vector(Svg),
    /// A plain rectangle, sized in the units of vector art.
    Bar(Vec2, Srgba),
    /// Text with a font size in those units.
    Text(String, f32, Srgba),
}

impl From<Svg> for Picture {
    fn from(svg: Svg) -> Self {
        Self::Vector(svg)
    }
}

fn paint(
    boards: Query<(Entity, Ref<Lattice>, Option<Ref<TextFont>>)>,
    pictures: Query<(Entity, Ref<Picture>, &ChildOf)>,
    (mut gallery, mut images): (ResMut<Gallery>, ResMut<Assets<Image>>),
    mut commands: Commands,
) {
    for (board, lattice, font) in &boards {
        let scale = lattice.cell_pixels.x / CELL;
        let is_restyled = lattice.is_changed() || font.as_ref().is_some_and(Ref::is_changed);
        let outdated = pictures
            .iter()
            .filter(|(_, picture, _)| is_restyled || picture.is_changed());
        // Tiles share their art, and telling that from its address is far quicker than from its text.
        let mut drawn = HashMap::new();
        for (entity, picture, _) in outdated.filter(|(.., parent)| parent.0 == board) {
            let mut entity = commands.entity(entity);
            match picture.into_inner() {
                Picture::Vector(svg) => {
                    let image = drawn
                        .entry(svg.body.as_ptr())
                        .or_insert_with(|| gallery.image(svg, scale, &mut images));
                    let custom_size = Some(svg.pixels(scale).as_vec2() / lattice.density);
                    entity.insert(Sprite {
                        image: image.clone(),
                        custom_size,
                        ..default()
                    });
                }
                &Picture::Bar(size, color) => {
                    _ = entity.insert(Sprite::from_color(color, size * scale / lattice.density))
                }
                Picture::Text(text, size, color) => {
                    // Every size costs a glyph atlas, so there are only whole ones, and not many.
                    let font_size =
                        FontSize::Px((size * scale / lattice.density).round().clamp(6.0, 40.0));
                    let font = TextFont {
                        font_size,
                        ..font.as_deref().cloned().unwrap_or_default()
                    };
                    entity.insert((Text2d::new(text), font, TextColor((*color).into())));
                }
            }
        }
    }
}

fn share_layers(
    boards: Query<(Entity, Option<&RenderLayers>), With<Shape>>,
    pieces: Query<(Entity, Option<&RenderLayers>, &ChildOf), With<Placement>>,
    mut commands: Commands,
) {
    for (board, layers) in &boards {
        for (piece, ..) in pieces
            .iter()
            .filter(|&(_, theirs, parent)| theirs != layers && parent.0 == board)
        {
            match layers {
                Some(layers) => commands.entity(piece).insert(layers.clone()),
                None => commands.entity(piece).remove::<RenderLayers>(),
            };
        }
    }
}
