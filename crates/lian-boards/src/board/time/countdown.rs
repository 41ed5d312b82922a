//! How a board's time passes.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_runtime::Wake;

use super::BoardTime;

/// The real and virtual time, either of which a board's clock can follow.
#[derive(SystemParam)]
pub(crate) struct Times<'w> {
    real: Res<'w, Time<Real>>,
    host: Res<'w, Time<Virtual>>,
}

impl Times<'_> {
    /// The time that has passed since the last frame.
    pub(crate) fn delta(&self, time: BoardTime) -> Duration {
        match time {
            BoardTime::Real => self.real.delta(),
            BoardTime::Virtual => self.host.delta(),
            BoardTime::Stopped => Duration::ZERO,
        }
    }

    /// Asks for a frame at the moment when a countdown with `left` remaining next changes its
    /// seconds.
    pub(crate) fn wake_for(&self, time: BoardTime, left: Duration, wake: &mut Wake) {
        if time != BoardTime::Stopped && !time.is_paused(&self.host) {
            wake.on_next_second(left);
        }
    }
}
