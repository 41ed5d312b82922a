//! The stones as entities, mirroring the board's position.

use bevy::prelude::*;
use lian_gomoku::{Color, Point};
use serde::Serialize;

use super::{Diagram, GomokuArt, WithGomoku, layers};
use crate::board::{
    BoardSystems, Theme,
    draw::{Gesture, Placement},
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
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct StonePoint(Point);

/// The kind of a stone.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
#[require(Name = Name::new("Stone"))]
pub struct StoneColor(Color);

fn mirror_stones(
    boards: Query<(Entity, Ref<Diagram>, Ref<GomokuArt>, Option<&Children>)>,
    theme: Res<Theme>,
    mut stones: Query<(Entity, &StonePoint, &StoneColor, &mut Placement)>,
    mut commands: Commands,
) {
    for (entity, diagram, own_art, children) in &boards {
        let is_restyled = theme.is_changed() || own_art.is_changed();
        if !diagram.is_changed() && !is_restyled {
            continue;
        }
        let board = &diagram.board;
        let placed = |point| Placement {
            at: diagram.cell(point),
            layer: layers::STONES,
        };
        let mut missing = board.clone();
        let mut shown = stones.iter_many_mut(children.into_iter().flatten());
        while let Some((stone, point, color, mut placement)) = shown.fetch_next() {
            let mut stone = commands.entity(stone);
            if board.get(point.0) != Some(color.0) {
                stone
                    .try_remove::<(StonePoint, StoneColor)>()
                    .try_insert(Gesture::Vanish.now());
                continue;
            }
            missing.remove(point.0);
            placement.set_if_neq(placed(point.0));
            if is_restyled {
                stone.try_insert(own_art.stone(color.0, &theme));
            }
        }
        for (point, color) in missing.stones() {
            commands.spawn((
                StonePoint(point),
                StoneColor(color),
                own_art.stone(color, &theme),
                placed(point),
                Gesture::Drop.now(),
                ChildOf(entity),
            ));
        }
    }
}
