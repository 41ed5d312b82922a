//! A tray of tiles with no game, for an editor or a picture.

use std::collections::BTreeMap;

use bevy::prelude::*;
use lian_content::palette;
use lian_tiles::{Face, Grid, Pos, Special};

use super::{
    TileArt, TileMarks, TileSet, TilesPlugin, WithTiles, art, cell, layers, surround::tray_shape,
};
use crate::board::{
    BoardCursor, BoardSystems, Shape, Theme,
    draw::{Decor, Mark, Picture, cursor_brackets},
    input::Inspectable,
    requirement::needs,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        measure.in_set(BoardSystems::Measure),
        (draw, show_cursor).in_set(BoardSystems::Mirror),
    );
    app.add_systems(Update, systems.in_set(WithTiles));
}

/// Spawn this in place of a [`TileBoard`](super::TileBoard) to show any cells, even with unpaired
/// tiles. No rules apply, and the tiles have no piece entities. Devices send
/// [`CellPressed`](crate::board::CellPressed).
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[component(on_add = needs::<TilesPlugin>)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[require(Shape, TileSet, TileArt, TileMarks, Inspectable, Name = Name::new("Tile diagram"))]
pub struct TileDiagram {
    size: IVec2,
    cells: BTreeMap<Pos, (DiagramCell, Option<Special>)>,
}

/// What a cell of a [`TileDiagram`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum DiagramCell {
    /// An empty cell, shown as a dot.
    #[default]
    Empty,
    /// A tile with this face.
    Tile(Face),
    /// The back of a tile.
    FaceDown,
    /// A wall.
    Wall,
    /// A crate.
    Crate,
}

impl TileDiagram {
    /// An empty diagram with `size` columns and rows. Both are clamped to between 1 and
    /// [`Grid::MAX_SIDE`].
    pub fn new(size: IVec2) -> Self {
        Self {
            size: size.clamp(IVec2::ONE, IVec2::splat(Grid::MAX_SIDE as i32)),
            cells: BTreeMap::new(),
        }
    }

    /// Sets a cell's content and its special. A cell outside the diagram is not shown.
    pub fn set(&mut self, pos: Pos, content: DiagramCell, special: Option<Special>) {
        self.cells.insert(pos, (content, special));
    }

    /// What a cell shows.
    pub fn get(&self, pos: Pos) -> (DiagramCell, Option<Special>) {
        self.cells.get(&pos).copied().unwrap_or_default()
    }
}

fn measure(mut diagrams: Query<(&TileDiagram, &TileArt, &mut Shape)>) {
    for (diagram, own_art, mut shape) in &mut diagrams {
        shape.set_if_neq(tray_shape(diagram.size, own_art));
    }
}

fn draw(
    diagrams: Query<(Entity, Ref<TileDiagram>, Ref<TileSet>, Ref<TileArt>)>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, diagram, faces, own_art) in &diagrams {
        if !(diagram.is_changed()
            || faces.is_changed()
            || own_art.is_changed()
            || theme.is_changed())
        {
            continue;
        }
        let (back, wall, wooden_crate) = (
            own_art.back(&theme),
            own_art.wall(&theme),
            own_art.wooden_crate(&theme),
        );
        let mark = |pos| {
            let (content, special) = diagram.get(pos);
            let plain = match content {
                DiagramCell::Empty => {
                    Picture::Bar(Vec2::splat(8.0), palette::IVORY.with_alpha(0.3))
                }
                DiagramCell::Tile(face) => own_art.tile(&faces, face, 0, &theme),
                DiagramCell::FaceDown => back.clone(),
                DiagramCell::Wall => wall.clone(),
                DiagramCell::Crate => wooden_crate.clone(),
            };
            let picture = match special {
                Some(special) => plain.under(own_art.overlays(special, &theme)),
                None => plain,
            };
            Mark::new(picture, cell(pos))
        };
        let IVec2 {
            x: width,
            y: height,
        } = diagram.size;
        let places = (0..height).flat_map(|row| (0..width).map(move |col| Pos::new(row, col)));
        decor.show(entity, layers::TILES, places.map(mark));
    }
}

fn show_cursor(
    diagrams: Query<
        (Entity, &BoardCursor, &TileArt),
        (
            With<TileDiagram>,
            Or<(Changed<BoardCursor>, Changed<TileArt>)>,
        ),
    >,
    mut decor: Decor,
) {
    for (entity, cursor, own_art) in &diagrams {
        let brackets = |at: IVec2| {
            Mark::new(
                own_art.reshaped(cursor_brackets(art::PITCH, lian_content::palette::INK)),
                at.as_vec2(),
            )
        };
        decor.show(entity, layers::CURSOR, cursor.coordinates().map(brackets));
    }
}
