//! Checks, on another thread, whether the draft is a valid level that can be cleared.

use bevy::prelude::*;
use lian_tiles::{Draft, Level, LevelError};
use lian_ui::callback::set;

use super::{EDITOR, painting, work::Work};
use crate::{app::platform::jobs::Jobs, board::BoardSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Check>().add_systems(
        Update,
        check_draft
            .after(BoardSystems::Referee)
            .run_if(in_state(EDITOR)),
    );
}

/// The draft that was last sent to be checked, and the verdict, which is `None` until the check
/// ends.
#[derive(Resource, Default)]
pub(super) struct Check {
    draft: Option<Draft>,
    pub(super) verdict: Option<Verdict>,
}

pub(super) enum Verdict {
    Clearable(Box<Level>),
    Invalid(LevelError),
}

impl Check {
    /// The level made from `draft`, if the check found that this same draft can be cleared.
    pub(super) fn level(&self, draft: &Draft) -> Option<&Level> {
        match &self.verdict {
            Some(Verdict::Clearable(level)) if self.draft.as_ref() == Some(draft) => Some(level),
            _ => None,
        }
    }
}

/// Runs one check at a time, so that a brush stroke does not start a thread for each cell.
fn check_draft(work: Res<Work>, mut check: ResMut<Check>, jobs: Jobs) {
    if check
        .draft
        .as_ref()
        .is_some_and(|checked| *checked == work.draft || check.verdict.is_none())
    {
        return;
    }
    *check = Check {
        draft: Some(work.draft.clone()),
        verdict: None,
    };
    let finished = painting::finished(work.draft.clone());
    let try_out =
        move || match Level::try_from(finished).and_then(|level| level.try_out().map(|()| level)) {
            Ok(level) => Verdict::Clearable(Box::new(level)),
            Err(error) => Verdict::Invalid(error),
        };
    jobs.run(
        try_out,
        set(|check: &mut Check, verdict| check.verdict = Some(verdict)),
    )
    .detach();
}
