//! Draws the pictures that play is about to need whenever a board gets a new size, so that the frame
//! of a click or of an attack has none to draw.

use bevy::prelude::*;
use lian_content::{Frame, palette};
use lian_tiles::Special;

use super::{TileArt, TileBoard, WithTiles, art};
use crate::board::{
    BoardDrawing, BoardGeometry, BoardPart, BoardSystems, Theme,
    draw::{
        Painter, Picture,
        stage::{halo, ring, spark},
    },
};

pub(super) fn plugin(app: &mut App) {
    let draw = draw.run_if(resource_exists::<Assets<Image>>);
    app.add_systems(Update, draw.in_set(BoardSystems::Draw).in_set(WithTiles));
}

fn draw(
    boards: Query<
        (&BoardGeometry, &TileArt, &BoardDrawing),
        (With<TileBoard>, Changed<BoardGeometry>),
    >,
    theme: Res<Theme>,
    mut painter: Painter,
) {
    for (geometry, own_art, drawing) in boards.iter().filter(|it| it.2.draws(BoardPart::Pieces)) {
        let overlays = [Special::Ice, Special::Hidden].map(|it| own_art.overlays(it, &theme));
        let mut pictures = Vec::from_iter(overlays.into_iter().flatten().map(|(it, _)| it));
        if drawing.draws(BoardPart::Effects) {
            let frames = [Frame::Selection, Frame::Hover].map(|it| art::frame(it, &theme));
            pictures.extend(frames.map(|it| Picture::from(own_art.reshaped(it))));
            pictures.extend([palette::IVORY, palette::ICE].map(|it| Picture::from(art::shard(it))));
            let white = Srgba::WHITE;
            pictures.extend([halo(1.0, white), ring(1.0, white), spark(&theme, 1.0)]);
        }
        pictures.iter().for_each(|it| painter.prepare(it, geometry));
    }
}
