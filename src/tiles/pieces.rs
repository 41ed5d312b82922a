//! The tiles as entities, mirroring the board's grid.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use lian_tiles::{Face, Grid, Match, Pair, Pos};
use serde::{Serialize, Serializer};

use super::{
    TileArt, TileBoard, TileEvent, TileReport, TileSet, WithTiles, cell, layers,
    path_line::GROW_SECONDS,
};
use crate::board::{
    BoardSystems, Theme,
    draw::{Gesture, Picture, Placement},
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

/// The cell that a tile is in. It changes as the tile slides or is shuffled.
///
/// A matched tile loses this at once, while it is still seen vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct TilePos(Pos);

/// The kind of a tile, which it keeps.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
#[require(Name = Name::new("Tile"))]
pub struct TileFace(Face);

impl Serialize for TileFace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

/// Which of its face's pictures a tile shows. The tiles of one face are dealt them in turn.
#[derive(Component)]
struct Variant(usize);

/// What a board's tiles were last checked against. A running clock changes the board, but not this.
#[derive(Component, Default)]
struct Mirrored {
    grid: Option<Grid>,
    /// Whether its tiles have been shuffled since.
    is_shuffled: bool,
    /// Whether they were drawn face down.
    is_face_down: bool,
}

type ByPos = HashMap<Pos, (Entity, Face)>;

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
    fn of(&self, board: Entity) -> ByPos {
        let mut found = HashMap::with_capacity(self.tiles.iter().len());
        let own = self.tiles.iter().filter(|(.., parent)| parent.0 == board);
        found.extend(own.map(|(entity, pos, face, _)| (pos.0, (entity, face.0))));
        found
    }
}

/// Lets the same entities vanish, slide and shake that the rules spoke of, as long as they are where the rules had them.
fn follow_reports(
    mut reports: MessageReader<TileReport>,
    mut boards: Query<&mut Mirrored>,
    tiles: Tiles,
    mut commands: Commands,
) {
    let mut in_step: HashMap<Entity, Option<ByPos>> = HashMap::new();
    for TileReport { board, event } in reports.read() {
        let is_shuffle = match event {
            TileEvent::Shuffled => true,
            TileEvent::Matched(_, matched) => matched.lost_life,
            TileEvent::Missed(..) | TileEvent::Loaded => false,
            _ => continue,
        };
        let shown = in_step
            .entry(*board)
            .or_insert_with(|| Some(tiles.of(*board)));
        match (event, &mut *shown) {
            (TileEvent::Missed((a, b), _), Some(tiles)) => {
                for &(tile, _) in [a, b].into_iter().filter_map(|pos| tiles.get(pos)) {
                    commands.entity(tile).try_insert(Gesture::Shake.now());
                }
            }
            (TileEvent::Matched(pair, matched), Some(tiles)) => {
                follow_match(*pair, matched, tiles, &mut commands);
            }
            _ => {}
        }
        if is_shuffle || *event == TileEvent::Loaded {
            *shown = None;
            if let Ok(mut mirrored) = boards.get_mut(*board) {
                mirrored.is_shuffled = is_shuffle;
            }
        }
    }
}

fn follow_match((a, b): Pair, matched: &Match, tiles: &mut ByPos, commands: &mut Commands) {
    for pos in [a, b] {
        let Some((tile, _)) = tiles.remove(&pos) else {
            continue;
        };
        let placement = Placement {
            at: cell(pos),
            layer: layers::MATCHED_TILES,
        };
        commands
            .entity(tile)
            .try_remove::<(TilePos, TileFace)>()
            .try_insert((placement, Gesture::Vanish.after(GROW_SECONDS)));
    }
    let slid: Vec<_> = matched
        .slides
        .iter()
        .filter_map(|slide| Some((slide, tiles.remove(&slide.from)?)))
        .collect();
    for (slide, (tile, face)) in slid {
        let motion = Gesture::Slide(cell(slide.from) - cell(slide.to)).after(GROW_SECONDS);
        commands.entity(tile).try_insert((placed(slide.to), motion));
        tiles.insert(slide.to, (tile, face));
    }
}

/// Deals whichever tiles differ from the grid. After a shuffle they are the same entities, in other cells.
fn deal_missing(
    mut boards: Query<(Entity, &TileBoard, &mut Mirrored)>,
    tiles: Tiles,
    mut commands: Commands,
) {
    for (entity, board, mut mirrored) in &mut boards {
        let (grid, is_shuffled) = (board.game.grid(), std::mem::take(&mut mirrored.is_shuffled));
        if mirrored.grid.as_ref() == Some(grid) {
            continue;
        }
        mirrored.grid = Some(grid.clone());
        let mut shown = tiles.of(entity);
        let mut spare: HashMap<Face, Vec<Entity>> = HashMap::new();
        for (_, (tile, face)) in shown.extract_if(|&pos, tile| grid.get(pos).face() != Some(tile.1))
        {
            spare.entry(face).or_default().push(tile);
        }
        let mut counts = HashMap::new();
        for (pos, face) in grid.tiles().filter(|(pos, _)| !shown.contains_key(pos)) {
            let delay =
                DEAL_SECONDS * (pos.row + pos.col) as f32 / (grid.width() + grid.height()) as f32;
            let dealt = (placed(pos), Gesture::Appear.after(delay));
            match spare
                .get_mut(&face)
                .filter(|_| is_shuffled)
                .and_then(Vec::pop)
            {
                Some(tile) => _ = commands.entity(tile).try_insert(dealt),
                None => {
                    let count = counts
                        .entry(face)
                        .or_insert(board.game.seed() as u8 as usize);
                    commands.spawn((dealt, TileFace(face), Variant(*count), ChildOf(entity)));
                    *count += 1;
                }
            }
        }
        for tile in spare.into_values().flatten() {
            commands.entity(tile).try_despawn();
        }
    }
}

fn turn_faces(
    mut boards: Query<(
        Entity,
        &TileBoard,
        Ref<TileSet>,
        Ref<TileArt>,
        &mut Mirrored,
    )>,
    tiles: Query<(Entity, &TileFace, &Variant, &ChildOf)>,
    blank_tiles: Query<(Entity, &TileFace, &Variant, &ChildOf), Without<Picture>>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (entity, board, set, own_art, mut mirrored) in &mut boards {
        let is_turned = std::mem::replace(&mut mirrored.is_face_down, board.paused) != board.paused;
        let outdated: Vec<_> =
            if is_turned || set.is_changed() || own_art.is_changed() || theme.is_changed() {
                tiles.iter().collect()
            } else {
                blank_tiles.iter().collect()
            };
        let mut drawn = HashMap::new();
        for (tile, face, variant, _) in outdated
            .into_iter()
            .filter(|(.., parent)| parent.0 == entity)
        {
            let variant = variant.0 % set.pictures(face.0).len();
            let picture = drawn.entry((face.0, variant)).or_insert_with(|| {
                if board.paused {
                    own_art.back(&theme)
                } else {
                    own_art.tile(&set, face.0, variant, &theme)
                }
            });
            commands.entity(tile).try_insert(picture.clone());
        }
    }
}

fn placed(pos: Pos) -> (TilePos, Placement) {
    let placement = Placement {
        at: cell(pos),
        layer: layers::TILES,
    };
    (TilePos(pos), placement)
}
