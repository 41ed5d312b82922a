//! Keeps a room open for each board of a tournament that is waiting for its result.

use std::sync::Arc;

use lian_tiles::battle::RivalId;

use super::{club::tournaments::Fixture, command::Command, hub::Hub, room_task};
use crate::{Dismissal, LiveBoard, Room};

/// Opens the rooms that `fixtures` lack, and calls their players. Closes the rooms of boards that are
/// no longer among them: those of one `tournament`, or with `None` of all.
pub(super) async fn arrange(hub: &Arc<Hub>, tournament: Option<&str>, fixtures: Vec<Fixture>) {
    let mut rooms = hub.board_rooms(tournament);
    for Fixture {
        name,
        game,
        terms,
        players,
    } in fixtures
    {
        if terms
            .board
            .as_ref()
            .and_then(|board| rooms.remove(board))
            .is_none()
        {
            room_task::spawn(hub.create_board(name, game, terms, &players), hub);
            players.iter().for_each(|player| hub.call(player.id));
        }
    }
    for room in rooms.into_values() {
        _ = room.send(Command::CallOff(Dismissal::ResultEntered)).await;
    }
}

/// A tournament's room as the wall shows it.
pub(super) fn live(room: &Room, board: usize) -> LiveBoard {
    let game = room.table.duel().map(|duel| &duel.game);
    let rivals = room
        .table
        .battle()
        .into_iter()
        .flat_map(|it| [1, 2].map(|id| it.rival(RivalId(id))));
    LiveBoard {
        board,
        code: Some(room.code.clone()),
        state: room.state(),
        stones: game.map(|game| game.board().clone()),
        last: game.and_then(|game| game.moves().last()?.point),
        grids: rivals
            .flatten()
            .map(|rival| rival.board.grid.clone())
            .collect(),
    }
}
