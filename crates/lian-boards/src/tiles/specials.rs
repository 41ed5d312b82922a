//! Keeps each tile's `TileSpecial` up to date, and decides which hidden tiles are face down.

use std::time::Duration;

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_tiles::{Pair, Pos, Special};
use serde::{Serialize, Serializer};

use super::{TileBoard, TileEvent, TilePos, TileReport, pieces::Front};
use crate::board::draw::Picture;

/// How long the hidden tiles of a miss stay face up.
const GLIMPSE: Duration = Duration::from_millis(900);

/// What is special about a tile. The component is replaced as a fuse burns, and removed when ice
/// melts, a lock opens or a firecracker goes off. A matched tile keeps the component while
/// vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct TileSpecial(Special);

impl Serialize for TileSpecial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:?}", self.0))
    }
}

/// Marks a hidden tile that is face down. A hidden tile is face up while selected, for a moment
/// after a miss, and while vanishing.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct TileFaceDown;

/// The specials and face-up tiles that a board's tile components were last set from.
#[derive(Component, Default)]
pub(super) struct Marked {
    specials: Vec<(Pos, Special)>,
    face_up: Vec<Pos>,
    /// The last missed pair, and when its tiles turn face down again.
    glimpse: Option<(Pair, Duration)>,
}

type Tile<'a> = (
    Entity,
    Option<&'a TilePos>,
    Option<&'a TileSpecial>,
    Has<TileFaceDown>,
    &'a ChildOf,
);

/// Updates the tiles' `TileSpecial` and `TileFaceDown`. A tile that changes loses its picture, so
/// that it is drawn again.
pub(super) fn mark_tiles(
    mut boards: Query<(Entity, &TileBoard, &mut Marked)>,
    tiles: Query<Tile, With<Front>>,
    moved: Query<(), Changed<TilePos>>,
    mut reports: MessageReader<TileReport>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut commands: Commands,
) {
    let now = time.elapsed();
    for TileReport { board, event, .. } in reports.read() {
        let Ok((.., mut marked)) = boards.get_mut(*board) else {
            continue;
        };
        if let TileEvent::Missed(pair, _) = *event {
            marked.glimpse = Some((pair, now + GLIMPSE));
        } else if event.changes_grid() {
            marked.glimpse = None;
        }
    }
    for (entity, board, mut marked) in &mut boards {
        let grid = board.game.grid();
        let specials: Vec<_> = grid.specials().collect();
        if specials.is_empty() && marked.specials.is_empty() {
            continue;
        }
        let mut face_up = Vec::from_iter(board.selected.into_iter().flatten());
        if let Some(((a, b), until)) = marked.glimpse.filter(|&(_, until)| until > now) {
            face_up.extend([a, b]);
            wake.after(until - now);
        }
        if (&specials, &face_up) == (&marked.specials, &marked.face_up) && moved.is_empty() {
            continue;
        }
        let own = tiles.iter().filter(|(.., parent)| parent.0 == entity);
        for (tile, pos, shown, was_face_down, _) in own {
            let shown = shown.map(|special| special.0);
            let special = pos.map_or(shown, |pos| grid.special(**pos));
            let is_face_down =
                special == Some(Special::Hidden) && pos.is_some_and(|pos| !face_up.contains(pos));
            if (special, is_face_down) != (shown, was_face_down) {
                mark(&mut commands.entity(tile), special, is_face_down);
            }
        }
        (marked.specials, marked.face_up) = (specials, face_up);
    }
}

fn mark(tile: &mut EntityCommands, special: Option<Special>, is_face_down: bool) {
    match special {
        Some(special) => tile.try_insert(TileSpecial(special)),
        None => tile.try_remove::<TileSpecial>(),
    };
    match is_face_down {
        true => tile.try_insert(TileFaceDown),
        false => tile.try_remove::<TileFaceDown>(),
    };
    tile.try_remove::<Picture>();
}
