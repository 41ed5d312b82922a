//! Lianliankan as the game plays it: a run through the levels, its panel, pausing, saving and the leaderboard.

mod campaign;
mod choices;
mod daily;
mod ending;
mod leaderboard;
mod map;
mod panel;
mod pause;
mod progress;
mod relaxed;
mod run;
mod save;
mod scores;
mod seed;

use bevy::prelude::*;
pub(super) use choices::menu_choices;
pub(super) use leaderboard::view as leaderboard_view;
use lian_tiles::Shift;
pub(super) use map::view as map_view;
pub(super) use relaxed::view as relaxed_view;
pub(super) use run::{Difficulty, Mode, Run, begin, follow_library, random_seed};
pub(super) use save::suspend;

use super::{icons::shift_arrows, language::variant, table};
use crate::{
    tiles::{TileAction, TileBoard, TileRequest},
    ui::{
        View,
        space::S,
        widgets::{board_slot, choice_among, row},
    },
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
        progress::plugin,
        map::plugin,
        relaxed::plugin,
    ));
}

pub(super) fn view(world: &World) -> Option<View> {
    let (run, board) = (world.get_resource::<Run>()?, table::get::<TileBoard>(world)?);
    let dialog = ending::view(world, run, board.game()).or_else(|| seed::view(world)).or_else(|| pause::view(world));
    Some(table::view(board_slot().preferred(), panel::view(world, run, board.game())).child(dialog))
}

/// Sends an action to the board on the table.
pub(super) fn request(world: &mut World, action: TileAction) {
    world.write_message_batch(table::board(world).map(|board| TileRequest::new(board, action)));
}

pub(super) fn shift_chooser(world: &World, current: Shift, choose: fn(&mut World, Shift)) -> View {
    let options = Shift::ALL.iter().map(|&shift| (variant(world, "shift", shift), shift)).collect();
    row(S).child(choice_among(options, &current, choose).grow()).child(shift_arrows(world, current))
}
