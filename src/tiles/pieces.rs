//! The tiles as entities, mirroring the board's grid.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_tiles::{Face, Pos};

use super::{TileBoard, TileEvent, TileReport, art, cell, path_line};
use crate::{
    board::{BoardSystems, Gesture, Layer, Picture, Spot},
    content::{Theme, TileSet},
};

/// The time that a new deal takes to spread from the top left corner to the bottom right.
const DEAL_SECONDS: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_reports, deal_missing, turn_faces).chain().in_set(BoardSystems::Mirror));
}

/// The cell that a tile is in. A matched tile loses this at once, while it is still seen vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct TilePos(Pos);

/// The kind of a tile.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct TileFace(Face);

/// Whether a tile was drawn face down.
#[derive(Component, PartialEq)]
struct FaceDown(bool);

#[derive(SystemParam)]
struct Tiles<'w, 's> {
    boards: Query<'w, 's, &'static Children>,
    tiles: Query<'w, 's, (Entity, &'static TilePos, &'static TileFace)>,
}

impl Tiles<'_, '_> {
    fn of(&self, board: Entity) -> HashMap<Pos, (Entity, Face)> {
        let children = self.boards.get(board).into_iter().flatten();
        self.tiles.iter_many(children).map(|(entity, pos, face)| (pos.0, (entity, face.0))).collect()
    }
}

/// Lets the same entities vanish, slide and shake that the rules spoke of.
fn follow_reports(mut reports: MessageReader<TileReport>, tiles: Tiles, mut commands: Commands) {
    let mut boards = HashMap::new();
    for TileReport { board, event } in reports.read() {
        let tiles = boards.entry(*board).or_insert_with(|| tiles.of(*board));
        if let TileEvent::Missed((a, b), _) = event {
            for &(tile, _) in [a, b].into_iter().filter_map(|pos| tiles.get(pos)) {
                commands.entity(tile).insert(Gesture::Shake.now());
            }
        }
        if let TileEvent::Matched((a, b), matched) = event {
            for (&pos, (tile, _)) in [a, b].into_iter().filter_map(|pos| Some((pos, tiles.remove(pos)?))) {
                let debris =
                    (Spot { at: cell(pos), layer: Layer::Debris }, Gesture::Vanish.after(path_line::GROW_SECONDS));
                commands.entity(tile).remove::<(TilePos, TileFace)>().insert(debris);
            }
            let slid: Vec<_> =
                matched.slides.iter().filter_map(|slide| Some((slide, tiles.remove(&slide.from)?))).collect();
            for (slide, (tile, face)) in slid {
                let motion = Gesture::Slide(cell(slide.from) - cell(slide.to)).after(path_line::GROW_SECONDS);
                commands.entity(tile).insert((placed(slide.to), motion));
                tiles.insert(slide.to, (tile, face));
            }
        }
    }
}

/// Replaces whichever tiles differ from the grid, after a deal, a shuffle or a load.
fn deal_missing(boards: Query<(Entity, &TileBoard), Changed<TileBoard>>, tiles: Tiles, mut commands: Commands) {
    for (entity, board) in &boards {
        let grid = board.game.grid();
        let mut stale = tiles.of(entity);
        for (pos, face) in grid.tiles() {
            if stale.get(&pos).is_some_and(|&(_, shown)| shown == face) {
                stale.remove(&pos);
            } else {
                let delay = DEAL_SECONDS * (pos.row + pos.col) as f32 / (grid.width() + grid.height()) as f32;
                commands.spawn((placed(pos), TileFace(face), Gesture::Appear.after(delay), ChildOf(entity)));
            }
        }
        for (tile, _) in stale.into_values() {
            commands.entity(tile).despawn();
        }
    }
}

fn turn_faces(
    boards: Query<(&TileBoard, Ref<TileSet>, &Children)>,
    tiles: Query<(Entity, &TileFace, Option<&FaceDown>)>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (board, set, children) in &boards {
        let mut drawn = HashMap::new();
        for (tile, face, shown) in tiles.iter_many(children) {
            if set.is_changed() || theme.is_changed() || shown != Some(&FaceDown(board.paused)) {
                let draw = || if board.paused { art::back() } else { art::tile(&set, face.0, &theme) };
                let picture = Picture::Vector(drawn.entry(face.0).or_insert_with(draw).clone());
                commands.entity(tile).insert((picture, FaceDown(board.paused)));
            }
        }
    }
}

fn placed(pos: Pos) -> (TilePos, Spot) {
    (TilePos(pos), Spot { at: cell(pos), layer: Layer::Pieces })
}
