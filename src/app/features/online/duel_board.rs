//! A room's Gomoku board. A move is sent to the server, and appears once the server accepts it.

use bevy::prelude::*;
use lian_net::Request;

use super::{ROOM, session::Session, stats::NETWORK_WINS};
use crate::{
    app::{
        play::{
            gomoku::Seating,
            records::history::History,
            stats::{Stat, StatsWriter},
        },
        shell::prelude::*,
    },
    board::{BoardSystems, BoardTime, HostReferee},
    gomoku::{GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest, LocalSeat},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        relay_actions
            .after(BoardSystems::Referee)
            .in_set(WithBoard::Gomoku),
    );
}

#[derive(Component)]
pub(super) struct DuelBoard;

pub(super) fn show(session: Res<Session>, mut commands: Commands) {
    let Some(joined) = &session.joined else {
        return;
    };
    let Some(duel) = joined.room.table.duel() else {
        return;
    };
    let local = duel.player(joined.you);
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
    if joined.rewound.is_some() {
        commands.run(follow);
    }
}

/// Adds the player's game to the history and the statistics, if it has just ended.
pub(super) fn keep_finished_game(
    mut session: ResMut<Session>,
    (history, mut tally): (History, StatsWriter),
) {
    let Some(joined) = session.joined.as_mut().filter(|joined| joined.plays()) else {
        return;
    };
    if let Some(duel) = joined
        .room
        .table
        .duel()
        .filter(|it| it.game.outcome().is_some() && !it.game.moves().is_empty())
    {
        history.write(
            joined.record.insert(history.new_path()).clone(),
            duel.record().into(),
        );
        tally.count(Stat::GOMOKU_GAMES);
        if joined.room.table.is_won_by(joined.you) {
            tally.count(NETWORK_WINS);
        }
    }
}

/// Updates the board from the room's game, as far as a spectator has not stepped back.
pub(super) fn follow(
    session: Res<Session>,
    boards: Query<Entity, With<DuelBoard>>,
    mut toasts: Toasts,
    mut requests: MessageWriter<GomokuRequest>,
) {
    let Some(joined) = &session.joined else {
        return;
    };
    let Some((duel, board)) = joined.room.table.duel().zip(boards.iter().next()) else {
        return;
    };
    let mut game = duel.game.clone();
    while joined
        .rewound
        .is_some_and(|moves| game.moves().len() > moves)
        && game.undo()
    {}
    requests.write(GomokuRequest::new(
        board,
        game.actor(),
        GomokuAction::Update(Box::new(game)),
    ));
    toasts.dismiss();
}

/// Shows a spectator the game after this many moves, or with `None` as it stands.
pub(super) fn rewind(
    In(moves): In<Option<usize>>,
    mut session: If<ResMut<Session>>,
    mut commands: Commands,
) {
    session
        .joined
        .iter_mut()
        .for_each(|joined| joined.rewound = moves);
    commands.run(follow);
}

/// The request to send to the server, if `report` proposes an action on `board`.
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
