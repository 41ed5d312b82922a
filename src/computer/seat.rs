//! Follows a board for its computer, and sends what that decides.

use bevy::{ecs::message::MessageCursor, prelude::*};

use super::{ComputerFailure, ComputerPlayer, thinker::Thinker, threads::Threads};
use crate::{
    board::{BoardSystems, BoardTime, reports::Judge},
    gomoku::{GomokuAction, GomokuBoard, GomokuReport, GomokuRequest, LocalSeat},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (answer.before(Judge), think.after(Judge));
    app.add_observer(sit_down)
        .add_observer(stand_up)
        .add_systems(
            Update,
            systems
                .in_set(BoardSystems::Referee)
                .run_if(any_with_component::<Seated>),
        );
}

#[derive(Component)]
struct Seated(Thinker);

/// This `LocalSeat` came with the board's computer, and goes with it. Another is the host's.
#[derive(Component)]
struct LentSeat(LocalSeat);

fn sit_down(
    inserted: On<Insert, ComputerPlayer>,
    boards: Query<(&ComputerPlayer, Option<&LocalSeat>, Option<&LentSeat>)>,
    mut commands: Commands,
) {
    let Ok((computer, local, lent)) = boards.get(inserted.entity) else {
        return;
    };
    let thinker = Thinker::new(computer.level, computer.seed, computer.program.clone());
    let mut board = commands.entity(inserted.entity);
    board
        .try_insert(Seated(thinker))
        .try_remove::<ComputerFailure>();
    if local.is_none() || local == lent.map(|lent| &lent.0) {
        let other = LocalSeat(!computer.seat);
        board.try_insert((other, LentSeat(other)));
    }
}

fn stand_up(
    removed: On<Remove, ComputerPlayer>,
    seats: Query<(&LocalSeat, &LentSeat)>,
    mut commands: Commands,
) {
    let mut board = commands.entity(removed.entity);
    board.try_remove::<(Seated, ComputerFailure, LentSeat)>();
    if matches!(seats.get(removed.entity), Ok((local, lent)) if *local == lent.0) {
        board.try_remove::<LocalSeat>();
    }
}

/// An answer waits through a pause, and for earlier requests, which may change the position that it was found for.
fn answer(
    mut boards: Query<(
        Entity,
        &GomokuBoard,
        &BoardTime,
        &ComputerPlayer,
        &mut Seated,
    )>,
    (mut requests, mut seen): (
        ResMut<Messages<GomokuRequest>>,
        Local<MessageCursor<GomokuRequest>>,
    ),
    (host_time, mut wake): (Res<Time<Virtual>>, ResMut<Wake>),
    mut commands: Commands,
) {
    let asked: Vec<_> = seen.read(&requests).cloned().collect();
    for (entity, board, time, computer, mut seated) in &mut boards {
        if asked
            .iter()
            .any(|request| request.board == entity && may_change(request, board))
        {
            wake.now();
            continue;
        }
        let is_held = board.is_paused() || time.is_paused(&host_time);
        if is_held || seated.0.is_outdated(board.game(), computer.seat) {
            continue;
        }
        match seated.0.take_answer() {
            Some(Ok(action)) => {
                let action = GomokuAction::Act(action);
                requests.write(GomokuRequest::new(entity, computer.seat, action));
            }
            Some(Err(cause)) => {
                _ = commands
                    .entity(entity)
                    .try_insert(ComputerFailure(cause.into()))
            }
            None => continue,
        }
        seated.0.cancel();
    }
    seen.clear(&requests);
}

fn may_change(request: &GomokuRequest, board: &GomokuBoard) -> bool {
    match request.action {
        GomokuAction::Resume => board.is_paused(),
        GomokuAction::Load(_) => true,
        _ if board.is_paused() => false,
        GomokuAction::Act(action) => board.game().check(request.seat, action).is_ok(),
        _ => true,
    }
}

fn think(
    mut boards: Query<(
        Entity,
        &GomokuBoard,
        &ComputerPlayer,
        &mut Seated,
        Has<ComputerFailure>,
    )>,
    mut reports: MessageReader<GomokuReport>,
    threads: Threads,
    mut commands: Commands,
) {
    let changes = reports.read().filter(|report| report.event.changes_game());
    let changed: Vec<_> = changes.map(|report| report.board).collect();
    for (entity, board, computer, mut seated, has_failed) in &mut boards {
        // A loaded game may have the same actions, and another clock.
        if changed.contains(&entity) {
            seated.0.cancel();
            commands.entity(entity).try_remove::<ComputerFailure>();
        } else if has_failed {
            continue;
        }
        seated.0.follow(&threads, board.game(), computer.seat);
    }
}
