//! A room's Gomoku board. A move goes to the server, and shows once that has accepted it.

use bevy::prelude::*;
use lian_net::{Event, Request};

use super::{ROOM, session::Session};
use crate::{
    app::{
        play::{gomoku::Seating, records::history::History},
        shell::prelude::*,
    },
    board::{BoardSystems, BoardTime},
    gomoku::{
        GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest, LocalSeat,
        RemoteReferee,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, relay_actions.after(BoardSystems::Referee));
}

pub(super) fn show(session: Res<Session>, mut commands: Commands) {
    let Some(visit) = &session.visit else { return };
    let Some(duel) = visit.room.table.duel() else {
        return;
    };
    let local = duel.player(visit.you);
    let seating = Seating {
        names: duel.names.clone().into(),
        local,
    };
    let game = GomokuBoard::new(duel.game.clone());
    let mut board = commands.open_board(ROOM, (game, seating, RemoteReferee, BoardTime::Stopped));
    if let Some(player) = local {
        board.insert(LocalSeat(player));
    }
}

/// Gives the board the room's game, and reports the event for it.
pub(super) fn follow(
    In(event): In<Event>,
    session: Res<Session>,
    board: Single<Entity, With<RemoteReferee>>,
    history: History,
    mut toasts: Toasts,
    mut requests: MessageWriter<GomokuRequest>,
    mut reports: MessageWriter<GomokuReport>,
) {
    let Some(visit) = &session.visit else { return };
    let Some(duel) = visit.room.table.duel() else {
        return;
    };
    let (board, game) = (*board, &duel.game);
    let ending = game.outcome().map(GomokuEvent::Ended);
    if ending.is_some() && visit.plays() && !game.moves().is_empty() {
        history.write(history.new_path(), duel.record().into());
    }
    let news = match event {
        Event::Acted { player, action, .. } => GomokuEvent::Acted(player, action),
        _ => GomokuEvent::Undone,
    };
    requests.write(GomokuRequest::new(
        board,
        game.actor(),
        GomokuAction::Load(Box::new(game.clone())),
    ));
    reports.write_batch(
        [news]
            .into_iter()
            .chain(ending)
            .map(|event| GomokuReport::new(board, event)),
    );
    toasts.dismiss();
}

fn relay_actions(
    mut requests: MessageReader<GomokuRequest>,
    board: Single<(Entity, &GomokuBoard), With<RemoteReferee>>,
    session: If<Res<Session>>,
) {
    let (entity, board) = *board;
    for request in requests.read().filter(|request| request.board == entity) {
        if let GomokuAction::Act(action) = request.action
            && board.game().check(request.seat, action).is_ok()
        {
            session.client.send(Request::Act { action });
        }
    }
}
