//! Keeps an entity for each tile in the board's grid.

use bevy::{platform::collections::HashMap, prelude::*};
use lian_tiles::{Face, Pos, Special};
use serde::{Serialize, Serializer};

use super::{
    TileAction, TileArt, TileBoard, TileEvent, TileReport, TileSet, WithTiles, cell,
    edit::deal_new_boards,
    layers,
    ledger::{Change, Ledger},
    path_line::GROW_SECONDS,
    specials::{self, TileFaceDown, TileSpecial},
};
use crate::board::{
    BoardDrawing, BoardPart, BoardPieces, BoardSystems, Theme,
    draw::{Gesture, Picture, Placement},
    reports::{Announce, Judge},
};

/// The time that a new deal takes to spread from the top left corner to the bottom right.
const DEAL_SECONDS: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    let follow = (
        // A board may have been spawned since the referee ran.
        (deal_new_boards, list_pieces).chain(),
        (shake_tiles, show_changes, specials::mark_tiles, turn_faces).chain(),
    );
    let systems = (
        list_pieces
            .in_set(BoardSystems::Referee)
            .after(Judge)
            .before(Announce),
        follow.chain().in_set(Follow).in_set(BoardSystems::Mirror),
    );
    app.register_required_components::<TileBoard, Ledger>()
        .register_required_components::<TileBoard, DrawnFaceDown>()
        .register_required_components::<TileBoard, specials::Marked>()
        .add_observer(replace_lost_tile)
        .add_systems(Update, systems.in_set(WithTiles));
}

/// The systems that update the tile entities to match the game.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Follow;

/// The cell that a tile is in. Changes when the tile slides or is shuffled.
///
/// A tile that leaves the board loses this component at once, before its vanishing animation ends.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct TilePos(Pos);

/// The face of a tile, which never changes.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
#[require(Name = Name::new("Tile"))]
pub struct TileFace(Face);

impl Serialize for TileFace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

/// A tile's face, and which of that face's pictures the tile shows. The tiles of one face take the
/// pictures in turn. Unlike `TileFace`, this component stays while the tile vanishes.
#[derive(Component)]
pub(super) struct Front(Face, usize);

/// Whether a board's tiles were last drawn face down.
#[derive(Component, Default)]
struct DrawnFaceDown(bool);

fn replace_lost_tile(
    lost: On<Despawn, TilePos>,
    tiles: Query<(&TilePos, &ChildOf)>,
    mut ledgers: Query<&mut Ledger>,
) {
    if let Ok((pos, board)) = tiles.get(lost.entity)
        && let Ok(mut ledger) = ledgers.get_mut(board.parent())
    {
        ledger.forget(pos.0, lost.entity);
    }
}

fn list_pieces(mut boards: Query<(&Ledger, &mut BoardPieces), Changed<Ledger>>) {
    for (ledger, mut pieces) in &mut boards {
        let tiles = ledger.tiles.iter().map(|(&pos, &(tile, _))| (pos, tile));
        *pieces = BoardPieces::new(default(), tiles);
    }
}

fn shake_tiles(
    mut reports: MessageReader<TileReport>,
    boards: Query<(&Ledger, &BoardDrawing)>,
    mut commands: Commands,
) {
    for report in reports.read() {
        let Ok((ledger, drawing)) = boards.get(report.board) else {
            continue;
        };
        let refused = match report.event {
            TileEvent::Missed((a, b), _) | TileEvent::Rejected(TileAction::Take(a, b)) => {
                vec![a, b]
            }
            TileEvent::Blocked(pos, _) | TileEvent::Rejected(TileAction::Hammer(pos)) => vec![pos],
            TileEvent::Ended(_) if drawing.draws(BoardPart::Effects) => {
                ledger.tiles.keys().copied().collect()
            }
            _ => continue,
        };
        for tile in refused.into_iter().filter_map(|pos| ledger.entity(pos)) {
            commands.entity(tile).try_insert(Gesture::Shake.now());
        }
    }
}

/// Gives new tiles their components, and animates the moves and removals that the ledger lists.
fn show_changes(
    mut boards: Query<(&TileBoard, &mut Ledger)>,
    shown: Query<&TilePos>,
    mut commands: Commands,
) {
    for (board, mut ledger) in boards
        .iter_mut()
        .filter(|(_, ledger)| !ledger.changes.is_empty())
    {
        let changes = std::mem::take(&mut ledger.bypass_change_detection().changes);
        let (grid, mut counts) = (board.game.grid(), HashMap::new());
        for (&pos, &(tile, face)) in &ledger.tiles {
            let Some(&change) = changes.get(&tile) else {
                continue;
            };
            let delay =
                DEAL_SECONDS * (pos.row + pos.col) as f32 / (grid.width() + grid.height()) as f32;
            let way = shown.get(tile).ok().map(|from| cell(from.0) - cell(pos));
            let motion = match (change, way) {
                (Change::Slid, Some(way)) => Gesture::Slide(way).after(GROW_SECONDS),
                (_, Some(way)) => Gesture::Fly(way).after(delay / 3.0),
                (Change::Added, None) => Gesture::Deal.after(delay / 3.0),
                (_, None) => Gesture::Deal.after(delay),
            };
            let mut tile = commands.entity(tile);
            if way.is_some() {
                tile.try_insert((placed(pos), motion));
            } else {
                let count = counts
                    .entry(face)
                    .or_insert(board.game.seed() as u8 as usize);
                tile.try_insert((placed(pos), motion, TileFace(face), Front(face, *count)));
                *count += 1;
            }
        }
        for (tile, change) in changes {
            match change {
                Change::Removed(pos) if shown.contains(tile) => {
                    vanish(&mut commands.entity(tile), pos)
                }
                Change::Removed(_) | Change::Discarded => commands.entity(tile).try_despawn(),
                _ => {}
            }
        }
    }
}

fn vanish(tile: &mut EntityCommands, pos: Pos) {
    let placement = Placement {
        at: cell(pos),
        layer: layers::MATCHED_TILES,
    };
    tile.try_remove::<(TilePos, TileFace)>()
        .try_insert((placement, Gesture::Vanish.after(GROW_SECONDS)));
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
        &mut DrawnFaceDown,
    )>,
    tiles: Query<Look>,
    blank_tiles: Query<Look, Without<Picture>>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (entity, board, set, own_art, mut drawn_face_down) in &mut boards {
        let is_turned = std::mem::replace(&mut drawn_face_down.0, board.paused) != board.paused;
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
