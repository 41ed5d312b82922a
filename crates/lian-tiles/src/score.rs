//! The points for matches and for remaining time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

const MATCH_POINTS: u32 = 10;
/// The extra points for each earlier match of the combo, until the combo's length reaches
/// [`LONGEST_PAID_COMBO`].
const COMBO_POINTS: u32 = 5;
const LONGEST_PAID_COMBO: u32 = 9;
pub(crate) const COMBO_WINDOW: Duration = Duration::from_secs(3);
const POINTS_A_SECOND: u32 = 5;

/// A run of quick matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub(crate) length: u32,
    pub(crate) time_left: Duration,
}

impl Combo {
    pub(crate) fn tick(&mut self, passed: Duration) {
        match self.time_left.checked_sub(passed) {
            Some(left) => self.time_left = left,
            None => *self = Self::default(),
        }
    }

    /// Adds a match to the combo, and returns the match's points.
    pub(crate) fn extend(&mut self) -> u32 {
        *self = Self {
            length: self.length.saturating_add(1),
            time_left: COMBO_WINDOW,
        };
        MATCH_POINTS + COMBO_POINTS * (self.length.min(LONGEST_PAID_COMBO) - 1)
    }
}

/// The points for the remaining time. A partial second counts as a whole second, as it does on the
/// clock that the player sees.
pub(crate) fn time_bonus(left: Duration) -> u32 {
    let seconds = u32::try_from(left.as_nanos().div_ceil(1_000_000_000)).unwrap_or(u32::MAX);
    seconds.saturating_mul(POINTS_A_SECOND)
}
