//! Turns presses on the board into requests, for the seats that sit at this computer.

use std::collections::VecDeque;

use bevy::prelude::*;
use lian_gomoku::{Action, Player};

use super::{GomokuAction, GomokuBoard, GomokuRequest, WithGomoku, point};
use crate::{
    board::{BoardSystems, CellPressed, ReadDevices},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        request_moves
            .in_set(BoardSystems::Input)
            .in_set(WithGomoku)
            .after(ReadDevices),
    );
}

/// Put this on a board to let the pointer and the keyboard play for one seat only. Without it they play for both.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct LocalSeat(pub Player);

/// Takes one press a frame, because whose it is and what it means depend on the press before it.
fn request_moves(
    mut presses: MessageReader<CellPressed>,
    mut waiting: Local<VecDeque<CellPressed>>,
    boards: Query<(&GomokuBoard, Option<&LocalSeat>)>,
    mut requests: MessageWriter<GomokuRequest>,
    mut wake: ResMut<Wake>,
) {
    waiting.extend(presses.read().filter(|press| boards.contains(press.board)));
    let Some(press) = waiting.pop_front() else {
        return;
    };
    wake.now();
    let Ok((GomokuBoard { game }, local)) = boards.get(press.board) else {
        return;
    };
    let Some(point) = point(press.cell, game.board().size()) else {
        return;
    };

    let points_at_last_stone = game
        .moves()
        .last()
        .is_some_and(|last| last.point == Some(point));
    let action = if points_at_last_stone && game.may_claim() {
        Action::Claim
    } else {
        game.action_at(point)
    };
    let seat = local.map_or(game.actor(), |seat| seat.0);
    requests.write(GomokuRequest::new(
        press.board,
        seat,
        GomokuAction::Act(action),
    ));
}
