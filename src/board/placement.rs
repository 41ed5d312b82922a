//! Where a board's child is.

use bevy::prelude::*;

/// Where a board's child is, in cell coordinates, and what it lies over.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
pub(crate) struct Placement {
    pub(crate) at: Vec2,
    pub(crate) layer: Layer,
}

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
