//! Marks that follow from a board's state. A system lists what a layer should hold, and the rest is done here.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Motion, Picture, Spot};

/// What lies over what, from the bottom up. Each layer of marks belongs to one system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Table,
    Gauge,
    Legend,
    Hints,
    Pieces,
    Debris,
    Lines,
    Marks,
    Cursor,
    Effects,
}

impl Layer {
    /// The z of something at `cell`. A lower row covers the shadows of the row above. All depths are below 1.
    pub(super) fn depth(self, cell: Vec2) -> f32 {
        f32::from(self as u8) * 0.08 + (cell.y + 2.0) * 0.001 + (cell.x + 2.0) * 0.00001
    }
}

/// A picture at cell coordinates.
pub(crate) struct Mark {
    picture: Picture,
    at: Vec2,
    entrance: Option<Motion>,
}

impl Mark {
    pub(crate) fn new(picture: impl Into<Picture>, at: Vec2) -> Self {
        Self { picture: picture.into(), at, entrance: None }
    }

    pub(crate) fn entering(self, motion: Motion) -> Self {
        Self { entrance: Some(motion), ..self }
    }
}

#[derive(Component)]
pub(crate) struct Decoration;

#[derive(SystemParam)]
pub(crate) struct Decor<'w, 's> {
    shown: Query<'w, 's, (Entity, &'static Picture, &'static Spot, &'static ChildOf), With<Decoration>>,
    commands: Commands<'w, 's>,
}

impl Decor<'_, '_> {
    /// Makes `marks` all that `layer` holds. Those that are already there stay as they are.
    pub(crate) fn show(&mut self, board: Entity, layer: Layer, marks: impl IntoIterator<Item = Mark>) {
        let shown = self.shown.iter().filter(|(_, _, spot, parent)| spot.layer == layer && parent.0 == board);
        let mut stale: std::collections::VecDeque<_> = shown.collect();
        for Mark { picture, at, entrance } in marks {
            if let Some(kept) = stale.iter().position(|&(_, shown, spot, _)| spot.at == at && *shown == picture) {
                stale.remove(kept);
                continue;
            }
            let mut mark = self.commands.spawn((Decoration, picture, Spot { at, layer }, ChildOf(board)));
            if let Some(motion) = entrance {
                mark.insert(motion);
            }
        }
        for (entity, ..) in stale {
            self.commands.entity(entity).despawn();
        }
    }
}
