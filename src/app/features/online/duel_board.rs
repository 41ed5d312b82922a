//! A room's Gomoku board. A move goes to the server, and shows once that has accepted it.

use bevy::prelude::*;
use lian_net::Request;

use super::{ROOM, session::Session};
use crate::{
    app::{
        play::{gomoku::Seating, records::history::History},
        shell::prelude::*,
    },
    board::{BoardSystems, BoardTime, HostReferee},
    gomoku::{GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest, LocalSeat},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, relay_actions.after(BoardSystems::Referee));
}

#[derive(Component)]
pub(super) struct DuelBoard;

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
    let mut board = commands.open_board(
        ROOM,
        (
            game,
            seating,
            DuelBoard,
            HostReferee::default().keeping_time(),
            BoardTime::Stopped,
        ),
    );
    if let Some(player) = local {
        board.insert(LocalSeat(player));
    }
}

/// Gives the board the room's game.
pub(super) fn follow(
    session: Res<Session>,
    board: Single<Entity, With<DuelBoard>>,
    history: History,
    mut toasts: Toasts,
    mut requests: MessageWriter<GomokuRequest>,
) {
    let Some(visit) = &session.visit else { return };
    let Some(duel) = visit.room.table.duel() else {
        return;
    };
    let game = &duel.game;
    if game.outcome().is_some() && visit.plays() && !game.moves().is_empty() {
        history.write(history.new_path(), duel.record().into());
    }
    requests.write(GomokuRequest::new(
        *board,
        game.actor(),
        GomokuAction::Update(Box::new(game.clone())),
    ));
    toasts.dismiss();
}

/// The request to a server for an action that `report` proposes on `board`.
pub(super) fn proposed(report: &GomokuReport, board: Entity) -> Option<Request> {
    match &report.event {
        GomokuEvent::Proposed(proposal) if report.board == board => match proposal.action {
            GomokuAction::Act(action) => Some(Request::Act { action }),
            _ => None,
        },
        _ => None,
    }
}

fn relay_actions(
    mut reports: MessageReader<GomokuReport>,
    board: Single<Entity, With<DuelBoard>>,
    session: If<Res<Session>>,
) {
    for request in reports.read().filter_map(|report| proposed(report, *board)) {
        session.client.send(request);
    }
}
