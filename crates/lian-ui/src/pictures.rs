//! Draws the interface's vector pictures at the size at which they are shown.

use bevy::prelude::*;
use lian_content::graphic::Graphic;
use lian_runtime::{Gallery, Wake};

use super::{UiSystems, scale::Density};
use crate::schedule::Interface;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        draw_illustrations
            .run_if(resource_exists::<Assets<Image>>)
            .in_set(UiSystems::Style),
    );
}

/// A vector picture, drawn at its node's width. That width must be given in pixels.
#[derive(Component, PartialEq)]
pub(super) struct Illustration(pub(super) Graphic);

fn draw_illustrations(
    pictures: Query<(Entity, Ref<Illustration>, &Node)>,
    density: Res<Density>,
    mut gallery: ResMut<Gallery>,
    mut images: ResMut<Assets<Image>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, picture, node) in pictures
        .iter()
        .filter(|(_, picture, _)| density.is_changed() || picture.is_changed())
    {
        if let Val::Px(width) = node.width {
            let image = gallery.image(
                &picture.0,
                width * density.0 / picture.0.size.x,
                &mut images,
            );
            commands
                .entity(entity)
                .insert(ImageNode::new(image).with_mode(NodeImageMode::Stretch));
            // A new image may reach the graphics card a frame late.
            wake.now();
        }
    }
}
