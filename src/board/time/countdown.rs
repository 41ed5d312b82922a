//! How a board's time passes, and how what is left of it is shown.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::BoardTime;
use crate::wake::Wake;

/// The times that a board can follow.
#[derive(SystemParam)]
pub(crate) struct Times<'w> {
    real: Res<'w, Time<Real>>,
    host: Res<'w, Time<Virtual>>,
}

impl Times<'_> {
    /// What has passed since the last frame.
    pub(crate) fn delta(&self, time: BoardTime) -> Duration {
        match time {
            BoardTime::Real => self.real.delta(),
            BoardTime::Virtual => self.host.delta(),
            BoardTime::Stopped => Duration::ZERO,
        }
    }

    /// Asks for a frame when a countdown that stands at `left` next shows another second.
    pub(crate) fn wake_for(&self, time: BoardTime, left: Duration, wake: &mut Wake) {
        if time != BoardTime::Stopped && !time.is_paused(&self.host) {
            wake.on_next_second(left);
        }
    }
}

/// Rounds up, so that a clock shows zero only when time has run out.
pub(crate) fn whole_seconds(left: Duration) -> u64 {
    left.as_secs()
        .saturating_add((left.subsec_nanos() > 0).into())
}

/// `2:05`, or `1:02:05` from an hour up.
#[cfg(feature = "tiles")]
pub(crate) fn clock_face(left: Duration) -> String {
    let seconds = whole_seconds(left);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(all(test, feature = "tiles"))]
mod tests {
    use super::*;

    #[test]
    fn a_started_second_is_shown() {
        let faces =
            [0, 1, 59_001, 3_725_000].map(|millis| clock_face(Duration::from_millis(millis)));
        assert_eq!(faces, ["0:00", "0:01", "1:00", "1:02:05"]);
    }
}
