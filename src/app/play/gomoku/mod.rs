//! What every screen with a game of Gomoku has: its words, its prompts, its seats and the way to its board.

mod numbers;
mod panel;
mod prompt;
mod refusals;
pub(crate) mod words;

use bevy::prelude::*;
use lian_gomoku::{Action, Player};
pub(crate) use numbers::numbers_button;
pub(crate) use panel::{GamePanel, Seating};
pub(crate) use prompt::Prompt;

use crate::{
    app::shell::prelude::*,
    gomoku::{GomokuAction, GomokuBoard, GomokuRequest},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((numbers::plugin, refusals::plugin));
}

/// Sends a request to the screen's board, so many times.
pub(crate) fn request(seat: Player, action: GomokuAction, times: usize) -> Callback {
    let send = move |board: Single<Entity, With<GomokuBoard>>,
                     mut requests: MessageWriter<GomokuRequest>| {
        requests.write_batch(std::iter::repeat_n(
            GomokuRequest::new(*board, seat, action.clone()),
            times,
        ));
    };
    send.into_callback()
}

pub(crate) fn act(seat: Player, action: Action) -> Callback {
    request(seat, GomokuAction::Act(action), 1)
}
