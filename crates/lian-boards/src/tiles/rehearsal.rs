//! Draws the pictures that play is about to need whenever a board's cells get a new size, so that the
//! frame of a click or of an attack has none to draw.

use std::collections::BTreeSet;

use bevy::prelude::*;
use lian_tiles::Special;

use super::{TileArt, TileBoard, TileSet, WithTiles, effects, path_line, surround};
use crate::board::{BoardDrawing, BoardGeometry, BoardPart, BoardSystems, Theme, draw::Painter};

pub(super) fn plugin(app: &mut App) {
    let draw = draw.run_if(resource_exists::<Assets<Image>>);
    app.register_required_components::<TileBoard, Rehearsed>()
        .add_systems(Update, draw.in_set(BoardSystems::Draw).in_set(WithTiles));
}

/// The size of a cell, in pixels, for which the pictures have been drawn.
#[derive(Component, Default, PartialEq)]
struct Rehearsed(Vec2);

fn draw(
    mut boards: Query<
        (
            (&TileBoard, &TileSet, &TileArt),
            &BoardGeometry,
            &BoardDrawing,
            &mut Rehearsed,
        ),
        Changed<BoardGeometry>,
    >,
    theme: Res<Theme>,
    mut painter: Painter,
) {
    for ((board, set, own_art), geometry, drawing, mut rehearsed) in &mut boards {
        if !rehearsed.set_if_neq(Rehearsed(geometry.cell_pixels))
            || !drawing.draws(BoardPart::Pieces)
        {
            continue;
        }
        let overlays = [Special::Ice, Special::Hidden].map(|it| own_art.overlays(it, &theme));
        let mut pictures = Vec::from_iter(overlays.into_iter().flatten().map(|(it, _)| it));
        // A board that waits for a countdown turns all its tiles over at once.
        let hidden = board.game.grid().tiles().filter(|_| board.paused);
        let faces = BTreeSet::from_iter(hidden.map(|(_, face)| face));
        pictures.extend(
            faces
                .into_iter()
                .map(|face| own_art.tile(set, face, 0, &theme)),
        );
        pictures.extend(path_line::usual_pictures());
        if drawing.draws(BoardPart::Effects) {
            pictures.extend(surround::usual_pictures(own_art, &theme));
            pictures.extend(effects::usual_pictures(&theme));
        }
        pictures.iter().for_each(|it| painter.prepare(it, geometry));
    }
}
