//! The map's pictures: the trail, and the levels' shapes.

use bevy::prelude::*;
use lian_tiles::Draft;

use crate::{
    app::play::{layout, tiles::campaign::PAGE_LENGTH},
    content::{Hue, Theme},
    graphic::Graphic,
    ui::prelude::*,
};

/// Where the levels of a page stand on its trail.
pub(super) const STOPS: [(f32, f32); PAGE_LENGTH] = [
    (80.0, 250.0),
    (205.0, 90.0),
    (330.0, 240.0),
    (455.0, 80.0),
    (580.0, 230.0),
    (705.0, 75.0),
];
pub(super) const SIZE: Vec2 = Vec2::new(790.0, 330.0);

/// A level's shape, with a square for each cell.
pub(super) fn thumbnail(theme: &Theme, draft: &Draft) -> View {
    let size = layout::size(draft).as_vec2();
    let [tile, wall] = theme.hex([Hue::Jade, Hue::InkSoft]);
    let square = |(cell, symbol): (IVec2, char)| {
        let (corner, fill) = (
            cell.as_vec2() - size / 2.0,
            if symbol == '#' { &wall } else { &tile },
        );
        format!(
            r#"<rect x="{}" y="{}" width=".86" height=".86" rx=".2" fill="{fill}"/>"#,
            corner.x, corner.y
        )
    };
    let cells = layout::cells(draft.layout.iter().map(String::as_str));
    let body: String = cells
        .filter(|&(.., symbol)| !matches!(symbol, '.' | ' '))
        .map(square)
        .collect();
    picture(
        Graphic::new(size.x, size.y, body),
        size.x * (110.0 / size.x).min(54.0 / size.y).min(10.0),
    )
}

/// Hills that rise from page to page, and the dotted way between the levels.
pub(super) fn trail(theme: &Theme, stops: usize, page: usize) -> Graphic {
    let [hills, way] = theme.hex([Hue::Hills, Hue::Vermilion]);
    let range = |depth: f32| {
        let height = |x: f32| {
            (50.0 + 14.0 * (page % 8) as f32)
                * depth
                * (1.2
                    + (x / 70.0 + depth * 9.0 + page as f32).sin() * 0.4
                    + (x / 31.0).sin() * 0.12)
        };
        let ridge: String = (0..=79)
            .map(|step| step as f32 * 10.0)
            .map(|x| format!("L{x} {:.0}", SIZE.y - height(x)))
            .collect();
        format!(
            r#"<path d="M0 {0}{ridge}V{0}z" fill="{hills}" opacity=".13"/>"#,
            SIZE.y
        )
    };
    let leg = |pair: &[(f32, f32)]| {
        format!(
            "M{0} {1}C{2} {1} {2} {4} {3} {4}",
            pair[0].0,
            pair[0].1,
            pair[0].0.midpoint(pair[1].0) + 30.0,
            pair[1].0,
            pair[1].1
        )
    };
    let path: String = STOPS[..stops].windows(2).map(leg).collect();
    let dots = r#"fill="none" stroke-width="5" stroke-linecap="round" stroke-dasharray="0 11""#;
    let body = format!(
        r#"<g transform="translate({} {})">{}<path d="{path}" stroke="{way}" {dots}/></g>"#,
        -SIZE.x / 2.0,
        -SIZE.y / 2.0,
        [1.0, 0.65, 0.3].map(range).concat()
    );
    Graphic::new(SIZE.x, SIZE.y, body)
}
