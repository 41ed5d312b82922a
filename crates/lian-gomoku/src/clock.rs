//! Time controls.

use std::{num::NonZeroU32, time::Duration};

use serde::{Deserialize, Serialize};

/// The time that each player has. It runs for whoever has to act, through swaps and offers too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Clock {
    /// As long as they like.
    #[default]
    None,
    /// A sum for the whole game.
    Game {
        /// The sum at the start.
        seconds: NonZeroU32,
        /// The seconds added each time the player hands the turn over.
        #[serde(default)]
        increment: u32,
    },
    /// The same again for each stone or decision.
    Move {
        /// The time for one.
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

    /// The time of a player who has just made a move or a decision with `left` to spare.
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
