//! The labels, shapes and arrows that a host program puts on a board of either game.

use bevy_color::Srgba;
use bevy_math::Vec2;

use super::CELL;
use crate::{
    graphic::{Graphic, centred},
    palette,
};

/// A shape that marks a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum MarkShape {
    /// A circle.
    Circle,
    /// A diagonal cross.
    Cross,
    /// A square.
    Square,
    /// A triangle.
    Triangle,
}

/// The outline of `shape` as an SVG element centred on the origin. `ink` is an SVG colour.
pub fn outline(shape: MarkShape, ink: &str, width: f32) -> String {
    let outline = match shape {
        MarkShape::Circle => "M0-23a23 23 0 1 0 .1 0z",
        MarkShape::Cross => "M-20-20L20 20M20-20L-20 20",
        MarkShape::Square => "M-21-21H21V21H-21z",
        MarkShape::Triangle => "M0-27L25 18H-25z",
    };
    format!(
        r#"<path d="{outline}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"/>"#
    )
}

/// The outline of `shape` in the colour `ink`, sized for one cell.
pub fn shape(shape: MarkShape, ink: Srgba) -> Graphic {
    Graphic::new(CELL, CELL, outline(shape, &ink.to_hex(), 7.0))
}

/// A red arrow between two cells that are `span` units apart. Its pale edge makes it visible on any
/// background, and it stops short of the middle of each cell.
pub fn arrow(span: Vec2) -> Graphic {
    let gap = (span.length() * 0.22).min(38.0);
    let tip = span.length() / 2.0 - gap;
    let (neck, angle) = (tip - 34.0, span.to_angle().to_degrees());
    let [fill, edge] = [palette::VERMILION, palette::IVORY].map(|color| color.to_hex());
    let body = format!(
        r#"<path transform="rotate({angle})" d="M-{tip}-7H{neck}V-22L{tip} 0L{neck} 22V7H-{tip}z" fill="{fill}" stroke="{edge}" stroke-width="9" stroke-linejoin="round" paint-order="stroke"/>"#
    );
    let size = span.abs() + CELL;
    Graphic::new(size.x, size.y, body)
}

/// A background for a label. It is a rounded square so that it cannot be mistaken for a stone.
pub fn badge(fill: Srgba, rim: Srgba) -> Graphic {
    let (square, fill, rim) = (
        centred(Vec2::splat(82.0), 22.0),
        fill.to_hex(),
        rim.to_hex(),
    );
    Graphic::new(
        CELL,
        CELL,
        format!(r#"<rect {square} fill="{fill}" stroke="{rim}" stroke-width="6"/>"#),
    )
}

/// The background of a variation's name. It is a diamond so that it cannot be mistaken for a stone
/// or a [`badge`].
pub fn diamond() -> Graphic {
    let [fill, rim] = [palette::BLUE, palette::IVORY].map(|color| color.to_hex());
    let body = format!(
        r#"<path d="M0-47L47 0L0 47L-47 0z" fill="{fill}" stroke="{rim}" stroke-width="4" stroke-linejoin="round"/>"#
    );
    Graphic::new(CELL, CELL, body)
}

/// A pale background that hides the grid lines under a label or a shape.
pub fn patch() -> Graphic {
    let (square, fill) = (
        centred(Vec2::new(84.0, 76.0), 16.0),
        palette::IVORY.to_hex(),
    );
    Graphic::new(
        CELL,
        CELL,
        format!(r#"<rect {square} fill="{fill}" fill-opacity=".92"/>"#),
    )
}

/// Returns `text` on one line, shortened if it is long, and the font size at which it fits a cell.
/// The size is no larger than `most`.
pub fn fit_label(text: &str, most: f32) -> (String, f32) {
    const MAX_CHARACTERS: usize = 6;
    let mut characters = text.chars().filter(|c| !c.is_control());
    let mut shown: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    if characters.next().is_some() {
        shown.pop();
        shown.push('…');
    }
    let width: f32 = shown
        .chars()
        .map(|c| if c < '\u{2E80}' { 0.6 } else { 1.0 })
        .sum();
    (shown, (84.0 / width).clamp(22.0, most).round())
}
