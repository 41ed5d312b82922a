//! How the engine analyses a position.

use std::{
    num::{NonZeroU8, NonZeroU32},
    path::PathBuf,
    time::Duration,
};

use serde::{Deserialize, Serialize};

/// The player sets these in the study room. Every other screen uses the defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnalysisOptions {
    /// How many of the best moves are shown, each with its continuation.
    pub(crate) lines: u8,
    /// `None` uses all cores but one, which is left for the window.
    pub(crate) threads: Option<NonZeroU8>,
    /// The time limit for each position. With `None` there is no limit.
    pub(crate) seconds: Option<NonZeroU32>,
    /// A Gomocup engine that the player has added, to use in place of Lian's engine.
    pub(crate) program: Option<PathBuf>,
}

impl AnalysisOptions {
    pub(crate) const MOST_LINES: u8 = 10;

    pub(crate) fn time(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.seconds?.get().into()))
    }
}

impl Default for AnalysisOptions {
    /// The default has a time limit, so that a window left open stops using the processor.
    fn default() -> Self {
        Self {
            lines: 3,
            threads: None,
            seconds: NonZeroU32::new(30),
            program: None,
        }
    }
}
