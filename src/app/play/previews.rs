//! Small previews of themes, tile sets, levels and positions, for menus and lists.

use bevy::{platform::collections::HashSet, prelude::*};
use lian_content::{Hue, Part, Theme, TileSet, art::tiles as art, graphic::Graphic};
use lian_gomoku::Rule;
use lian_tiles::{Draft, Face};
use lian_ui::{View, widgets::picture};

use super::{
    help_pictures::{gomoku_board, tray},
    layout,
};
use crate::app::shell::page::MODE_PICTURE;

pub(crate) const SIZE: Vec2 = Vec2::new(176.0, 116.0);

/// A theme's preview: both games' boards in front of the backdrop.
pub(crate) fn theme(theme: &Theme, faces: &TileSet) -> Graphic {
    let placed = |figure: Graphic, x: f32| {
        let scale = Vec2::splat(70.0 / figure.size.x);
        figure.scaled(scale).at(Vec2::new(x, 16.0))
    };
    Graphic::from(theme.picture(Part::Backdrop, SIZE).covering(6.0))
        + placed(tray("ef gh", faces, theme).graphic, -40.0)
        + placed(
            gomoku_board("x.o .xo o.x", Rule::Freestyle, theme).graphic,
            40.0,
        )
}

/// A tile set's preview: the first few tiles on the table.
pub(crate) fn tile_set(faces: &TileSet, theme: &Theme) -> Graphic {
    const COUNT: UVec2 = UVec2::new(4, 2);
    const SCALE: f32 = 0.41;
    let mut table = Graphic::from(theme.picture(Part::Table, SIZE).covering(6.0));
    let tile = |index: u32| {
        let cell = UVec2::new(index % COUNT.x, index / COUNT.x).as_vec2();
        let tile = art::tile(faces, Face::from_index(index as u16), 0, theme);
        let centre = (cell - (COUNT - 1).as_vec2() / 2.0) * art::PITCH;
        tile.at(centre).scaled(Vec2::splat(SCALE))
    };
    table.extend(
        (0..COUNT.element_product())
            .take(faces.face_count())
            .map(tile),
    );
    table
}

/// A Gomoku position, sized for a card on the menu.
pub(crate) fn position(rows: &str, theme: &Theme) -> Graphic {
    let stones = gomoku_board(rows, Rule::Freestyle, theme).graphic;
    let scale = (MODE_PICTURE / stones.size).min_element();
    Graphic::empty(MODE_PICTURE) + stones.scaled(Vec2::splat(scale))
}

/// A level's shape, with a square for each cell. The picture fits in `room`, and no square is wider
/// than `most`.
pub(crate) fn shape(theme: &Theme, draft: &Draft, room: Vec2, most: f32) -> View {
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
        size.x * (room / size).min_element().min(most),
    )
}
