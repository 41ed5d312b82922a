//! Pictures of the Gomoku board, its stones and its marks. Grid lines are [`CELL`] units apart.

use bevy_math::{IVec2, Vec2};
use lian_gomoku::{Color, Point, Size, Zone};

use super::{CELL, dot};
use crate::{
    Hue, Icon, Part, Theme,
    graphic::{Graphic, Inset, centred},
    palette,
};

/// The distance from the outermost line to the coordinate labels, in cells.
pub const LABEL_DISTANCE: f32 = 0.75;
/// The distance from the outermost line to the edge of the wood, in cells.
const RIM: f32 = 1.15;
const STONE_RADIUS: f32 = 47.0;

/// The space around the cells that the wood and its shadow need, in cells.
pub fn margin(size: Size) -> f32 {
    RIM - 0.5 + f32::from(size.lines()) * 0.012
}

/// The distance between the outer lines.
fn span(size: Size) -> f32 {
    f32::from(size.lines() - 1) * CELL
}

/// The width and height of the wooden board.
pub fn slab(size: Size) -> Vec2 {
    Vec2::splat(span(size) + 2.0 * RIM * CELL)
}

/// The wooden board, without lines.
pub fn wood(size: Vec2, theme: &Theme) -> Graphic {
    super::slab::slab(size, Part::Board, Hue::WoodGrain, theme)
}

