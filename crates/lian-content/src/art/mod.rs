//! Builds the pictures of pieces and boards from a theme, for the boards and for the interface.

#[cfg(feature = "gomoku")]
pub mod gomoku;
pub mod marks;
mod slab;
#[cfg(feature = "tiles")]
pub mod tiles;

use bevy_color::Srgba;

use crate::graphic::Graphic;

/// The width of a cell in the units of a board's vector art.
pub const CELL: f32 = 100.0;

/// A filled circle.
pub fn dot(radius: f32, color: Srgba) -> Graphic {
    let circle = format!(r#"<circle r="{radius}" fill="{}"/>"#, color.to_hex());
    Graphic::new(radius * 2.0, radius * 2.0, circle)
}
