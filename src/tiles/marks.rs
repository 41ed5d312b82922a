//! What surrounds the tiles: the tray, walls, the red frame, hints and the cursor.

use bevy::prelude::*;
use lian_tiles::{Cell, Status};

use super::{TileBoard, WithTiles, art, cell, pos};
use crate::{
    board::{BoardSystems, Cursor, Decor, Gesture, Lattice, Layer, Mark, cursor_brackets},
    content::Theme,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_tray, show_walls, frame_tiles)
            .in_set(BoardSystems::Mirror)
            .in_set(WithTiles),
    );
}

fn lay_tray(
    boards: Query<(Entity, &Lattice), (With<TileBoard>, Changed<Lattice>)>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (board, lattice) in &boards {
        let size = art::tray_size(lattice);
        decor.show(
            board,
            Layer::Table,
            [Mark::new(art::tray(size, &theme), lattice.middle())],
        );
    }
}

fn show_walls(
    boards: Query<(Entity, &TileBoard)>,
    mut shown: Local<Vec<(Entity, Vec<Vec2>)>>,
    mut decor: Decor,
) {
    let walls_of = |board: &TileBoard| {
        board
            .game
            .grid()
            .cells()
            .filter(|&(_, content)| content == Cell::Wall)
            .map(|(pos, _)| cell(pos))
            .collect()
    };
    let wanted: Vec<(Entity, Vec<Vec2>)> = boards
        .iter()
        .map(|(entity, board)| (entity, walls_of(board)))
        .collect();
    for (board, walls) in wanted.iter().filter(|walls| !shown.contains(walls)) {
        let wall = art::wall();
        decor.show(
            *board,
            Layer::Hints,
            walls.iter().map(|&at| Mark::new(wall.clone(), at)),
        );
    }
    *shown = wanted;
}

fn frame_tiles(boards: Query<(Entity, &TileBoard, &Cursor)>, mut decor: Decor) {
    for (entity, board, &cursor) in &boards {
        let (mut frames, mut pointing) = (Vec::new(), None);
        if !board.paused && board.game.status() == Status::Playing {
            let hinted = board
                .game
                .hint()
                .into_iter()
                .flat_map(<[_; 2]>::from)
                .filter(|&pos| Some(pos) != board.selected);
            frames.extend(
                hinted.map(|pos| {
                    Mark::new(art::hint_frame(), cell(pos)).entering(Gesture::Land.now())
                }),
            );
            let lit = board.lit.into_iter().flat_map(|lit| {
                board
                    .game
                    .grid()
                    .tiles()
                    .filter(move |&(_, face)| face == lit)
            });
            let lit = lit.filter(|&(pos, _)| Some(pos) != board.selected);
            frames.extend(
                lit.map(|(pos, _)| Mark::new(art::glow(), cell(pos)).entering(Gesture::Land.now())),
            );
            frames.extend(
                board
                    .selected
                    .map(|pos| Mark::new(art::selection_frame(), cell(pos))),
            );
            pointing = match cursor {
                Cursor::Keyboard(at) => Some(Mark::new(cursor_brackets(art::PITCH), at.as_vec2())),
                Cursor::Pointer(at) if board.game.grid().get(pos(at)).face().is_some() => {
                    Some(Mark::new(art::hover(), at.as_vec2()))
                }
                _ => None,
            };
        }
        decor.show(entity, Layer::Marks, frames);
        decor.show(entity, Layer::Cursor, pointing);
    }
}
