//! The position and layer of a board's child.

use bevy::prelude::*;

use super::motion::RestingScale;
use crate::board::{BoardDrawing, BoardGeometry, BoardPart};

/// The position of a board's child, in cell coordinates, and its layer.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility, RestingScale)]
pub(crate) struct Placement {
    pub(crate) at: Vec2,
    pub(crate) layer: Layer,
}

/// A stacking level from 0 to 11, and the part of the board that the level belongs to. Only one
/// system may show marks on each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layer(pub(crate) u8, pub(crate) BoardPart);

impl Layer {
    /// The step in z from one row to the row below, so that each row covers the shadows of the row
    /// above.
    pub(super) const ROW_STEP: f32 = 0.001;

    /// Whether Lian draws this layer. Never in 3D, because a 3D camera shows no sprites.
    pub(super) fn is_drawn(self, drawing: &BoardDrawing, geometry: &BoardGeometry) -> bool {
        drawing.draws(self.1) && !geometry.is_in_3d
    }

    /// The z coordinate of something at `cell` on this layer. Always less than 1.
    pub(super) fn depth(self, cell: Vec2) -> f32 {
        f32::from(self.0) * 0.08 + (cell.y + 2.0) * Self::ROW_STEP + (cell.x + 2.0) * 0.00001
    }
}
