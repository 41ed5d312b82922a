//! Marks that depend on a board's state. A system lists the marks that a layer should hold, and
//! this module spawns and despawns entities to match.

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

    fn spawn(self, board: Entity, layer: Layer, commands: &mut Commands) {
        let placement = Placement { at: self.at, layer };
        let mut mark = commands.spawn((Decoration, self.picture, placement, ChildOf(board)));
        if let Some(motion) = self.entrance {
            mark.try_insert(motion);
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
    /// Adds a mark even if an equal mark is shown, so that its entrance animation starts again.
    #[cfg(feature = "tiles")]
    pub(crate) fn add(&mut self, board: Entity, layer: Layer, mark: Mark) {
        mark.spawn(board, layer, &mut self.commands);
    }

    /// Replaces the marks on `layer` with `marks`. Marks that are already shown keep their
    /// entities.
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
        let mut new = Vec::new();
        for mark in marks {
            let is_same = |&(_, shown, placement, _): &(_, &Picture, &Placement, _)| {
                placement.at == mark.at && *shown == mark.picture
            };
            match stale.iter().position(is_same) {
                Some(kept) => _ = stale.remove(kept),
                None => new.push(mark),
            }
        }
        for mark in new {
            // A mark that moves in every frame, such as a part of a path, keeps its entity too.
            let is_alike = |&(_, shown, ..): &(_, &Picture, _, _)| {
                matches!(
                    (shown, &mark.picture),
                    (Picture::Bar(..), Picture::Bar(..)) | (Picture::Stamp(..), Picture::Stamp(..))
                )
            };
            let alike = stale
                .iter()
                .position(is_alike)
                .filter(|_| mark.entrance.is_none());
            match alike.and_then(|index| stale.remove(index)) {
                Some((entity, ..)) => {
                    _ = self
                        .commands
                        .entity(entity)
                        .try_insert((mark.picture, Placement { at: mark.at, layer }))
                }
                None => mark.spawn(board, layer, &mut self.commands),
            }
        }
        for (entity, ..) in stale {
            self.commands.entity(entity).try_despawn();
        }
    }
}
