//! Keeps the unfinished run for next time.

use bevy::prelude::*;
use lian_text::Version;
use lian_tiles::Game;
use serde::{Deserialize, Serialize};

use super::{Mode, Run, ending::Ending, scores};
use crate::{
    app::{
        screen::Screen,
        store::{self, Document, Saving},
        table, toast,
    },
    tiles::{TileBoard, TileEvent, TileReport},
    ui::{Upkeep, t},
};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<SavedRun>)
        .add_systems(Upkeep, keep_up.before(Saving).run_if(in_state(Screen::Tiles)));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct SavedRun {
    version: Version<VERSION>,
    pub(super) run: Option<Run>,
}

impl Document for SavedRun {
    const FILE: &str = "tiles.ron";
    const VERSION: u32 = VERSION;
}

/// The save holds another run than the one on the table, and stays until the player makes a match.
#[derive(Resource)]
struct SaveIsProtected;

/// The menu asks before it gives up a saved run. The command line cannot, so there a look at a level costs nothing.
pub(super) fn make_way_for(world: &mut World, run: &Run) {
    world.remove_resource::<SaveIsProtected>();
    if run.mode == Mode::Trial {
        world.insert_resource(SaveIsProtected);
    } else if world.resource::<SavedRun>().run.as_ref().is_some_and(|saved| saved != run) {
        world.insert_resource(SaveIsProtected);
        toast::show(world, t!(world, "tiles-save-protected"));
    }
}

/// Keeps the run as it stands, when its screen is left.
pub(in crate::app) fn suspend(world: &mut World) {
    if !world.contains_resource::<SaveIsProtected>() && !world.contains_resource::<Ending>() {
        let current = table::get::<TileBoard>(world).map(|board| world.resource::<Run>().at(board.game()));
        world.resource_mut::<SavedRun>().run = current;
    }
}

/// Ranks a run that has been taken out of the save.
pub(super) fn retire(run: Option<Run>) -> impl FnOnce(&mut World) {
    move |world| _ = run.and_then(|run| scores::rank(world, &run))
}

fn keep_up(
    (board, run): (Single<Ref<TileBoard>>, Res<Run>),
    (ending, protection): (Option<Res<Ending>>, Option<Res<SaveIsProtected>>),
    (mut reports, exits): (MessageReader<TileReport>, MessageReader<AppExit>),
    mut saved: ResMut<SavedRun>,
    mut commands: Commands,
) {
    let events: Vec<_> = reports.read().map(|report| &report.event).collect();
    if protection.is_some() {
        if run.mode == Mode::Trial || !events.iter().any(|event| matches!(event, TileEvent::Matched(..))) {
            return;
        }
        commands.remove_resource::<SaveIsProtected>();
        commands.queue(retire(saved.run.take()));
    }
    let period = |game: &Game| store::clock_period(game.time_left());
    let current = ending.is_none().then(|| board.game());
    let is_stopping = board.is_paused() || !exits.is_empty();
    let is_news = board.is_added()
        || !events.is_empty()
        || current.map(period) != saved.run.as_ref().map(|kept| period(&kept.game));
    if is_news || is_stopping {
        saved.run = current.map(|game| run.at(game));
    }
}
