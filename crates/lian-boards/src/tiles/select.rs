//! Selection: the first click selects a tile, and the second click tries to match another tile with
//! it.

use bevy::prelude::*;
use lian_tiles::{Pos, Status};

use super::{
    TileAction, TileBoard, TileEvent, TileRequest, WithTiles, pos,
    referee::{Asked, Referee, admit},
};
use crate::board::{BoardControl, CellPressed, IgnoreReason, Origin, input::TakePresses};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        request_selection.in_set(TakePresses).in_set(WithTiles),
    );
}

fn request_selection(
    mut presses: MessageReader<CellPressed>,
    boards: Query<(), With<TileBoard>>,
    mut requests: MessageWriter<TileRequest>,
) {
    for press in presses.read().filter(|press| boards.contains(press.board)) {
        let action = match press.control {
            BoardControl::Choose => TileAction::Select(pos(press.coordinates)),
            BoardControl::Inspect => TileAction::Light(pos(press.coordinates)),
            _ => continue,
        };
        let request = TileRequest::new(press.board, action).with_origin(Origin::Device);
        requests.write(request.with_hand(press.hand));
    }
}

pub(super) fn select_tile(
    In((asked, pos)): In<(Asked, Pos)>,
    mut referee: Referee,
    mut commands: Commands,
) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    match board.selected_by(asked.hand) {
        _ if board.game.status() != Status::Playing => board.ignore(IgnoreReason::Over),
        _ if board.is_hammer_raised => {
            commands.run_system_cached_with(admit, asked.request(TileAction::Hammer(pos)))
        }
        _ if let Some(refusal) = board.game.grid().refusal_at(pos) => {
            board.report(TileEvent::Blocked(pos, refusal))
        }
        _ if board.game.grid().get(pos).face().is_none() => board.ignore(IgnoreReason::NoTile),
        Some(first) if first == pos => board.deselect(),
        Some(first) => {
            commands.run_system_cached_with(admit, asked.request(TileAction::Take(first, pos)))
        }
        None => board.select(pos),
    }
}
