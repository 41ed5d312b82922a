//! The settings for studying records.

use bevy::prelude::*;
use lian_gomoku::Rule;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::{settings::Section, store::Corrections},
    play::coach::AnalysisOptions,
};

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StudySettings {
    /// The rule assumed for a record that names no rule.
    pub(crate) record_rule: Rule,
    /// Whether records open in the study room.
    pub(crate) study_room: bool,
    pub(crate) analysis: AnalysisOptions,
}

impl Section for StudySettings {
    fn correct(&mut self, corrections: &mut Corrections) {
        let allowed = 1..=AnalysisOptions::MOST_LINES;
        corrections.clamp("analysis.lines", &mut self.analysis.lines, allowed);
    }
}
