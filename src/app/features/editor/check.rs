//! Finds out on a thread whether the draft is a level that can be cleared.

use bevy::prelude::*;
use lian_tiles::{Draft, Level, LevelError};
use lian_ui::callback::set;

use super::{EDITOR, sketch, work::Work};
use crate::{app::platform::jobs::Jobs, board::BoardSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Check>().add_systems(
        Update,
        check_draft
            .after(BoardSystems::Referee)
            .run_if(in_state(EDITOR)),
    );
}

/// The draft that was last checked, and the finding unless that is still being worked out.
#[derive(Resource, Default)]
pub(super) struct Check {
    draft: Option<Draft>,
    pub(super) finding: Option<Finding>,
}

pub(super) enum Finding {
    Clearable(Box<Level>),
    Invalid(LevelError),
}

impl Check {
    /// `draft` as a level, if it has been found to work.
    pub(super) fn level(&self, draft: &Draft) -> Option<&Level> {
        match &self.finding {
            Some(Finding::Clearable(level)) if self.draft.as_ref() == Some(draft) => Some(level),
            _ => None,
        }
    }
}

/// One version at a time, so that a stroke does not start a thread for each cell.
fn check_draft(work: Res<Work>, mut check: ResMut<Check>, jobs: Jobs) {
    if check
        .draft
        .as_ref()
        .is_some_and(|checked| *checked == work.draft || check.finding.is_none())
    {
        return;
    }
    *check = Check {
        draft: Some(work.draft.clone()),
        finding: None,
    };
    let finished = sketch::finished(work.draft.clone());
    let try_out =
        move || match Level::try_from(finished).and_then(|level| level.try_out().map(|()| level)) {
            Ok(level) => Finding::Clearable(Box::new(level)),
            Err(error) => Finding::Invalid(error),
        };
    jobs.run(
        try_out,
        set(|check: &mut Check, finding| check.finding = Some(finding)),
    )
    .detach();
}
