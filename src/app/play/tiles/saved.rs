//! The unfinished runs: one of each kind.

use bevy::prelude::*;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{Mode, Run};
use crate::app::{
    platform::store::{Corrections, Document},
    play::{messages::SavedGame, tiles::messages::StartRun},
    shell::prelude::*,
};

const VERSION: u32 = 3;
const LONGEST_NAME: usize = 14;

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

    pub(crate) fn put(&mut self, run: Run) {
        self.take(run.mode);
        self.runs.push(run);
    }
}

impl Run {
    /// A callback that resumes this saved run.
    pub(crate) fn resume(&self) -> Callback {
        send(StartRun {
            run: self.clone(),
            saved: SavedGame::Protect,
        })
    }

    pub(crate) fn short_name(&self, locale: &Locale) -> String {
        local(locale, self.level.name())
            .chars()
            .take(LONGEST_NAME)
            .collect()
    }

    /// A button that resumes this run, for the screen that starts runs of the same mode.
    pub(crate) fn continue_button(&self, locale: &Locale) -> View {
        let label = t!(locale, "continue-level", level = self.short_name(locale));
        button(label).keys(&["K"]).on(self.resume())
    }
}
