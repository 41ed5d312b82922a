//! Runs a board's clocks.

use std::time::Duration;

use bevy::prelude::*;
use lian_gomoku::{Game, Player};
use lian_runtime::Wake;

use super::{GomokuBoard, GomokuEvent, GomokuReport, WithGomoku};
use crate::board::{BoardSystems, BoardTime, HostReferee, time::Times, whole_seconds};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        run_clocks.in_set(BoardSystems::Clock),
        wake_for_clocks.in_set(BoardSystems::Measure),
    );
    app.add_systems(Update, systems.in_set(WithGomoku));
}

impl GomokuBoard {
    /// Whether `player` has at most ten seconds left, and at most a third of the clock's allowance.
    pub fn is_low_on_time(&self, player: Player) -> bool {
        let times = self
            .game
            .time_left(player)
            .zip(self.game.rules().clock.allowance());
        times.is_some_and(|(left, allowance)| left <= (allowance / 3).min(Duration::from_secs(10)))
    }

    fn is_ticking(&self) -> bool {
        !self.paused && self.game.is_clock_running()
    }
}

/// The time left for the player whose turn it is.
fn time_left(game: &Game) -> Duration {
    game.time_left(game.actor()).unwrap_or_default()
}

fn run_clocks(
    mut boards: Query<(Entity, &mut GomokuBoard, &BoardTime, Option<&HostReferee>)>,
    times: Times,
    mut reports: MessageWriter<GomokuReport>,
) {
    for (entity, mut board, &time, referee) in &mut boards {
        // The time before a board's first frame does not count against the player.
        if board.is_added() || !board.is_ticking() {
            continue;
        }
        let before = time_left(&board.game);
        board
            .game
            .tick(HostReferee::counted(referee, times.delta(time), before));
        let shown = whole_seconds(time_left(&board.game));
        let is_warning_due =
            shown != whole_seconds(before) && board.is_low_on_time(board.game.actor());
        let warning = is_warning_due.then_some(GomokuEvent::TimeLow(shown));
        let event = board.game.outcome().map(GomokuEvent::Ended).or(warning);
        reports.write_batch(event.map(|event| GomokuReport::new(entity, event)));
    }
}

fn wake_for_clocks(
    boards: Query<(&GomokuBoard, &BoardTime)>,
    times: Times,
    mut wake: ResMut<Wake>,
) {
    for (board, &time) in boards.iter().filter(|(board, _)| board.is_ticking()) {
        times.wake_for(time, time_left(&board.game), &mut wake);
    }
}
