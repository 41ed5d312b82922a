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
    gomoku::{GomokuAction, GomokuBoard, GomokuRequest, MarkedOffers},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<ScreenBoard, MarkedOffers>()
        .add_plugins((numbers::plugin, refusals::plugin));
}

/// Offers the fifth moves that the player has marked.
fn confirm_offers(
    board: Single<(Entity, &GomokuBoard, &mut MarkedOffers)>,
    mut requests: MessageWriter<GomokuRequest>,
) {
    let (entity, board, mut marked) = board.into_inner();
    let offer = |point| {
        GomokuRequest::new(
            entity,
            board.game().actor(),
            GomokuAction::Act(Action::Offer(point)),
        )
    };
    requests.write_batch(marked.valid_in(board.game()).into_iter().map(offer));
    marked.clear();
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
