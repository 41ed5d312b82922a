//! Which time a board's clock follows.

#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod countdown;
mod face;

use bevy::prelude::*;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) use countdown::Times;
pub use face::{clock_face, whole_seconds};

/// Which time a board's clock follows. The board's animations always use real time.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub enum BoardTime {
    /// `Time<Real>`.
    #[default]
    Real,
    /// `Time<Virtual>`, including its speed. While virtual time is paused, neither devices nor
    /// computer players can play on the board.
    Virtual,
    /// The clock stands still, but play continues.
    Stopped,
}

impl BoardTime {
    /// Whether the board is paused because the host has paused virtual time.
    pub(crate) fn is_paused(self, time: &Time<Virtual>) -> bool {
        self == Self::Virtual && time.is_paused()
    }
}
