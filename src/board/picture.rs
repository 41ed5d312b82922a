//! Gives a board's children their sprites and text, at the size of its cells.

use std::{collections::HashMap, sync::Arc};

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{BoardSystems, Lattice, Layer, Shape, motion};
use crate::svg::Svg;

/// The width of a cell in the units of a board's vector art.
pub(crate) const CELL: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    let paint = paint.run_if(resource_exists::<Assets<Image>>);
    app.register_required_components::<Shape, Gallery>()
        .add_systems(Update, (paint, share_layers, motion::pose).chain().in_set(BoardSystems::Draw));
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

/// Where a board's child is, in cell coordinates, and what it lies over.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
pub(crate) struct Spot {
    pub(crate) at: Vec2,
    pub(crate) layer: Layer,
}

/// The images that have been drawn for a board at its present size.
#[derive(Component, Default)]
struct Gallery(HashMap<Arc<str>, Handle<Image>>);

fn paint(
    mut boards: Query<(Ref<Lattice>, &Children, Option<&TextFont>, &mut Gallery)>,
    pictures: Query<(Entity, Ref<Picture>)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (lattice, children, font, mut gallery) in &mut boards {
        if lattice.is_changed() {
            gallery.0.clear();
        }
        let scale = lattice.cell_pixels.x / CELL;
        let outdated = pictures.iter_many(children).filter(|(_, picture)| picture.is_changed() || lattice.is_changed());
        for (entity, picture) in outdated {
            let mut entity = commands.entity(entity);
            match &*picture {
                Picture::Vector(svg) => {
                    let image = gallery.0.entry(svg.body.clone()).or_insert_with(|| images.add(svg.rasterise(scale)));
                    let custom_size = Some(svg.pixels(scale).as_vec2() / lattice.density);
                    entity.insert(Sprite { image: image.clone(), custom_size, ..default() });
                }
                &Picture::Bar(size, color) => {
                    _ = entity.insert(Sprite::from_color(color, size * scale / lattice.density))
                }
                Picture::Text(text, size, color) => {
                    // Every size costs a glyph atlas, so there are only whole ones, and not many.
                    let font_size = FontSize::Px((size * scale / lattice.density).round().clamp(6.0, 40.0));
                    let font = TextFont { font_size, ..font.cloned().unwrap_or_default() };
                    entity.insert((Text2d::new(text), font, TextColor((*color).into())));
                }
            }
        }
    }
}

fn share_layers(
    boards: Query<(Option<&RenderLayers>, &Children), With<Shape>>,
    pieces: Query<(Entity, Option<&RenderLayers>), With<Spot>>,
    mut commands: Commands,
) {
    for (layers, children) in &boards {
        let layers = layers.unwrap_or_default();
        for (piece, _) in pieces.iter_many(children).filter(|(_, theirs)| theirs.unwrap_or_default() != layers) {
            commands.entity(piece).insert(layers.clone());
        }
    }
}