/// The grid lines and star points. `pixel` is a screen pixel's width in units, so that the lines
/// can cover whole pixels. `density`, rounded, is a line's width in pixels.
pub fn grid(size: Size, pixel: f32, density: f32, theme: &Theme) -> Graphic {
    let span = span(size);
    let half = span / 2.0;
    let line_pixels = density.round().max(1.0);
    let (thin, nudge) = (line_pixels * pixel, line_pixels % 2.0 * pixel / 2.0);
    let along = |index: u8| f32::from(index) * CELL - half;
    let lines: String = (1..size.lines() - 1)
        .map(|index| format!("M{0} -{half}V{half}M-{half} {0}H{half}", along(index)))
        .collect();
    let star =
        |&(x, y): &(u8, u8)| format!(r#"<circle cx="{}" cy="{}" r="9"/>"#, along(x), along(y));
    let stars: String = star_points(size).iter().map(star).collect();
    let (border, ink, thick) = (
        centred(Vec2::splat(span + thin), 0.0),
        theme.get(Hue::Lines).to_hex(),
        thin * 2.0,
    );
    let body = format!(
        r#"<g transform="translate({nudge} {nudge})" fill="{ink}">
            <path d="{lines}" stroke="{ink}" stroke-opacity=".8" stroke-width="{thin}"/>
            <rect {border} fill="none" stroke="{ink}" stroke-width="{thick}"/>{stars}
        </g>"#
    );
    Graphic::new(span + CELL, span + CELL, body)
}

/// The cells of the star points: four near the corners, the centre, and on a Go board also four at
/// the sides.
pub fn star_points(size: Size) -> Vec<(u8, u8)> {
    let near = if size.lines() < 13 { 2 } else { 3 };
    let far = size.lines() - 1 - near;
    let centre = cell(size.centre(), size);
    let (x, y) = (centre.x as u8, centre.y as u8);
    let mut stars = vec![(near, near), (near, far), (far, near), (far, far), (x, y)];
    if size == Size::GO {
        stars.extend([(near, y), (far, y), (x, near), (x, far)]);
    }
    stars
}

/// A stone without its shadow, at `scale` times its size. An opaque picture is cropped to a circle.
fn bare_stone(color: Color, scale: f32, opacity: f32, theme: &Theme) -> Inset {
    let part = match color {
        Color::Black => Part::BlackStone,
        Color::White => Part::WhiteStone,
    };
    let radius = STONE_RADIUS * scale;
    let bare_stone = Inset {
        opacity,
        ..theme.picture(part, Vec2::splat(2.0 * radius))
    };
    match bare_stone.artwork.is_opaque() {
        true => bare_stone.covering(radius),
        false => bare_stone,
    }
}

/// A stone with its shadow.
pub fn stone(color: Color, theme: &Theme) -> Graphic {
    let shadow = r##"<radialGradient id="shade">
            <stop offset=".68" stop-color="#2A1704" stop-opacity=".55"/><stop offset="1" stop-color="#2A1704" stop-opacity="0"/>
        </radialGradient><circle cx="4" cy="7" r="54" fill="url(#shade)"/>"##;
    Graphic::new(124.0, 124.0, shadow) + bare_stone(color, 1.0, 1.0, theme)
}

/// A translucent stone without a shadow, for previewing a move.
pub fn ghost(color: Color, theme: &Theme) -> Graphic {
    let opacity = if color == Color::Black { 0.45 } else { 0.65 };
    bare_stone(color, 1.0, opacity, theme).into()
}

/// The dashed ring around a candidate move.
pub fn candidate_ring() -> Graphic {
    let jade = palette::JADE.to_hex();
    let ring = format!(
        r#"<circle r="44" fill="none" stroke="{jade}" stroke-width="6" stroke-dasharray="15 8.04"/>"#
    );
    Graphic::new(CELL, CELL, ring)
}

/// A small stone inside a [`candidate_ring`].
pub fn candidate(color: Color, theme: &Theme) -> Graphic {
    candidate_ring() + bare_stone(color, 0.74, 0.85, theme)
}

/// A small stone for a later move in a line of play. Its gold ring tells it from a numbered stone
/// of the game.
pub fn expected(color: Color, theme: &Theme) -> Graphic {
    dot(40.0, palette::INK) + dot(38.0, palette::GOLD) + bare_stone(color, 0.62, 0.8, theme)
}

fn icon(icon: Icon, side: f32, theme: &Theme) -> Graphic {
    theme.picture(Part::Icon(icon), Vec2::splat(side)).into()
}

/// The icon that warns of a threat on a point.
pub fn danger(theme: &Theme) -> Graphic {
    icon(Icon::Danger, 84.0, theme)
}

/// The text colour that is readable on a stone of `color`.
pub fn ink_on(color: Color) -> Hue {
    if color == Color::Black {
        Hue::White
    } else {
        Hue::Black
    }
}

/// The mark on the last move: the theme's icon, or on a `numbered` stone a ring around the number.
pub fn last_move(numbered: bool, theme: &Theme) -> Graphic {
    let ring = r##"<circle r="43" fill="none" stroke="#E8452C" stroke-width="8"/>"##;
    match numbered {
        true => Graphic::new(CELL, CELL, ring),
        false => icon(Icon::LastMove, 40.0, theme),
    }
}

/// The icon on a point where a move is forbidden.
pub fn forbidden(theme: &Theme) -> Graphic {
    icon(Icon::Forbidden, 64.0, theme)
}

/// The reason why a row of points is outlined.
#[derive(Clone, Copy)]
pub enum Band {
    /// The row is a winning five.
    Five,
    /// The row makes a move forbidden.
    Foul,
}

/// An outline around a row of points whose ends are `span` cells apart.
pub fn band(span: Vec2, kind: Band) -> Graphic {
    let (color, dashes) = match kind {
        Band::Five => (palette::JADE, "none"),
        Band::Foul => (palette::VERMILION, "24 12"),
    };
    let outline = centred(Vec2::new(span.length() * CELL + 110.0, 110.0), 55.0);
    let (angle, color, ivory) = (
        span.to_angle().to_degrees(),
        color.to_hex(),
        palette::IVORY.to_hex(),
    );
    let body = format!(
        r#"<g transform="rotate({angle})">
            <rect {outline} fill="none" stroke="{ivory}" stroke-opacity=".6" stroke-width="14"/>
            <rect {outline} fill="{color}" fill-opacity=".05" stroke="{color}" stroke-width="8" stroke-dasharray="{dashes}"/>
        </g>"#
    );
    let size = span.abs() * CELL + 130.0;
    Graphic::new(size.x, size.y, body)
}

/// Darkens the points where the next stone may not go, and outlines the boundary.
pub fn zone(zone: Zone, size: Size) -> Graphic {
    let whole = f32::from(size.lines()) * CELL;
    let square = |centre: Vec2, side: f32| {
        format!(
            "M{} {}h{side}v{side}h-{side}z",
            centre.x - side / 2.0,
            centre.y - side / 2.0
        )
    };
    let centre = (cell(size.centre(), size) + 0.5) * CELL - whole / 2.0;
    let (side, surround) = match zone {
        Zone::Within(side) => (side, square(Vec2::ZERO, whole)),
        Zone::Outside(side) => (side, String::new()),
        _ => (0, String::new()),
    };
    let (inner, jade) = (
        square(centre, f32::from(side) * CELL),
        palette::JADE.to_hex(),
    );
    let body = format!(
        r##"<path d="{surround}{inner}" fill-rule="evenodd" fill="#3A2410" fill-opacity=".3"/>
        <path d="{inner}" fill="none" stroke="{jade}" stroke-width="7" stroke-linejoin="round"/>"##
    );
    Graphic::new(whole + 10.0, whole + 10.0, body)
}

/// The cell coordinates of `point`, with rows counted from the top.
pub fn cell(point: Point, size: Size) -> Vec2 {
    IVec2::new(point.col(), size.row_from_top(point)).as_vec2()
}

/// The letter of the column, or the number of the row, that both points lie on.
pub fn line_name(a: Point, b: Point) -> String {
    match a.col() == b.col() {
        true => char::from(b'A' + a.col() as u8).into(),
        false => (a.row() + 1).to_string(),
    }
}
