//! Live analysis: requests the best moves in the coach's position, and keeps the results for the
//! panels.

use bevy::prelude::*;
use lian_gomoku::{Game, Point, Step};

use super::{
    AnalysisOptions,
    state::{Coach, LiveAnalysis},
};
use crate::computer::{Analyse, Analysis};

pub(super) fn sync_analysis(
    board: Single<(Entity, &mut Coach, Option<&Analyse>, Option<Ref<Analysis>>)>,
    mut commands: Commands,
) {
    let (entity, mut coach, asked, found) = board.into_inner();
    if let Some(wanted) = coach
        .is_changed()
        .then(|| coach.request())
        .filter(|wanted| wanted.as_ref() != asked)
    {
        match wanted {
            Some(wanted) => commands.entity(entity).try_insert(wanted),
            None => commands.entity(entity).try_remove::<Analyse>(),
        };
    } else if let Some(found) = found.filter(|found| found.is_changed() || coach.is_changed())
        && let Some(live) = &mut coach.live
    {
        live.found = Analysis::clone(&found);
    }
}

/// Whether White has to pick one of the fifth moves that Black has offered.
pub(super) fn is_picking(opening: Option<&Game>) -> bool {
    opening.is_some_and(|game| game.step() == Step::Pick)
}

impl Coach {
    fn request(&self) -> Option<Analyse> {
        let ((position, rule), _) = self.subject.clone().zip(self.live.as_ref())?;
        let (settings, left_out) = &self.analysis_request;
        let request = match &self.opening {
            Some(game) => Analyse::default().of_game(game),
            None => Analyse::default().of_position(position, rule),
        };
        let request = request
            .with_lines(settings.lines.into())
            .with_time(settings.time())
            .without(left_out.clone());
        let request = settings
            .threads
            .into_iter()
            .map(Into::into)
            .fold(request, Analyse::with_threads);
        Some(settings.program.iter().fold(request, Analyse::with_program))
    }

    pub(crate) fn set_analysis(&mut self, is_on: bool) {
        if self.live.is_some() != is_on {
            self.live = is_on.then(LiveAnalysis::default);
        }
    }

    /// Sets the analysis settings and the moves to leave out. A change restarts the analysis.
    pub(crate) fn configure_analysis(&mut self, settings: AnalysisOptions, left_out: Vec<Point>) {
        let analysis_request = (settings, left_out);
        if self.analysis_request != analysis_request {
            self.analysis_request = analysis_request;
            self.restart_analysis();
        }
    }
}
