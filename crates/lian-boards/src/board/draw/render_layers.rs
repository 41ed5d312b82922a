//! Puts everything that a board draws on the board's own `RenderLayers`.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{Placement, paint::Stacked};

/// The layers that a board's children were last given. A child with different layers got them from
/// the host, and keeps them.
#[derive(Component, Default)]
pub(super) struct Shared(Option<RenderLayers>);

pub(super) fn share(
    mut boards: Query<(Entity, Option<&RenderLayers>, &mut Shared)>,
    drawn: Query<(Entity, Option<&RenderLayers>), Or<(With<Placement>, With<Stacked>)>>,
    children: Query<&Children>,
    mut commands: Commands,
) {
    for (board, layers, mut shared) in &mut boards {
        if layers.is_none() && shared.0.is_none() {
            continue;
        }
        for (child, theirs) in drawn.iter_many(children.iter_descendants(board)) {
            if theirs != layers && (theirs.is_none() || theirs == shared.0.as_ref()) {
                match layers {
                    Some(layers) => commands.entity(child).try_insert(layers.clone()),
                    None => commands.entity(child).try_remove::<RenderLayers>(),
                };
            }
        }
        shared.0 = layers.cloned();
    }
}
