//! Opens the window at the same size as last time.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode, WindowResized},
};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::platform::store::{self, Corrections, Document};

const VERSION: u32 = 1;
/// In logical pixels. No graphics card can draw a window with a longer side.
const LONGEST_SIDE: u32 = 16_384;

pub(super) fn plugin(app: &mut App) {
    store::load_and_save::<WindowSize>(app);
    app.add_message::<WindowResized>()
        .add_systems(Update, remember);
    // The window is not shown yet, so the player never sees the default size.
    _ = app.world_mut().run_system_cached(restore);
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WindowSize {
    version: Version<VERSION>,
    /// The width and the height in logical pixels, outside full screen.
    size: Option<(u32, u32)>,
}

impl Document for WindowSize {
    const FILE: &str = "window.ron";
    const VERSION: u32 = VERSION;

    fn correct(&mut self, corrections: &mut Corrections) {
        if let Some((width, height)) = &mut self.size {
            corrections.clamp("the width", width, 1..=LONGEST_SIDE);
            corrections.clamp("the height", height, 1..=LONGEST_SIDE);
        }
    }
}

/// If the screen is smaller now, `display` shrinks the window.
fn restore(stored: Res<WindowSize>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if let Some(size) = stored.size {
        let limits = window.resize_constraints;
        let size = UVec2::from(size)
            .as_vec2()
            .max(Vec2::new(limits.min_width, limits.min_height));
        window.resolution.set(size.x, size.y);
    }
}

fn remember(
    mut resizes: MessageReader<WindowResized>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut stored: ResMut<WindowSize>,
) {
    let size = window
        .size()
        .round()
        .as_uvec2()
        .min(UVec2::splat(LONGEST_SIDE));
    // A minimised window has no size.
    if resizes.read().count() > 0 && window.mode == WindowMode::Windowed && size.min_element() > 0 {
        stored.set_if_neq(WindowSize {
            version: Version,
            size: Some(size.into()),
        });
    }
}
