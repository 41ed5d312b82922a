//! Which time a board's clock follows.

#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod countdown;
mod face;

use bevy::prelude::*;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) use countdown::Times;
pub use face::{clock_face, whole_seconds};

/// Which time a board's clock follows. Its animations always take real time.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub enum BoardTime {
    /// `Time<Real>`.
    #[default]
    Real,
    /// `Time<Virtual>`, at its speed. While that is paused, no device and no computer plays on the board.
    Virtual,
    /// None: the clock stands still, and play goes on.
    Stopped,
}

impl BoardTime {
    /// Whether the host's own pause holds the board.
    pub(crate) fn is_paused(self, time: &Time<Virtual>) -> bool {
        self == Self::Virtual && time.is_paused()
    }
}
