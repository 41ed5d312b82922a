//! Selection: the first click frames a tile, and the second tries another against it.

use bevy::prelude::*;
use lian_tiles::{Pos, Status};

use super::{
    TileAction, TileBoard, TileEvent, TileRequest, WithTiles, connect::check_connection, items,
    pos, referee::Referee,
};
use crate::board::{
    BoardSystems, IgnoreReason,
    input::{CellPressed, CellQueried, ReadDevices},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        request_selection
            .in_set(BoardSystems::Input)
            .in_set(WithTiles)
            .after(ReadDevices),
    );
}

fn request_selection(
    (mut presses, mut queries): (MessageReader<CellPressed>, MessageReader<CellQueried>),
    boards: Query<(), With<TileBoard>>,
    mut requests: MessageWriter<TileRequest>,
) {
    for query in queries.read().filter(|query| boards.contains(query.board)) {
        requests.write(TileRequest::new(
            query.board,
            TileAction::Light(pos(query.cell)),
        ));
    }
    for press in presses.read().filter(|press| boards.contains(press.board)) {
        requests.write(TileRequest::new(
            press.board,
            TileAction::Select(pos(press.cell)),
        ));
    }
}

pub(super) fn select_tile(
    In((entity, pos)): In<(Entity, Pos)>,
    mut referee: Referee,
    mut commands: Commands,
) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    match board.selected {
        _ if board.game.status() != Status::Playing => board.ignore(IgnoreReason::Over),
        _ if board.is_hammer_raised => {
            commands.run_system_cached_with(items::hammer, (entity, pos))
        }
        _ if let Some(refusal) = board.game.grid().refusal_at(pos) => {
            board.report(TileEvent::Blocked(pos, refusal))
        }
        _ if board.game.grid().get(pos).face().is_none() => board.ignore(IgnoreReason::NoTile),
        Some(first) if first == pos => board.deselect(),
        Some(first) => commands.run_system_cached_with(check_connection, (entity, (first, pos))),
        None => board.select(pos),
    }
}
