//! The setting that numbers the stones of every board.

use bevy::prelude::*;

use crate::{
    app::settings::Settings,
    board::BoardSystems,
    gomoku::{Diagram, MoveNumbers, WithGomoku},
    ui::{View, widgets::command},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, number_moves.before(BoardSystems::Mirror).in_set(WithGomoku));
}

fn number_moves(
    boards: Query<(Entity, Has<MoveNumbers>), With<Diagram>>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    for (board, is_numbered) in &boards {
        match (settings.move_numbers, is_numbered) {
            (true, false) => _ = commands.entity(board).insert(MoveNumbers),
            (false, true) => _ = commands.entity(board).remove::<MoveNumbers>(),
            _ => {}
        }
    }
}

pub(in crate::app) fn numbers_button(world: &World) -> View {
    let is_on = world.resource::<Settings>().move_numbers;
    command(world, "numbers", &["N"])
        .chosen(is_on)
        .on(move |world| world.resource_mut::<Settings>().move_numbers = !is_on)
}
