//! The vector art of the tiles and their tray. A cell is [`PITCH`] units large.

use bevy::prelude::*;
use lian_tiles::Face;

use crate::{
    board::{
        BoardGeometry,
        draw::{CELL, wooden_slab},
    },
    content::{Hue, Theme, TileSet},
    palette,
    svg::{Svg, centred, shadow},
};

pub(crate) const ASPECT: f32 = 1.14;
pub(crate) const PITCH: Vec2 = Vec2::new(CELL, CELL * ASPECT);
/// How far from the outermost tiles' centres a line through the ring runs, in cells.
pub(crate) const RING: f32 = 0.7;
/// How far the tray reaches past the outermost cells.
pub(super) const RIM: f32 = 0.55;

/// A tile's top, which sits above the middle of its cell so that its side shows below it.
const TOP: Vec2 = Vec2::new(93.0, 99.0);
pub(super) const RAISED: f32 = 4.0;
const WHOLE: Vec2 = Vec2::new(TOP.x, TOP.y + 2.0 * RAISED);
const RADIUS: f32 = 12.0;
/// The side of the square that a face fits in.
pub(super) const FACE_SIDE: f32 = 68.0;

/// The room around the cells, for the tray and its shadow.
pub(crate) fn margin(cells: IVec2) -> f32 {
    RIM + cells.min_element() as f32 * 0.015
}

pub(crate) fn tray_size(geometry: &BoardGeometry) -> Vec2 {
    (geometry.cells.as_vec2() + 2.0 * RIM) * geometry.cell_pixels / geometry.cell_pixels.x * CELL
}

/// A wooden tray lined with felt.
pub(crate) fn tray(size: Vec2, theme: &Theme) -> Svg {
    let wood = wooden_slab(
        size,
        theme.hex([Hue::TrayLight, Hue::TrayDark, Hue::TrayGrain]),
    );
    let [light, dark] = theme.hex([Hue::FeltLight, Hue::FeltDark]);
    let felt = centred(size - 36.0, 8.0);
    let body = format!(
        r##"{wood}
        <radialGradient id="felt" r=".75"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></radialGradient>
        <rect {felt} fill="url(#felt)" stroke="#1D1208" stroke-opacity=".55" stroke-width="4"/>"##
    );
    Svg::new(size.x * 1.08, size.y * 1.08, body)
}

/// A bevelled block with `decoration` on its top.
fn block([light, dark, side]: [&str; 3], decoration: &str) -> Svg {
    let (whole, top, bevel) = (
        centred(WHOLE, RADIUS),
        centred(TOP, RADIUS),
        centred(TOP - 5.0, RADIUS - 2.0),
    );
    let shadow = shadow(WHOLE, RADIUS, 7.0);
    let id = &light[1..];
    let body = format!(
        r##"<linearGradient id="top{id}" x2=".4" y2="1"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>
        <linearGradient id="bevel" x2=".3" y2="1"><stop stop-color="#FFF" stop-opacity=".7"/><stop offset="1" stop-color="#FFF" stop-opacity=".05"/></linearGradient>
        {shadow}
        <rect {whole} fill="{side}"/>
        <g transform="translate(0 -{RAISED})">
            <rect {top} fill="url(#top{id})" stroke="{side}" stroke-width="1"/>
            <rect {bevel} fill="none" stroke="url(#bevel)" stroke-width="3"/>
            {decoration}
        </g>"##
    );
    Svg::new(PITCH.x + 12.0, PITCH.y + 16.0, body)
}

pub(crate) fn tile(set: &TileSet, face: Face, theme: &Theme) -> Svg {
    let (picture, repeat) = set.picture(face);
    let face = face_alone(picture, FACE_SIDE);
    themed_block(theme, &format!("{}{}", face.body, pips(repeat)))
}

/// A tile with no face.
pub(super) fn blank(theme: &Theme) -> Svg {
    themed_block(theme, "")
}

fn themed_block(theme: &Theme, decoration: &str) -> Svg {
    let colors = theme.hex([Hue::TileLight, Hue::TileDark, Hue::TileSide]);
    block(colors.each_ref().map(String::as_str), decoration)
}

