//! The map's pictures: the trail, and the levels' shapes.

use bevy::{platform::collections::HashSet, prelude::*};
use lian_tiles::Draft;

use crate::{
    app::play::layout,
    content::{Hue, Theme},
    graphic::Graphic,
    ui::prelude::*,
};

pub(super) const SIZE: Vec2 = Vec2::new(790.0, 330.0);

/// Where one of the `count` levels of a page stands on its trail, which zigzags and climbs a little.
pub(super) fn place(index: usize, count: usize) -> Vec2 {
    let step = (630.0 / (count.max(2) - 1) as f32).min(125.0);
    let height = if index.is_multiple_of(2) { 252.0 } else { 94.0 };
    Vec2::new(80.0 + step * index as f32, height - 3.0 * index as f32)
}

/// A level's shape, with a square for each cell.
pub(super) fn thumbnail(theme: &Theme, draft: &Draft) -> View {
    let size = layout::size(draft).as_vec2();
    let [tile, wall, special, wood] =
        theme.hex([Hue::Jade, Hue::InkSoft, Hue::Vermilion, Hue::Gold]);
    let marked: HashSet<_> = draft
        .marks()
        .map(|(pos, _)| IVec2::new(pos.col, pos.row))
        .collect();
    let square = |(cell, symbol): (IVec2, char)| {
        let (corner, fill) = (
            cell.as_vec2() - size / 2.0,
            match symbol {
                '#' => &wall,
                '+' => &wood,
                _ if marked.contains(&cell) => &special,
                _ => &tile,
            },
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
    let leg = |index: usize| {
        let [from, to] = [index - 1, index].map(|index| place(index, stops));
        let bend = from.x.midpoint(to.x) + 30.0;
        format!(
            "M{0} {1}C{bend} {1} {bend} {3} {2} {3}",
            from.x, from.y, to.x, to.y
        )
    };
    let path: String = (1..stops).map(leg).collect();
    let dots = r#"fill="none" stroke-width="5" stroke-linecap="round" stroke-dasharray="0 11""#;
    let body = format!(
        r#"<g transform="translate({} {})">{}<path d="{path}" stroke="{way}" {dots}/></g>"#,
        -SIZE.x / 2.0,
        -SIZE.y / 2.0,
        [1.0, 0.65, 0.3].map(range).concat()
    );
    Graphic::new(SIZE.x, SIZE.y, body)
}
