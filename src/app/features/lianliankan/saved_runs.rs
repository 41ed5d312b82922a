//! The unfinished runs: one of each kind.

use bevy::prelude::*;
use lian_text::Version;
use lian_ui::{UiSystems, schedule::Interface};
use serde::{Deserialize, Serialize};

use super::{
    opening::Opening,
    run::{Mode, Run, has_begun},
    start::StartRun,
};
use crate::app::{
    platform::store::{self, Corrections, Document},
    play::{
        messages::SavedGame,
        tiles::{continue_button, messages::UnfinishedLevel, short_name},
    },
    shell::prelude::*,
};

const VERSION: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let publish = publish_unfinished_level.run_if(resource_changed::<SavedRuns>);
    app.add_plugins(store::load_and_save::<SavedRuns>)
        .add_systems(Interface, publish.in_set(UiSystems::Prepare));
}

fn publish_unfinished_level(saved: Res<SavedRuns>, mut unfinished: ResMut<UnfinishedLevel>) {
    let run = saved.get(Mode::Level);
    unfinished.0 = run.map(|run| (run.level.name().clone(), run.resume()));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SavedRuns {
    version: Version<VERSION>,
    /// The only run that version 1 had.
    #[serde(skip_serializing)]
    run: Option<Run>,
    /// The most recently played run comes last.
    runs: Vec<Run>,
}

impl Document for SavedRuns {
    const FILE: &str = "tiles.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;

    fn correct(&mut self, _: &mut Corrections) {
        self.runs.extend(self.run.take());
    }
}

impl SavedRuns {
    pub(crate) fn latest(&self) -> Option<&Run> {
        self.runs.last()
    }

    pub(crate) fn get(&self, kind: Mode) -> Option<&Run> {
        self.runs.iter().find(|run| run.mode.is_same_kind(kind))
    }

    pub(crate) fn take(&mut self, kind: Mode) -> Option<Run> {
        let index = self
            .runs
            .iter()
            .position(|run| run.mode.is_same_kind(kind))?;
        Some(self.runs.remove(index))
    }

    /// Replaces the saved run of this kind. A run that the player has only looked at is not kept.
    pub(crate) fn put(&mut self, run: Run) {
        self.take(run.mode);
        self.runs.extend(has_begun(&run.game).then_some(run));
    }
}

impl Run {
    /// A callback that resumes this saved run.
    pub(crate) fn resume(&self) -> Callback {
        send(StartRun {
            run: self.clone(),
            saved: SavedGame::Protect,
            opening: if self.mode == Mode::Relaxed {
                Opening::FirstPress
            } else {
                Opening::Card
            },
        })
    }

    pub(crate) fn short_name(&self, locale: &Locale) -> String {
        short_name(&self.title(locale))
    }

    /// A button that resumes this run, for the screen that starts runs of the same mode.
    pub(crate) fn continue_button(&self, locale: &Locale) -> View {
        continue_button(locale, &self.title(locale), self.resume())
    }
}
