//! Lets a window that sleeps between events know when the next frame is due.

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

/// How soon the next frame is needed. Whatever moves or counts down asks again in every frame.
///
/// For no delay Lian writes a `RequestRedraw`. A host whose window sleeps reads any other in `Last`, and sets its alarm.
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

    /// Asks for a frame when a countdown that stands at `left` next shows another second.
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

/// How another thread asks for a frame, as the computer does when it has found its move.
///
/// The default does nothing, which suits a window that never sleeps.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    /// Calls `wake`, which might send `WinitUserEvent::WakeUp`.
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
