//! Where a board's child is.

use bevy::prelude::*;

use super::motion::RestingScale;
use crate::board::{BoardDrawing, BoardGeometry, BoardPart};

/// Where a board's child is, in cell coordinates, and what it lies over.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility, RestingScale)]
pub(crate) struct Placement {
    pub(crate) at: Vec2,
    pub(crate) layer: Layer,
}

/// A height from 0 to 11, and the part of the look that lies there. Each layer of marks belongs to one system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layer(pub(crate) u8, pub(crate) BoardPart);

impl Layer {
    /// How much higher a row lies than the one above it, whose shadows it covers.
    pub(super) const ROW_STEP: f32 = 0.001;

    /// Whether Lian draws it. A 3D camera would show no sprite.
    pub(super) fn is_drawn(self, drawing: &BoardDrawing, geometry: &BoardGeometry) -> bool {
        drawing.draws(self.1) && !geometry.is_in_3d
    }

    /// The z of something at `cell`. All depths are below 1.
    pub(super) fn depth(self, cell: Vec2) -> f32 {
        f32::from(self.0) * 0.08 + (cell.y + 2.0) * Self::ROW_STEP + (cell.x + 2.0) * 0.00001
    }
}
