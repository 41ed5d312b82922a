//! Draws a board's children: their pictures, positions and animations.

mod brackets;
mod decor;
mod gesture;
mod motion;
mod paint;
mod picture;
mod placement;
mod render_layers;

pub(crate) mod stage;

use bevy::prelude::*;
pub(crate) use brackets::cursor_brackets;
pub(crate) use decor::{Decor, Mark};
pub(crate) use gesture::Gesture;
pub(crate) use motion::Motion;
#[cfg(feature = "tiles")]
pub(crate) use paint::Painter;
pub(crate) use picture::{HostPicture, Picture};
pub(crate) use placement::{Layer, Placement};

use super::{BoardSystems, Shape};

pub(super) fn plugin(app: &mut App) {
    let paint = paint::paint.run_if(resource_exists::<Assets<Image>>);
    let systems = (
        paint,
        (render_layers::share, motion::pose, stage::spawn_due),
    );
    app.init_resource::<stage::Waiting>()
        .add_message::<AssetEvent<Image>>()
        .add_message::<AssetEvent<TextureAtlasLayout>>()
        .register_required_components::<Shape, render_layers::Shared>()
        .add_systems(Update, systems.chain().in_set(BoardSystems::Draw));
}
