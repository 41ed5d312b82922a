//! The tiles as entities, mirroring the board's grid.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use lian_tiles::{Face, Grid, Pair, Pos, Slide, Special};
use serde::{Serialize, Serializer};

use super::{
    TileArt, TileBoard, TileEvent, TileReport, TileSet, WithTiles, cell, layers,
    path_line::GROW_SECONDS,
    specials::{self, TileFaceDown, TileSpecial},
};
use crate::board::{
    BoardDrawing, BoardPart, BoardSystems, Theme,
    draw::{Gesture, Picture, Placement},
};

/// The time that a new deal takes to spread from the top left corner to the bottom right.
const DEAL_SECONDS: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<TileBoard, Mirrored>()
        .register_required_components::<TileBoard, specials::Marked>()
        .add_systems(
            Update,
            (
                follow_reports,
                deal_missing,
                specials::mark_tiles,
                turn_faces,
            )
                .chain()
                .in_set(Follow)
                .in_set(BoardSystems::Mirror)
                .in_set(WithTiles),
        );
}

/// Where the tiles follow the game.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Follow;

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

/// A tile's face, which it has while it vanishes too, and which of that face's pictures it shows. The tiles of one face
/// are dealt them in turn.
#[derive(Component)]
pub(super) struct Front(Face, usize);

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
    mut boards: Query<(&mut Mirrored, &BoardDrawing)>,
    tiles: Tiles,
    mut commands: Commands,
) {
    let mut in_step: HashMap<Entity, Option<ByPos>> = HashMap::new();
    for TileReport { board, event } in reports.read() {
        let is_shuffle = event.is_shuffle();
        let has_effects = boards
            .get(*board)
            .is_ok_and(|(_, drawing)| drawing.draws(BoardPart::Effects));
        let refused = match *event {
            TileEvent::Missed((a, b), _) => vec![a, b],
            TileEvent::Blocked(pos, _) => vec![pos],
            TileEvent::Shuffled | TileEvent::Loaded => Vec::new(),
            TileEvent::Ended(_) if has_effects => tiles.of(*board).into_keys().collect(),
            _ if event.removal().is_some() => Vec::new(),
            _ => continue,
        };
        let shown = in_step
            .entry(*board)
            .or_insert_with(|| Some(tiles.of(*board)));
        if let Some(tiles) = shown {
            for &(tile, _) in refused.iter().filter_map(|pos| tiles.get(pos)) {
                commands.entity(tile).try_insert(Gesture::Shake.now());
            }
            if let Some((pair, slides)) = event.removal() {
                follow_removal(pair, slides, tiles, &mut commands);
            }
        }
        if is_shuffle || *event == TileEvent::Loaded {
            *shown = None;
            if let Ok((mut mirrored, _)) = boards.get_mut(*board) {
                mirrored.is_shuffled = is_shuffle;
            }
        }
    }
}

fn follow_removal(
    pair: Option<Pair>,
    slides: &[Slide],
    tiles: &mut ByPos,
    commands: &mut Commands,
) {
    for pos in pair.into_iter().flat_map(<[_; 2]>::from) {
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
    let slid: Vec<_> = slides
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
        let mut spare: HashMap<Face, Vec<(Entity, Pos)>> = HashMap::new();
        for (from, (tile, face)) in
            shown.extract_if(|&pos, tile| grid.get(pos).face() != Some(tile.1))
        {
            spare.entry(face).or_default().push((tile, from));
        }
        let mut counts = HashMap::new();
        for (pos, face) in grid.tiles().filter(|(pos, _)| !shown.contains_key(pos)) {
            let delay =
                DEAL_SECONDS * (pos.row + pos.col) as f32 / (grid.width() + grid.height()) as f32;
            let dealt = (placed(pos), Gesture::Deal.after(delay));
            match spare
                .get_mut(&face)
                .filter(|_| is_shuffled)
                .and_then(Vec::pop)
            {
                Some((tile, from)) => {
                    let flight = Gesture::Fly(cell(from) - cell(pos)).after(delay / 3.0);
                    commands.entity(tile).try_insert((placed(pos), flight));
                }
                None => {
                    let count = counts
                        .entry(face)
                        .or_insert(board.game.seed() as u8 as usize);
                    commands.spawn((dealt, TileFace(face), Front(face, *count), ChildOf(entity)));
                    *count += 1;
                }
            }
        }
        for (tile, _) in spare.into_values().flatten() {
            commands.entity(tile).try_despawn();
        }
    }
}

type Look<'a> = (
    Entity,
    &'a Front,
    Option<&'a TileSpecial>,
    Has<TileFaceDown>,
    &'a ChildOf,
);

fn turn_faces(
    mut boards: Query<(
        Entity,
        &TileBoard,
        Ref<TileSet>,
        Ref<TileArt>,
        &mut Mirrored,
    )>,
    tiles: Query<Look>,
    blank_tiles: Query<Look, Without<Picture>>,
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
        let own = outdated
            .into_iter()
            .filter(|(.., parent)| parent.0 == entity);
        for (tile, &Front(face, variant), special, is_face_down, _) in own {
            let front = Some((face, variant % set.pictures(face).len()))
                .filter(|_| !board.paused && !is_face_down);
            let shows =
                |special: &Special| !board.paused && (is_face_down || *special != Special::Hidden);
            let special = special.map(|special| **special).filter(shows);
            let picture = drawn.entry((front, special)).or_insert_with(|| {
                let plain = match front {
                    Some((face, variant)) => own_art.tile(&set, face, variant, &theme),
                    None => own_art.back(&theme),
                };
                match special {
                    Some(special) => plain.under(own_art.overlays(special, &theme)),
                    None => plain,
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
