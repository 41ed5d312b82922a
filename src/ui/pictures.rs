//! Draws the interface's vector pictures at the size that they are shown.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{Interface, UiStep};
use crate::{gallery::Gallery, svg::Svg};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>()
        .add_systems(Interface, draw_illustrations.run_if(resource_exists::<Assets<Image>>).in_set(UiStep::Dress));
}

/// A picture that is as wide as its node says, in pixels.
#[derive(Component, PartialEq)]
pub(super) struct Illustration(pub(super) Svg);

fn draw_illustrations(
    pictures: Query<(Entity, Ref<Illustration>, &Node)>,
    (window, ui_scale): (Single<&Window, With<PrimaryWindow>>, Res<UiScale>),
    mut drawn_at: Local<f32>,
    (mut gallery, mut images): (ResMut<Gallery>, ResMut<Assets<Image>>),
    mut commands: Commands,
) {
    let density = window.scale_factor() * ui_scale.0;
    let is_rescaled = std::mem::replace(&mut *drawn_at, density) != density;
    for (entity, picture, node) in pictures.iter().filter(|(_, picture, _)| is_rescaled || picture.is_changed()) {
        if let Val::Px(width) = node.width {
            let image = gallery.image(&picture.0, width * density / picture.0.size.x, &mut images);
            commands.entity(entity).insert(ImageNode::new(image).with_mode(NodeImageMode::Stretch));
        }
    }
}
