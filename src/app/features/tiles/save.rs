//! Keeps the unfinished run for next time.

use bevy::prelude::*;
use lian_text::Version;
use lian_tiles::Game;
use serde::{Deserialize, Serialize};

use super::{TILES, ending::Ending, scores::Scores};
use crate::{
    app::{
        platform::{
            settings::Settings,
            store::{self, Document, Saving},
        },
        play::tiles::{Mode, Run},
        shell::prelude::*,
    },
    schedule::Upkeep,
    tiles::{TileBoard, TileEvent, TileReport},
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    let is_unprotected = || resource_equals(SaveIsProtected(false));
    let keeping = (
        take_over_save.run_if(not(is_unprotected())),
        keep_up.run_if(is_unprotected()),
    );
    app.init_resource::<SaveIsProtected>()
        .add_plugins(store::keep::<SavedRun>)
        .add_systems(
            OnExit(TILES),
            suspend.run_if(is_unprotected().and_then(not(resource_exists::<Ending>))),
        )
        .add_systems(
            Upkeep,
            keeping.chain().before(Saving).run_if(in_state(TILES)),
        );
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedRun {
    version: Version<VERSION>,
    pub(super) run: Option<Run>,
}

impl Document for SavedRun {
    const FILE: &str = "tiles.ron";
    const VERSION: u32 = VERSION;
}

/// Whether the save holds another run than the board's, which stays until the player makes a match.
#[derive(Resource, Default, PartialEq)]
pub(super) struct SaveIsProtected(pub(super) bool);

fn suspend(
    boards: Query<(&TileBoard, &ScreenBoard)>,
    run: If<Res<Run>>,
    mut saved: ResMut<SavedRun>,
) {
    if let Some((board, _)) = boards.iter().find(|(_, screen)| screen.0 == TILES) {
        saved.run = Some(run.at(board.game()));
    }
}

/// Takes the run out of the save, and ranks it.
pub(super) fn retire(
    mut saved: ResMut<SavedRun>,
    mut scores: ResMut<Scores>,
    settings: Res<Settings>,
) {
    if let Some(run) = saved.run.take() {
        scores.rank(&run, &settings.name);
    }
}

fn take_over_save(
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
        commands.run(retire);
    }
}

fn keep_up(
    board: Single<(Entity, Ref<TileBoard>)>,
    run: Res<Run>,
    ending: Option<Res<Ending>>,
    mut reports: MessageReader<TileReport>,
    exits: MessageReader<AppExit>,
    mut saved: ResMut<SavedRun>,
) {
    let (entity, board) = board.into_inner();
    let has_reports = reports
        .read()
        .filter(|report| report.board == entity && !report.event.is_minor())
        .count()
        > 0;
    let current = ending.is_none().then(|| board.game());
    let period = |game: &Game| store::clock_period(game.time_left());
    let has_ticked = current.map(period) != saved.run.as_ref().map(|kept| period(&kept.game));
    let is_stopping = board.is_paused() || !exits.is_empty();
    if board.is_added() || has_reports || has_ticked || is_stopping {
        saved.run = current.map(|game| run.at(game));
    }
}
