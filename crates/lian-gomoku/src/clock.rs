//! Time controls.

use std::{num::NonZeroU32, time::Duration};

use serde::{Deserialize, Serialize};

/// The time that each player has. The clock runs for the player who has to act, including during
/// swaps and offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Clock {
    /// No time limit.
    #[default]
    None,
    /// A total time for the whole game.
    Game {
        /// Each player's time at the start.
        seconds: NonZeroU32,
        /// The seconds added each time the player ends a turn.
        #[serde(default)]
        increment: u32,
    },
    /// A fixed time for each stone or decision.
    Move {
        /// The time for one stone or decision.
        seconds: NonZeroU32,
    },
}

impl Clock {
    /// The time that a player starts with.
    pub fn allowance(self) -> Option<Duration> {
        match self {
            Self::None => None,
            Self::Game { seconds, .. } | Self::Move { seconds } => {
                Some(Duration::from_secs(seconds.get().into()))
            }
        }
    }

    /// A player's new remaining time, after making a move or a decision with `left` on the clock.
    pub(crate) fn refill(self, left: Duration, turn_is_over: bool) -> Option<Duration> {
        match self {
            Self::Game { increment, .. } if turn_is_over => {
                Some(left.saturating_add(Duration::from_secs(increment.into())))
            }
            Self::Game { .. } => Some(left),
            Self::None | Self::Move { .. } => self.allowance(),
        }
    }
}
