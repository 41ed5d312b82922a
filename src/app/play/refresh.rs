//! Tells the views when a board has changed in a way that shows. A running clock changes it in every frame.

use std::time::Duration;

use bevy::prelude::*;
use lian_tiles::Status;

use crate::{
    board::time::whole_seconds,
    gomoku::{GomokuBoard, GomokuReport},
    schedule::Interface,
    tiles::{TileBoard, TileReport},
    ui::{AllViews, UiSystems},
    wake::Wake,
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
    board: Single<(Entity, &TileBoard)>,
    mut reports: MessageReader<TileReport>,
    mut views: ResMut<AllViews>,
    mut wake: ResMut<Wake>,
) {
    let (entity, board) = *board;
    let combo = board.game().combo();
    let is_news = |report: &&TileReport| report.board == entity && !report.event.is_minor();
    if reports.read().filter(is_news).count() > 0 {
        views.set_changed();
    }
    // A combo lapses by itself, also in a level with no clock to wake the window.
    if combo > 1 && board.game().status() == Status::Playing && !board.is_paused() {
        wake.after(Duration::from_secs(1));
    }
}

fn watch_gomoku(
    board: Single<(Entity, &GomokuBoard)>,
    mut reports: MessageReader<GomokuReport>,
    mut shown_seconds: Local<Option<u64>>,
    mut views: ResMut<AllViews>,
) {
    let (entity, board) = *board;
    let seconds = board
        .game()
        .time_left(board.game().actor())
        .map(whole_seconds);
    let has_reports = reports
        .read()
        .filter(|report| report.board == entity)
        .count()
        > 0;
    if std::mem::replace(&mut *shown_seconds, seconds) != seconds || has_reports {
        views.set_changed();
    }
}
