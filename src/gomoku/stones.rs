//! The stones as entities, mirroring the board's position.

use bevy::prelude::*;
use lian_gomoku::{Color, Point};

use super::{Diagram, art, cell};
use crate::board::{BoardSystems, Gesture, Layer, Picture, Spot};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mirror_stones.in_set(BoardSystems::Mirror));
}

/// The point that a stone is on. A stone that is taken back loses this at once, while it is still seen vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct StonePoint(Point);

/// The kind of a stone.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct StoneColor(Color);

fn mirror_stones(
    boards: Query<(Entity, &Diagram, Option<&Children>), Changed<Diagram>>,
    stones: Query<(Entity, &StonePoint, &StoneColor, &Spot)>,
    mut commands: Commands,
) {
    for (entity, Diagram { board, .. }, children) in &boards {
        let mut missing = board.clone();
        for (stone, point, color, spot) in stones.iter_many(children.into_iter().flatten()) {
            if board.get(point.0) == Some(color.0) && spot.at == cell(point.0, board.size()) {
                missing.remove(point.0);
            } else {
                commands.entity(stone).remove::<(StonePoint, StoneColor)>().insert(Gesture::Vanish.now());
            }
        }
        for (point, color) in missing.stones() {
            let looks =
                (Picture::Vector(art::stone(color)), Spot { at: cell(point, board.size()), layer: Layer::Pieces });
            commands.spawn((StonePoint(point), StoneColor(color), looks, Gesture::Land.now(), ChildOf(entity)));
        }
    }
}
