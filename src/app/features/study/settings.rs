//! The settings for studying records.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use lian_gomoku::Rule;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::{settings::Section, store::Corrections},
    play::coach::AnalysisOptions,
};

/// How many rows the tree of variations can have.
pub(crate) const TREE_ROWS: RangeInclusive<u8> = 2..=12;

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StudySettings {
    /// The rule assumed for a record that names no rule.
    pub(crate) record_rule: Rule,
    /// Whether records open in the study room.
    pub(crate) study_room: bool,
    pub(crate) analysis: AnalysisOptions,
    pub(crate) tree_rows: u8,
}

impl Default for StudySettings {
    fn default() -> Self {
        Self {
            record_rule: Rule::default(),
            study_room: false,
            analysis: AnalysisOptions::default(),
            tree_rows: 4,
        }
    }
}

impl Section for StudySettings {
    fn correct(&mut self, corrections: &mut Corrections) {
        corrections.clamp("tree_rows", &mut self.tree_rows, TREE_ROWS);
        let allowed = 1..=AnalysisOptions::MOST_LINES;
        corrections.clamp("analysis.lines", &mut self.analysis.lines, allowed);
    }
}
