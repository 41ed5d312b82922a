//! Tells a window that sleeps between events when the next frame is needed.

use std::{sync::Arc, time::Duration};

use bevy::{prelude::*, window::RequestRedraw};

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Wake>()
        .init_resource::<Wake>()
        .init_resource::<Waker>()
        .add_message::<RequestRedraw>()
        .add_systems(First, |mut wake: ResMut<Wake>| wake.0 = None)
        .add_systems(Last, request_redraw);
}

/// How soon the next frame is needed. This is reset every frame, so an animation or a countdown
/// must ask again in each frame.
///
/// For a delay of zero, Lian writes a `RequestRedraw`. A host program whose window sleeps should
/// read any other delay in `Last`, and arrange to wake up after it.
#[derive(Resource, Debug, Default, Reflect)]
#[reflect(Resource, Debug, Default)]
pub struct Wake(Option<Duration>);

impl Wake {
    /// Asks for the next frame at once.
    pub fn now(&mut self) {
        self.after(Duration::ZERO);
    }

    /// Asks for a frame within `delay`.
    pub fn after(&mut self, delay: Duration) {
        self.0 = Some(self.0.map_or(delay, |sooner| sooner.min(delay)));
    }

    /// Asks for a frame when a countdown with `left` remaining next changes its displayed second.
    pub fn on_next_second(&mut self, left: Duration) {
        self.after(Duration::new(0, left.subsec_nanos()) + Duration::from_millis(1));
    }

    /// The shortest delay that has been asked for in this frame.
    pub fn delay(&self) -> Option<Duration> {
        self.0
    }
}

fn request_redraw(wake: Res<Wake>, mut redraws: MessageWriter<RequestRedraw>) {
    if wake.0 == Some(Duration::ZERO) {
        redraws.write(RequestRedraw);
    }
}

/// Lets another thread ask for a frame, as the computer player does when it has found its move.
///
/// The default does nothing, which suits a window that never sleeps.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    /// A waker that calls `wake`, which might send `WinitUserEvent::WakeUp`.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// Asks for a frame.
    pub fn wake(&self) {
        (self.0)();
    }
}

impl Default for Waker {
    fn default() -> Self {
        Self::new(|| {})
    }
}
