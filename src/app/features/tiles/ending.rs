//! Ends a run, and gives it its stars and its place on the leaderboard.

use bevy::prelude::*;
use lian_tiles::Status;

use super::{TILES, scores::Scores};
use crate::{
    app::{
        platform::settings::Settings,
        play::tiles::{Mode, Run, progress::Progress},
        shell::{prelude::*, toast},
    },
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        notice_end
            .after(BoardSystems::Referee)
            .run_if(in_state(TILES)),
    );
}

/// The run on the board is over.
#[derive(Resource, Clone, Copy)]
pub(super) struct Ending {
    /// `Playing` if the player stopped it.
    pub(super) status: Status,
    /// Its place on the leaderboard, from 0.
    pub(super) rank: Option<usize>,
    pub(super) is_best_time: bool,
}

fn notice_end(
    board: Single<Entity, With<TileBoard>>,
    mut reports: MessageReader<TileReport>,
    run: Res<Run>,
    mut commands: Commands,
) {
    for report in reports.read().filter(|report| report.board == *board) {
        if let TileEvent::Ended(status) = report.event {
            commands.run(toast::dismiss);
            let has_next = run.mode == Mode::Endless || run.difficulty.next().is_some();
            if status != Status::Cleared || !has_next {
                commands.run(conclude);
            }
        }
    }
}

/// The score is stored at once under the last name used, so closing the window now loses nothing.
pub(super) fn conclude(
    board: Single<&TileBoard>,
    run: Res<Run>,
    settings: Res<Settings>,
    mut progress: ResMut<Progress>,
    mut scores: ResMut<Scores>,
    mut commands: Commands,
) {
    let (run, status) = (run.at(board.game()), board.game().status());
    let best_time = progress.best_time(&run);
    if status == Status::Cleared {
        progress.record(&run);
    }
    commands.insert_resource(Ending {
        status,
        is_best_time: progress.best_time(&run) != best_time,
        rank: scores.rank(&run, &settings.name),
    });
}
