//! Runs the clocks, and accepts or refuses requests.

use std::time::Duration;

use bevy::prelude::*;
use lian_gomoku::{Game, Player};

use super::{GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest, WithGomoku};
use crate::{
    board::{BoardSystems, whole_seconds},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        run_clocks.in_set(BoardSystems::Clock).in_set(WithGomoku),
    )
    .add_systems(
        Update,
        (judge_requests, wake_for_clocks)
            .chain()
            .in_set(BoardSystems::Referee)
            .in_set(WithGomoku),
    );
}

/// A server decides this board's game. An action that looks legal is left for the app to send there, and the verdict
/// comes back as a `Load`.
#[derive(Component)]
pub(crate) struct RemoteReferee;

/// While this is `true`, the board's clock stands still.
#[derive(Component, PartialEq)]
pub(crate) struct ClockHeld(pub(crate) bool);

impl GomokuBoard {
    /// Whether `player` is in the last third of the clock's allowance, and within ten seconds of losing.
    pub(crate) fn is_low_on_time(&self, player: Player) -> bool {
        let times = self
            .game
            .time_left(player)
            .zip(self.game.rules().clock.allowance());
        times.is_some_and(|(left, allowance)| left <= (allowance / 3).min(Duration::from_secs(10)))
    }
}

fn run_clocks(
    mut boards: Query<(
        Entity,
        &mut GomokuBoard,
        Has<RemoteReferee>,
        Option<&ClockHeld>,
    )>,
    time: Res<Time<Real>>,
    mut reports: MessageWriter<GomokuReport>,
) {
    let shown = |game: &Game| game.time_left(game.actor()).map_or(0, whole_seconds);
    for (entity, mut board, is_remote, held) in &mut boards {
        // The time before a board's first frame is not the player's.
        if board.is_added() || !board.game.is_clock_running() || held == Some(&ClockHeld(true)) {
            continue;
        }
        let shown_before = shown(&board.game);
        // Only the server can say that time has run out.
        let nearly_all = board
            .game
            .time_left(board.game.actor())
            .unwrap_or_default()
            .saturating_sub(Duration::from_millis(1));
        board.game.tick(if is_remote {
            time.delta().min(nearly_all)
        } else {
            time.delta()
        });
        let is_warning_due =
            shown(&board.game) != shown_before && board.is_low_on_time(board.game.actor());
        let warning = is_warning_due.then(|| GomokuEvent::TimeLow(shown(&board.game)));
        let event = board.game.outcome().map(GomokuEvent::Ended).or(warning);
        reports.write_batch(event.map(|event| GomokuReport {
            board: entity,
            event,
        }));
    }
}

fn judge_requests(
    mut requests: MessageReader<GomokuRequest>,
    mut boards: Query<(&mut GomokuBoard, Has<RemoteReferee>)>,
    mut reports: MessageWriter<GomokuReport>,
) {
    for GomokuRequest {
        board: entity,
        seat,
        action,
    } in requests.read().cloned()
    {
        let Ok((mut board, is_remote)) = boards.get_mut(entity) else {
            continue;
        };
        let game = &mut board.game;
        let event = match action {
            GomokuAction::Act(action) if is_remote => game
                .check(seat, action)
                .err()
                .map(|refusal| GomokuEvent::Refused(seat, refusal)),
            GomokuAction::Act(action) => Some(match game.act(seat, action) {
                Ok(()) => GomokuEvent::Acted(seat, action),
                Err(refusal) => GomokuEvent::Refused(seat, refusal),
            }),
            GomokuAction::Undo => game.undo().then_some(GomokuEvent::Undone),
            GomokuAction::Redo => game.redo().then_some(GomokuEvent::Redone),
            GomokuAction::Load(loaded) => {
                *game = *loaded;
                Some(GomokuEvent::Loaded)
            }
        };
        let has_advanced = matches!(event, Some(GomokuEvent::Acted(..) | GomokuEvent::Redone));
        let ending = game
            .outcome()
            .filter(|_| has_advanced)
            .map(GomokuEvent::Ended);
        reports.write_batch(event.into_iter().chain(ending).map(|event| GomokuReport {
            board: entity,
            event,
        }));
    }
}

fn wake_for_clocks(boards: Query<&GomokuBoard>, mut wake: ResMut<Wake>) {
    for GomokuBoard { game } in boards.iter().filter(|board| board.game.is_clock_running()) {
        wake.on_next_second(game.time_left(game.actor()).unwrap_or_default());
    }
}
