//! Rebuilds the views only when a board has changed visibly. A running clock changes the board's
//! component in every frame.
//!
//! The frame of a move is busy with the board, so the views follow in the next frame.

use std::time::Duration;

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_tiles::Status;
use lian_ui::{AllViews, Postponement, UiSystems, schedule::Interface};

use super::tiles::is_minor;
use crate::{
    app::shell::boards::ScreenBoard,
    board::whole_seconds,
    gomoku::{GomokuBoard, GomokuEvent, GomokuReport},
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let boards = [
        world.register_component::<TileBoard>(),
        world.register_component::<GomokuBoard>(),
    ];
    world.resource_mut::<AllViews>().unwatched.extend(boards);
    app.add_systems(
        Interface,
        (watch_tiles, watch_gomoku).in_set(UiSystems::Prepare),
    );
}

fn watch_tiles(
    board: Single<(Entity, &TileBoard), With<ScreenBoard>>,
    mut reports: MessageReader<TileReport>,
    mut shown_seconds: Local<Option<u64>>,
    (mut views, mut postponement): (ResMut<AllViews>, ResMut<Postponement>),
    mut wake: ResMut<Wake>,
) {
    let (entity, board) = *board;
    let seconds = board
        .game()
        .stop_left()
        .or(board.game().time_left())
        .map(whole_seconds);
    let has_ticked = std::mem::replace(&mut *shown_seconds, seconds) != seconds;
    if has_ticked {
        views.set_changed();
    }
    for report in reports.read() {
        let is_match = matches!(report.event, TileEvent::Matched(..));
        if is_match {
            postponement.ask();
        }
        if report.board == entity && (is_match || !is_minor(&report.event)) {
            views.set_changed();
        }
    }
    // A combo expires by itself, even in a level with no clock to wake the window.
    if board.game().combo() > 1 && board.game().status() == Status::Playing && !board.is_paused() {
        wake.after(Duration::from_secs(1));
    }
}

fn watch_gomoku(
    board: Single<(Entity, &GomokuBoard), With<ScreenBoard>>,
    mut reports: MessageReader<GomokuReport>,
    mut shown_seconds: Local<Option<u64>>,
    (mut views, mut postponement): (ResMut<AllViews>, ResMut<Postponement>),
) {
    let (entity, board) = *board;
    let seconds = board
        .game()
        .time_left(board.game().actor())
        .map(whole_seconds);
    if std::mem::replace(&mut *shown_seconds, seconds) != seconds {
        views.set_changed();
    }
    for report in reports.read().filter(|report| report.board == entity) {
        views.set_changed();
        if matches!(report.event, GomokuEvent::Acted(..)) {
            postponement.ask();
        }
    }
}
