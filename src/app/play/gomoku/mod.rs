//! What every screen with a game of Gomoku shares: text, prompts, the players' seats, and requests
//! to the board.

pub(crate) mod book;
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
    board::Origin,
    gomoku::{GomokuAction, GomokuBoard, GomokuReport, GomokuRequest, MarkedOffers},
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
        .with_origin(Origin::Device)
    };
    requests.write_batch(marked.valid_in(board.game()).into_iter().map(offer));
    marked.clear();
}

/// A callback that sends a player's request to the screen's board, repeated `times` times.
pub(crate) fn request(seat: Player, action: GomokuAction, times: usize) -> Callback {
    let send = move |board: Single<Entity, (With<GomokuBoard>, With<ScreenBoard>)>,
                     mut requests: MessageWriter<GomokuRequest>| {
        requests.write_batch(std::iter::repeat_n(
            GomokuRequest::new(*board, seat, action.clone()).with_origin(Origin::Device),
            times,
        ));
    };
    send.into_callback()
}

/// A callback that makes the player in `seat` take `action` on the screen's board.
pub(crate) fn act(seat: Player, action: Action) -> Callback {
    request(seat, GomokuAction::Act(action), 1)
}

/// A run condition: whether the game changed on a board that has a `C`.
pub(crate) fn game_changed<C: Component>(
    mut reports: MessageReader<GomokuReport>,
    boards: Query<(), With<C>>,
) -> bool {
    let is_change =
        |report: &&GomokuReport| boards.contains(report.board) && report.event.changes_game();
    reports.read().filter(is_change).count() > 0
}
