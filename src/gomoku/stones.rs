//! The stones as entities, mirroring the board's position.

use bevy::prelude::*;
use lian_gomoku::{Color, Point};

use super::{Diagram, WithGomoku, art, cell};
use crate::{
    board::{BoardSystems, Gesture, Layer, Picture, Placement},
    content::Theme,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        mirror_stones
            .in_set(BoardSystems::Mirror)
            .in_set(WithGomoku),
    );
}

/// The point that a stone is on. A stone that is taken back loses this at once, while it is still seen vanishing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct StonePoint(Point);

/// The kind of a stone.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct StoneColor(Color);

fn mirror_stones(
    boards: Query<(Entity, Ref<Diagram>, Option<&Children>)>,
    theme: Res<Theme>,
    stones: Query<(Entity, &StonePoint, &StoneColor, &Placement)>,
    mut commands: Commands,
) {
    for (entity, diagram, children) in boards
        .iter()
        .filter(|(_, diagram, _)| diagram.is_changed() || theme.is_changed())
    {
        let board = &diagram.board;
        let mut missing = board.clone();
        for (stone, point, color, placement) in stones.iter_many(children.into_iter().flatten()) {
            if board.get(point.0) == Some(color.0)
                && placement.at == cell(point.0, board.size())
                && !theme.is_changed()
            {
                missing.remove(point.0);
            } else {
                commands
                    .entity(stone)
                    .remove::<(StonePoint, StoneColor)>()
                    .insert(Gesture::Vanish.now());
            }
        }
        for (point, color) in missing.stones() {
            let looks = (
                Picture::Vector(art::stone(color, &theme)),
                Placement {
                    at: cell(point, board.size()),
                    layer: Layer::Pieces,
                },
            );
            commands.spawn((
                StonePoint(point),
                StoneColor(color),
                looks,
                Gesture::Land.now(),
                ChildOf(entity),
            ));
        }
    }
}
