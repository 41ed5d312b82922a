//! Marks that follow from a board's state. A system lists what a layer should hold, and the rest is done here.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Layer, Motion, Picture, Placement};

/// A picture at cell coordinates.
pub(crate) struct Mark {
    picture: Picture,
    at: Vec2,
    entrance: Option<Motion>,
}

impl Mark {
    pub(crate) fn new(picture: impl Into<Picture>, at: Vec2) -> Self {
        Self {
            picture: picture.into(),
            at,
            entrance: None,
        }
    }

    pub(crate) fn entering(self, motion: Motion) -> Self {
        Self {
            entrance: Some(motion),
            ..self
        }
    }
}

#[derive(Component)]
pub(crate) struct Decoration;

#[derive(SystemParam)]
pub(crate) struct Decor<'w, 's> {
    shown: Query<
        'w,
        's,
        (
            Entity,
            &'static Picture,
            &'static Placement,
            &'static ChildOf,
        ),
        With<Decoration>,
    >,
    commands: Commands<'w, 's>,
}

impl Decor<'_, '_> {
    /// Makes `marks` all that `layer` holds. Those that are already there stay as they are.
    pub(crate) fn show(
        &mut self,
        board: Entity,
        layer: Layer,
        marks: impl IntoIterator<Item = Mark>,
    ) {
        let shown = self
            .shown
            .iter()
            .filter(|(_, _, placement, parent)| placement.layer == layer && parent.0 == board);
        let mut stale: std::collections::VecDeque<_> = shown.collect();
        for Mark {
            picture,
            at,
            entrance,
        } in marks
        {
            if let Some(kept) = stale
                .iter()
                .position(|&(_, shown, placement, _)| placement.at == at && *shown == picture)
            {
                stale.remove(kept);
                continue;
            }
            let mut mark =
                self.commands
                    .spawn((Decoration, picture, Placement { at, layer }, ChildOf(board)));
            if let Some(motion) = entrance {
                mark.try_insert(motion);
            }
        }
        for (entity, ..) in stale {
            self.commands.entity(entity).try_despawn();
        }
    }
}
