//! Lets a window that sleeps between events know when the next frame is due.

use std::time::Duration;

use bevy::{prelude::*, window::RequestRedraw};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Wake>()
        .add_message::<RequestRedraw>()
        .add_systems(First, |mut wake: ResMut<Wake>| wake.0 = None)
        .add_systems(Last, request_redraw);
}

/// How soon the next frame is needed. Whatever moves or counts down asks again in every frame.
#[derive(Resource, Default)]
pub(crate) struct Wake(Option<Duration>);

impl Wake {
    pub(crate) fn now(&mut self) {
        self.after(Duration::ZERO);
    }

    pub(crate) fn after(&mut self, delay: Duration) {
        self.0 = Some(self.0.map_or(delay, |sooner| sooner.min(delay)));
    }

    /// Asks for a frame when a countdown that stands at `left` next shows another second.
    #[cfg(any(feature = "tiles", feature = "gomoku"))]
    pub(crate) fn on_next_second(&mut self, left: Duration) {
        self.after(Duration::new(0, left.subsec_nanos()) + Duration::from_millis(1));
    }

    #[cfg(feature = "app")]
    pub(crate) fn delay(&self) -> Option<Duration> {
        self.0
    }
}

fn request_redraw(wake: Res<Wake>, mut redraws: MessageWriter<RequestRedraw>) {
    if wake.0 == Some(Duration::ZERO) {
        redraws.write(RequestRedraw);
    }
}
