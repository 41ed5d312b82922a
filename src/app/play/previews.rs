//! Small pictures of themes and tile sets, to choose them by.

use bevy::prelude::*;
use lian_gomoku::Rule;
use lian_tiles::Face;

use super::figures::{goban, tray};
use crate::{
    content::{Part, Theme, TileSet},
    graphic::Graphic,
    tiles::art,
};

pub(crate) const SIZE: Vec2 = Vec2::new(176.0, 116.0);

/// Both games in front of the backdrop.
pub(crate) fn theme(theme: &Theme, faces: &TileSet) -> Graphic {
    let placed = |figure: Graphic, x: f32| {
        let scale = Vec2::splat(70.0 / figure.size.x);
        figure.scaled(scale).at(Vec2::new(x, 16.0))
    };
    Graphic::from(theme.picture(Part::Backdrop, SIZE).covering(6.0))
        + placed(tray("ef gh", faces, theme).graphic, -40.0)
        + placed(goban("x.o .xo o.x", Rule::Freestyle, theme).graphic, 40.0)
}

/// Its first faces, on the table.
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
    table.extend((0..COUNT.element_product()).take(faces.len()).map(tile));
    table
}
