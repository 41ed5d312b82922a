//! Runs a board's clock, and reports the events that time causes.

use std::time::Duration;

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_tiles::Status;

use super::{TileBoard, TileEvent, TileReport, WithTiles};
use crate::board::{BoardSystems, BoardTime, HostReferee, time::Times, whole_seconds};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        run_clock.in_set(BoardSystems::Clock),
        wake_for_clock.in_set(BoardSystems::Measure),
    );
    app.add_systems(Update, systems.in_set(WithTiles));
}

fn run_clock(
    mut boards: Query<(Entity, &mut TileBoard, &BoardTime, Option<&HostReferee>)>,
    times: Times,
    mut reports: MessageWriter<TileReport>,
) {
    for (entity, mut board, &time, referee) in &mut boards {
        // The time before a board's first frame does not count against the player.
        if board.is_added() || !board.is_in_play() {
            continue;
        }
        let game = &mut board.game;
        let (shown_before, had_combo) = (game.time_left().map(whole_seconds), game.combo() > 0);
        let was_stopped = game.stop_left().is_some();
        let left = game.time_left().map_or(Duration::MAX, |left| {
            left.saturating_add(game.stop_left().unwrap_or_default())
        });
        game.tick(HostReferee::counted(referee, times.delta(time), left));
        let start = (was_stopped && game.stop_left().is_none()).then_some(TileEvent::ClockStarted);
        let lapse = (had_combo && game.combo() == 0).then_some(TileEvent::ComboEnded);
        let shown = game.time_left().map(whole_seconds);
        let news = match board.game.status() {
            Status::Playing => shown
                .filter(|_| shown != shown_before && board.is_low_on_time())
                .map(TileEvent::TimeLow),
            ending => Some(TileEvent::Ended(ending)),
        };
        for event in [lapse, start, news].into_iter().flatten() {
            reports.write(TileReport::new(entity, event));
        }
    }
}

fn wake_for_clock(boards: Query<(&TileBoard, &BoardTime)>, times: Times, mut wake: ResMut<Wake>) {
    for (board, &time) in &boards {
        let running = board.game.stop_left().or(board.game.time_left());
        if let Some(left) = running.filter(|_| board.is_in_play()) {
            times.wake_for(time, left, &mut wake);
        }
    }
}