pub(super) fn face_alone(picture: &str, side: f32) -> Svg {
    let corner = -side / 2.0;
    let body =
        format!(r#"<svg x="{corner}" y="{corner}" width="{side}" height="{side}">{picture}</svg>"#);
    Svg::new(side, side, body)
}

/// A picture that has to serve several faces carries its round in binary, along the top edge.
fn pips(repeat: usize) -> String {
    let pip = |bit: i32| {
        format!(
            r##"<circle cx="{}" cy="-41" r="3.6" fill="#2E2720"/>"##,
            bit * 7 - 35
        )
    };
    (0..11)
        .filter(|bit| repeat >> bit & 1 == 1)
        .map(pip)
        .collect()
}

/// Their rim shows on a host's tile of any colour.
pub(super) fn pips_alone(repeat: usize) -> Svg {
    let (rim, pips) = (palette::IVORY.to_hex(), pips(repeat));
    let body = format!(r#"<g stroke="{rim}" stroke-width="3" paint-order="stroke">{pips}</g>"#);
    Svg::new(PITCH.x, PITCH.y, body)
}

/// A tile lying face down.
pub(crate) fn back() -> Svg {
    let lattice = r##"<g fill="none" stroke="#DDF0E2" stroke-opacity=".45" stroke-width="3">
        <circle r="25"/><path d="M0-25A25 25 0 0 0 25 0A25 25 0 0 0 0 25A25 25 0 0 0-25 0A25 25 0 0 0 0-25"/></g>"##;
    block(["#62AC8F", "#3E8A6E", "#E4D7B8"], lattice)
}

pub(crate) fn wall() -> Svg {
    let joints = r##"<path d="M-44-16H44M-44 17H44M0-47V-16M-22-16V17M22-16V17M0 17V47" stroke="#33373A" stroke-opacity=".6" stroke-width="3"/>"##;
    block(["#80878B", "#5F666B", "#3A3F43"], joints)
}

fn frame(color: Srgba, wash: f32, extra: &str) -> Svg {
    let (outline, color) = (centred(WHOLE - 2.0, RADIUS), color.to_hex());
    let body = format!(
        r#"<rect {outline} fill="{color}" fill-opacity="{wash}" stroke="{color}" stroke-width="7"/>{extra}"#
    );
    Svg::new(PITCH.x + 24.0, PITCH.y + 24.0, body)
}

pub(crate) fn selection_frame() -> Svg {
    frame(Srgba::rgb_u8(0xE5, 0x2B, 0x17), 0.04, "")
}

/// It carries a star, so that it differs from the selection by more than its colour.
pub(super) fn hint_frame() -> Svg {
    let badge = format!(
        r#"<circle cx="36" cy="-43" r="18" fill="{}"/>"#,
        palette::INK.to_hex()
    );
    frame(
        palette::GOLD,
        0.05,
        &(badge + &spark().at(Vec2::new(36.0, -43.0))),
    )
}

/// Marks the tiles that have the face which the player asked about.
pub(super) fn glow() -> Svg {
    frame(
        Srgba::rgb_u8(0x2E, 0xA8, 0xFF),
        0.04,
        r##"<circle cx="-36" cy="-43" r="13" fill="#2EA8FF" stroke="#FFF" stroke-width="4"/>"##,
    )
}

pub(crate) fn hover() -> Svg {
    let (outline, color) = (
        centred(WHOLE - 4.0, RADIUS - 2.0),
        palette::VERMILION.to_hex(),
    );
    let body = format!(
        r#"<rect {outline} fill="none" stroke="{color}" stroke-opacity=".3" stroke-width="4"/>"#
    );
    Svg::new(PITCH.x, PITCH.y, body)
}

pub(super) fn spark() -> Svg {
    Svg::new(
        30.0,
        30.0,
        format!(
            r#"<path d="M0-14Q2-2 14 0Q2 2 0 14Q-2 2-14 0Q-2-2 0-14" fill="{}"/>"#,
            palette::GOLD.to_hex()
        ),
    )
}

pub(crate) fn cross() -> Svg {
    let stroke = |color: Srgba, width| {
        format!(
            r#"<path d="M-20-24L20 16M20-24L-20 16" stroke="{}" stroke-width="{width}" stroke-linecap="round"/>"#,
            color.to_hex()
        )
    };
    Svg::new(
        70.0,
        76.0,
        stroke(palette::IVORY, 18) + &stroke(palette::VERMILION, 10),
    )
}

pub(super) fn dot(radius: f32, color: Srgba) -> Svg {
    Svg::new(
        radius * 2.0,
        radius * 2.0,
        format!(r#"<circle r="{radius}" fill="{}"/>"#, color.to_hex()),
    )
}

/// The plate under the clock, which keeps it readable on any background, and from `start` to `end` the bar's track.
pub(super) fn gauge(size: Vec2, [start, end]: [f32; 2], thickness: f32, theme: &Theme) -> Svg {
    let (outline, [fill, edge, track]) = (
        centred(size, size.y / 2.0),
        theme.hex([Hue::Card, Hue::Edge, Hue::PaperDeep]),
    );
    let body = format!(
        r#"<rect {outline} fill="{fill}" stroke="{edge}" stroke-width="{}"/>
        <path d="M{start} 0H{end}" stroke="{track}" stroke-width="{thickness}" stroke-linecap="round"/>"#,
        size.y * 0.04
    );
    Svg::new(size.x + size.y, size.y * 1.5, body)
}

/// Where a path's corner is drawn. The ring is narrower than a cell, which leaves more room for the tiles.
pub(crate) fn onto_ring(cell: Vec2, cells: Vec2) -> Vec2 {
    cell.clamp(Vec2::splat(-RING), cells - 1.0 + RING)
}
