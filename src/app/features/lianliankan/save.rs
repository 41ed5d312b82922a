//! Saves the current run, so that the player can continue it later.

use bevy::prelude::*;
use lian_tiles::Game;
use lian_ui::schedule::Upkeep;

use super::{
    TILES,
    ending::Ending,
    run::{Mode, Run, has_begun},
    saved_runs::SavedRuns,
    scores::Scores,
};
use crate::{
    app::{
        platform::store::{self, Saving},
        play::{settings::PlaySettings, tiles::is_minor},
        shell::prelude::*,
    },
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    let is_unprotected = || resource_equals(SaveIsProtected(false));
    let keeping = (
        unprotect_on_first_match.run_if(not(is_unprotected())),
        autosave.run_if(is_unprotected()),
    );
    app.init_resource::<SaveIsProtected>()
        .add_systems(
            OnExit(TILES),
            save_on_leaving.run_if(is_unprotected().and_then(not(resource_exists::<Ending>))),
        )
        .add_systems(
            Upkeep,
            keeping.chain().before(Saving).run_if(in_state(TILES)),
        );
}

/// Whether the current run must not be saved yet. A different saved run of the same mode is kept
/// until the player makes a match, and a trial from the editor is never saved.
#[derive(Resource, Default, PartialEq)]
pub(super) struct SaveIsProtected(pub(super) bool);

fn save_on_leaving(
    boards: Query<(&TileBoard, &ScreenBoard)>,
    run: If<Res<Run>>,
    mut saved: ResMut<SavedRuns>,
) {
    if let Some((board, _)) = boards.iter().find(|(_, screen)| screen.0 == TILES) {
        saved.put(run.at(board.game()));
    }
}

/// Removes the saved run of this mode, and enters its score on the leaderboard.
pub(super) fn retire_saved_run(
    In(mode): In<Mode>,
    mut saved: ResMut<SavedRuns>,
    mut scores: ResMut<Scores>,
    settings: Res<PlaySettings>,
) {
    if let Some(run) = saved.take(mode) {
        scores.rank(&run, &settings.name);
    }
}

fn unprotect_on_first_match(
    board: Single<Entity, With<TileBoard>>,
    run: Res<Run>,
    mut reports: MessageReader<TileReport>,
    mut protected: ResMut<SaveIsProtected>,
    mut commands: Commands,
) {
    let is_match = |report: &&TileReport| {
        report.board == *board && matches!(report.event, TileEvent::Matched(..))
    };
    if reports.read().filter(is_match).count() > 0 && run.mode != Mode::Trial {
        protected.0 = false;
        commands.run_with(retire_saved_run, run.mode);
    }
}

fn autosave(
    board: Single<(Entity, Ref<TileBoard>)>,
    run: Res<Run>,
    ending: Option<Res<Ending>>,
    mut reports: MessageReader<TileReport>,
    exits: MessageReader<AppExit>,
    mut saved: ResMut<SavedRuns>,
) {
    let (entity, board) = board.into_inner();
    let has_reports = reports
        .read()
        .filter(|report| report.board == entity && !is_minor(&report.event))
        .count()
        > 0;
    let current = (ending.is_none() && has_begun(board.game())).then(|| board.game());
    let period = |game: &Game| store::clock_save_interval(game.time_left());
    let has_ticked = current.map(period) != saved.get(run.mode).map(|kept| period(&kept.game));
    let is_stopping = board.is_paused() || !exits.is_empty();
    if board.is_added() || has_reports || has_ticked || is_stopping {
        match current {
            Some(game) => saved.put(run.at(game)),
            None => _ = saved.take(run.mode),
        }
    }
}
