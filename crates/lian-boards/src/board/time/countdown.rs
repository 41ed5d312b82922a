//! How a board's time passes.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_runtime::Wake;

use super::BoardTime;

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
