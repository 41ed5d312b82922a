//! The tiles as entities, mirroring the board's grid.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use lian_tiles::{Face, Grid, Pos};

use super::{TileBoard, TileEvent, TileReport, WithTiles, art, cell, path_line};
use crate::{
    board::{BoardSystems, Gesture, Layer, Picture, Placement},
    content::{Theme, TileSet},
};

/// The time that a new deal takes to spread from the top left corner to the bottom right.
const DEAL_SECONDS: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<TileBoard, Mirrored>()
        .add_systems(
            Update,
            (follow_reports, deal_missing, turn_faces)
                .chain()
                .in_set(BoardSystems::Mirror)
                .in_set(WithTiles),
        );
}

/// The cell that a tile is in. A matched tile loses this at once, while it is still seen vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct TilePos(Pos);

/// The kind of a tile.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct TileFace(Face);

/// The grid that a board's tiles were last checked against. A running clock changes the board, but not this.
#[derive(Component, Default)]
struct Mirrored(Option<Grid>);

/// Whether a tile was drawn face down.
#[derive(Component, PartialEq)]
struct FaceDown(bool);

#[derive(SystemParam)]
struct Tiles<'w, 's> {
    tiles: Query<
        'w,
        's,
        (
            Entity,
            &'static TilePos,
            &'static TileFace,
            &'static ChildOf,
        ),
    >,
}

impl Tiles<'_, '_> {
    fn of(&self, board: Entity) -> HashMap<Pos, (Entity, Face)> {
        let mut found = HashMap::with_capacity(self.tiles.iter().len());
        let own = self.tiles.iter().filter(|(.., parent)| parent.0 == board);
        found.extend(own.map(|(entity, pos, face, _)| (pos.0, (entity, face.0))));
        found
    }
}

/// Lets the same entities vanish, slide and shake that the rules spoke of.
fn follow_reports(mut reports: MessageReader<TileReport>, tiles: Tiles, mut commands: Commands) {
    let mut boards = HashMap::new();
    let is_seen = |report: &&TileReport| {
        matches!(report.event, TileEvent::Missed(..) | TileEvent::Matched(..))
    };
    for TileReport { board, event } in reports.read().filter(is_seen) {
        let tiles = boards.entry(*board).or_insert_with(|| tiles.of(*board));
        if let TileEvent::Missed((a, b), _) = event {
            for &(tile, _) in [a, b].into_iter().filter_map(|pos| tiles.get(pos)) {
                commands.entity(tile).insert(Gesture::Shake.now());
            }
        }
        if let TileEvent::Matched((a, b), matched) = event {
            for (&pos, (tile, _)) in [a, b]
                .into_iter()
                .filter_map(|pos| Some((pos, tiles.remove(pos)?)))
            {
                let debris = (
                    Placement {
                        at: cell(pos),
                        layer: Layer::Debris,
                    },
                    Gesture::Vanish.after(path_line::GROW_SECONDS),
                );
                commands
                    .entity(tile)
                    .remove::<(TilePos, TileFace)>()
                    .insert(debris);
            }
            let slid: Vec<_> = matched
                .slides
                .iter()
                .filter_map(|slide| Some((slide, tiles.remove(&slide.from)?)))
                .collect();
            for (slide, (tile, face)) in slid {
                let motion = Gesture::Slide(cell(slide.from) - cell(slide.to))
                    .after(path_line::GROW_SECONDS);
                commands.entity(tile).insert((placed(slide.to), motion));
                tiles.insert(slide.to, (tile, face));
            }
        }
    }
}

/// Replaces whichever tiles differ from the grid, after a deal, a shuffle or a load.
fn deal_missing(
    mut boards: Query<(Entity, &TileBoard, &mut Mirrored)>,
    tiles: Tiles,
    mut commands: Commands,
) {
    for (entity, board, mut mirrored) in &mut boards {
        let grid = board.game.grid();
        if mirrored.0.as_ref() == Some(grid) {
            continue;
        }
        mirrored.0 = Some(grid.clone());
        let mut stale = tiles.of(entity);
        for (pos, face) in grid.tiles() {
            if stale.get(&pos).is_some_and(|&(_, shown)| shown == face) {
                stale.remove(&pos);
            } else {
                let delay = DEAL_SECONDS * (pos.row + pos.col) as f32
                    / (grid.width() + grid.height()) as f32;
                commands.spawn((
                    placed(pos),
                    TileFace(face),
                    Gesture::Appear.after(delay),
                    ChildOf(entity),
                ));
            }
        }
        for (tile, _) in stale.into_values() {
            commands.entity(tile).despawn();
        }
    }
}

fn turn_faces(
    boards: Query<(Entity, &TileBoard, Ref<TileSet>)>,
    tiles: Query<(Entity, &TileFace, Option<&FaceDown>, &ChildOf)>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (entity, board, set) in &boards {
        let mut drawn = HashMap::new();
        for (tile, face, shown, _) in tiles.iter().filter(|(.., parent)| parent.0 == entity) {
            if set.is_changed() || theme.is_changed() || shown != Some(&FaceDown(board.paused)) {
                let draw = || {
                    if board.paused {
                        art::back()
                    } else {
                        art::tile(&set, face.0, &theme)
                    }
                };
                let picture = Picture::Vector(drawn.entry(face.0).or_insert_with(draw).clone());
                commands
                    .entity(tile)
                    .insert((picture, FaceDown(board.paused)));
            }
        }
    }
}

fn placed(pos: Pos) -> (TilePos, Placement) {
    (
        TilePos(pos),
        Placement {
            at: cell(pos),
            layer: Layer::Pieces,
        },
    )
}
