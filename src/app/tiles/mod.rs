//! Lianliankan as the game plays it: a run through the levels, its panel, pausing, saving and the leaderboard.

mod choices;
mod ending;
mod leaderboard;
mod panel;
mod pause;
mod run;
mod save;
mod scores;

use bevy::prelude::*;
pub(super) use choices::menu_choices;
pub(super) use leaderboard::view as leaderboard_view;
pub(super) use run::{Difficulty, Run, begin, faces, random_seed};
pub(super) use save::suspend;

use super::table;
use crate::{
    tiles::{TileAction, TileBoard, TileRequest},
    ui::{View, widgets::board_slot},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        run::plugin,
        pause::plugin,
        save::plugin,
        scores::plugin,
        ending::plugin,
        panel::plugin,
        leaderboard::plugin,
    ));
}

pub(super) fn view(world: &World) -> Option<View> {
    let (run, board) = (world.get_resource::<Run>()?, table::get::<TileBoard>(world)?);
    let dialog = ending::view(world, run, board.game()).or_else(|| pause::view(world));
    Some(table::view(board_slot().preferred(), panel::view(world, run, board.game())).child(dialog))
}

/// Sends an action to the board on the table.
pub(super) fn request(world: &mut World, action: TileAction) {
    world.write_message_batch(table::board(world).map(|board| TileRequest::new(board, action)));
}
