//! Gomoku at one computer, for two or against the computer: setting up, the panel, the scoreboard and saving.

mod choices;
mod numbers;
mod panel;
mod prompt;
mod refusals;
mod scoreboard;
mod series;
mod setup;
pub(super) mod words;

use bevy::prelude::*;
pub(super) use choices::menu_choices;
use lian_gomoku::{Action, Player};
pub(super) use numbers::numbers_button;
pub(super) use panel::seat;
pub(super) use prompt::Prompt;
pub(super) use series::{ask_to_begin, begin, next_opponent, replace_opponent, results_against, resume, suspend};
pub(super) use setup::view as setup_view;

use super::{records, table};
use crate::{
    gomoku::{GomokuAction, GomokuBoard, GomokuRequest},
    ui::{View, widgets::board_slot},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((series::plugin, numbers::plugin, refusals::plugin));
}

pub(super) fn view(world: &World) -> Option<View> {
    Some(
        table::view(board_slot().preferred(), panel::view(world, table::get::<GomokuBoard>(world)?))
            .children(records::hotkeys()),
    )
}

/// Sends a request to the board on the table.
pub(super) fn request(world: &mut World, seat: Player, action: GomokuAction) {
    world.write_message_batch(table::board(world).map(|board| GomokuRequest::new(board, seat, action)));
}

/// A button's action that does `action` for `seat`.
pub(super) fn act(seat: Player, action: Action) -> impl Fn(&mut World) + Copy {
    move |world| request(world, seat, GomokuAction::Act(action))
}
