//! A slab of wood with grain, for boards and trays.

use std::sync::LazyLock;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::svg::{centred, shadow};

/// The side of the square that the grain is drawn in, once, to be stretched over any slab.
const SQUARE: f32 = 2000.0;
static FIBRES: LazyLock<String> = LazyLock::new(fibres);

/// SVG elements for a slab around the origin, lit from the upper left. Its shadow reaches `size / 25` further.
pub(crate) fn wooden_slab(size: Vec2, [light, dark, grain]: [String; 3]) -> String {
    let unit = size.min_element() / 100.0;
    let (radius, thickness) = (unit * 1.4, unit * 0.7);
    let outline = centred(size, radius);
    let shadow = shadow(size + Vec2::Y * thickness, radius, unit * 2.4);
    let (fibres, Vec2 { x: wide, y: high }) = (&*FIBRES, (size - Vec2::Y * radius) / SQUARE);
    let bevel = centred(size - unit * 0.4, radius);
    let bevel_width = unit * 0.3;
    format!(
        r##"<linearGradient id="wood" x2="1" y2="1"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>
        {shadow}
        <rect {outline} transform="translate(0 {thickness})" fill="{grain}"/>
        <rect {outline} fill="url(#wood)"/>
        <g fill="none" stroke="{grain}" transform="scale({wide} {high})">{fibres}</g>
        <rect {bevel} fill="none" stroke="#FFF" stroke-opacity=".25" stroke-width="{bevel_width}"/>"##
    )
}

/// Lines that run down the slab and sway together. The seed is fixed, so the wood is always the same.
fn fibres() -> String {
    const COUNT: u16 = 150;
    const SEGMENTS: u8 = 24;
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let fibre = |index: u16| {
        let across =
            0.03 + 0.94 * (f32::from(index) + rng.random_range(-1.0..1.0)) / f32::from(COUNT);
        let points = (0..=SEGMENTS).map(|step| {
            let down = f32::from(step) / f32::from(SEGMENTS);
            let sway = 0.008 * (down * 5.0 + across * 7.0).sin()
                + 0.003 * (down * 13.0 - across * 17.0).sin();
            format!(
                "{:.1},{:.1} ",
                (across + sway - 0.5) * SQUARE,
                (down - 0.5) * SQUARE
            )
        });
        let is_band = index.is_multiple_of(7);
        let (width, opacity) = if is_band {
            (0.006..0.02, 0.03..0.06)
        } else {
            (0.0006..0.002, 0.04..0.16)
        };
        let (width, opacity): (f32, f32) =
            (rng.random_range(width) * SQUARE, rng.random_range(opacity));
        format!(
            r#"<polyline points="{}" stroke-width="{width}" stroke-opacity="{opacity}"/>"#,
            points.collect::<String>()
        )
    };
    (0..COUNT).map(fibre).collect()
}
