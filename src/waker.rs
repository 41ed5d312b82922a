//! Lets another thread ask a window that sleeps for a frame.

use std::sync::Arc;

use bevy::prelude::*;

/// The default does nothing, which suits a window that never sleeps.
#[derive(Resource, Clone)]
pub(crate) struct Waker(pub(crate) Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub(crate) fn wake(&self) {
        (self.0)();
    }
}

impl Default for Waker {
    fn default() -> Self {
        Self(Arc::new(|| {}))
    }
}
