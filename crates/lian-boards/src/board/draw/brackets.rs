//! Draws the keyboard cursor.

use bevy::prelude::*;
use lian_content::{graphic::Graphic, palette};

/// Four corner brackets, which mark the cell that the keyboard cursor is on.
pub(crate) fn cursor_brackets(size: Vec2, color: Srgba) -> Graphic {
    let Vec2 { x, y } = size / 2.0;
    let corner = |(right, down): (f32, f32)| {
        format!(
            "M{} {}h{}v{}",
            right * (x - 24.0),
            down * y,
            right * 24.0,
            -down * 24.0
        )
    };
    let corners: String = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(corner)
        .concat();
    let stroke = |color: Srgba, width| {
        format!(
            r#"<path d="{corners}" stroke="{}" stroke-width="{width}"/>"#,
            color.to_hex()
        )
    };
    let strokes = stroke(palette::IVORY, 12) + &stroke(color, 7);
    let body =
        format!(r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">{strokes}</g>"#);
    Graphic::new(size.x + 16.0, size.y + 16.0, body)
}
