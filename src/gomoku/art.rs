//! The vector art of the board and the stones. Two lines are [`CELL`] units apart.

use bevy::prelude::*;
use lian_gomoku::{Color, Size, Zone};

use super::cell;
use crate::{
    board::draw::{CELL, wooden_slab},
    content::{Hue, Theme},
    palette,
    svg::{Svg, centred},
};

pub(crate) const WOOD: [Hue; 3] = [Hue::WoodLight, Hue::WoodDark, Hue::WoodGrain];
/// How far outside the outermost line the coordinates stand, and the wood ends, in cells.
pub(super) const LABEL_DISTANCE: f32 = 0.75;
const RIM: f32 = 1.15;
const STONE_RADIUS: f32 = 47.0;

/// The room around the cells, for the wood and its shadow.
pub(super) fn margin(size: Size) -> f32 {
    RIM - 0.5 + f32::from(size.lines()) * 0.012
}

/// The distance between the outer lines.
fn span(size: Size) -> f32 {
    f32::from(size.lines() - 1) * CELL
}

pub(super) fn slab(size: Size) -> Vec2 {
    Vec2::splat(span(size) + 2.0 * RIM * CELL)
}

/// The wood with the `grid` on it.
pub(super) fn board(size: Size, grid: &Svg, theme: &Theme) -> Svg {
    let slab = slab(size);
    let body = wooden_slab(slab, theme.hex(WOOD)) + &grid.body;
    Svg::new(slab.x * 1.08, slab.y * 1.08, body)
}

/// The lines and star points. A pixel is `pixel` units wide, so that the lines can cover whole ones.
pub(super) fn grid(size: Size, pixel: f32, density: f32, theme: &Theme) -> Svg {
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
    Svg::new(span + CELL, span + CELL, body)
}

/// Four corner stars and the centre; on a Go board, also the sides.
fn star_points(size: Size) -> Vec<(u8, u8)> {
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

/// A stone's body and highlight, without its shadow.
fn pebble(color: Color, theme: &Theme) -> String {
    let ([light, body, rim], shine) = match color {
        Color::Black => (theme.hex([Hue::BlackLight, Hue::Black, Hue::BlackRim]), 0.4),
        Color::White => (theme.hex([Hue::WhiteLight, Hue::White, Hue::WhiteRim]), 0.9),
    };
    format!(
        r##"<radialGradient id="{color:?}" cx=".4" cy=".36" r=".68" fx=".33" fy=".27">
            <stop stop-color="{light}"/><stop offset=".55" stop-color="{body}"/><stop offset="1" stop-color="{rim}"/>
        </radialGradient>
        <radialGradient id="shine"><stop stop-color="#FFF"/><stop offset="1" stop-color="#FFF" stop-opacity="0"/></radialGradient>
        <circle r="{STONE_RADIUS}" fill="url(#{color:?})"/>
        <ellipse cy="-27" rx="19" ry="10" transform="rotate(-36)" fill="url(#shine)" fill-opacity="{shine}"/>"##
    )
}

pub(crate) fn stone(color: Color, theme: &Theme) -> Svg {
    let shadow = r##"<radialGradient id="shade">
            <stop offset=".68" stop-color="#2A1704" stop-opacity=".55"/><stop offset="1" stop-color="#2A1704" stop-opacity="0"/>
        </radialGradient><circle cx="4" cy="7" r="54" fill="url(#shade)"/>"##;
    Svg::new(124.0, 124.0, shadow.to_owned() + &pebble(color, theme))
}

pub(super) fn ghost(color: Color, theme: &Theme) -> Svg {
    let opacity = if color == Color::Black { 0.45 } else { 0.65 };
    Svg::new(
        CELL,
        CELL,
        format!(r#"<g opacity="{opacity}">{}</g>"#, pebble(color, theme)),
    )
}

/// A small stone in a dashed ring, for a move that may yet be played.
pub(crate) fn candidate(color: Color, theme: &Theme) -> Svg {
    let (pebble, jade) = (pebble(color, theme), palette::JADE.to_hex());
    let ring = format!(
        r#"<circle r="44" fill="none" stroke="{jade}" stroke-width="6" stroke-dasharray="15 8.04"/>"#
    );
    Svg::new(
        CELL,
        CELL,
        format!(r#"<g transform="scale(.74)" opacity=".85">{pebble}</g>{ring}"#),
    )
}

/// A faint stone, for a move further down a line.
pub(super) fn expected(color: Color, theme: &Theme) -> Svg {
    Svg::new(
        CELL,
        CELL,
        format!(
            r#"<g transform="scale(.7)" opacity=".72">{}</g>"#,
            pebble(color, theme)
        ),
    )
}

/// A rounded square to write on, which nobody takes for a stone.
pub(super) fn badge(fill: Srgba, rim: Srgba) -> Svg {
    let (square, fill, rim) = (
        centred(Vec2::splat(82.0), 22.0),
        fill.to_hex(),
        rim.to_hex(),
    );
    Svg::new(
        CELL,
        CELL,
        format!(r#"<rect {square} fill="{fill}" stroke="{rim}" stroke-width="6"/>"#),
    )
}

/// A warning triangle.
pub(super) fn danger() -> Svg {
    let (gold, ink) = (palette::GOLD.to_hex(), palette::INK.to_hex());
    let body = format!(
        r#"<g stroke="{ink}" stroke-linejoin="round" stroke-linecap="round">
            <path d="M0-36L36 27H-36z" fill="{gold}" stroke-width="5"/><path d="M0-13V4M0 16v.1" stroke-width="8"/>
        </g>"#
    );
    Svg::new(84.0, 84.0, body)
}

/// The colour that can be read on a stone.
pub(crate) fn ink_on(color: Color) -> Hue {
    if color == Color::Black {
        Hue::White
    } else {
        Hue::Black
    }
}

/// A dot, or a ring that leaves room for the number.
pub(crate) fn last_move(numbered: bool) -> Svg {
    let red = Srgba::rgb_u8(0xE8, 0x45, 0x2C).to_hex();
    let dot = format!(r#"<circle r="13" fill="{red}"/>"#);
    let ring = format!(r#"<circle r="43" fill="none" stroke="{red}" stroke-width="8"/>"#);
    Svg::new(CELL, CELL, if numbered { ring } else { dot })
}

pub(crate) fn forbidden() -> Svg {
    let (red, wood) = (palette::VERMILION.to_hex(), palette::IVORY.to_hex());
    let cross = format!(
        r#"<path d="M-17-17L17 17M17-17L-17 17" stroke="{red}" stroke-width="11" stroke-linecap="round"/>"#
    );
    Svg::new(
        64.0,
        64.0,
        format!(r#"<circle r="26" fill="{wood}" fill-opacity=".85"/>{cross}"#),
    )
}

/// What a row of points is outlined for.
#[derive(Clone, Copy)]
pub(crate) enum Band {
    Five,
    Foul,
}

/// An outline around a row of points whose ends are `span` cells apart.
pub(crate) fn band(span: Vec2, kind: Band) -> Svg {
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
    Svg::new(size.x, size.y, body)
}

/// Darkens the points where the next stone may not go, and outlines the boundary.
pub(super) fn zone(zone: Zone, size: Size) -> Svg {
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
    Svg::new(whole + 10.0, whole + 10.0, body)
}
