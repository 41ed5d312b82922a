//! Puts pictures of pieces and boards together from a theme, for the boards and for the interface.

#[cfg(feature = "gomoku")]
pub(crate) mod gomoku;
pub(crate) mod marks;
mod slab;
#[cfg(feature = "tiles")]
pub(crate) mod tiles;

use bevy::prelude::*;

use crate::graphic::Graphic;

/// The width of a cell in the units of a board's vector art.
pub(crate) const CELL: f32 = 100.0;

pub(crate) fn dot(radius: f32, color: Srgba) -> Graphic {
    let circle = format!(r#"<circle r="{radius}" fill="{}"/>"#, color.to_hex());
    Graphic::new(radius * 2.0, radius * 2.0, circle)
}
