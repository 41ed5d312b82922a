//! Sets up the graphics card, and goes on with a new device when the driver loses the present one.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
        settings::{MemoryHints, RenderCreation, WgpuSettings},
    },
};

use crate::{gallery::Gallery, wake::Wake};

/// A device that is lost again this soon counts as one more try that has failed.
const SETTLING_TIME: Duration = Duration::from_secs(10);
const MOST_TRIES: u8 = 3;
/// From the loss on. Bevy takes a frame each to make a device, to set it up, and to draw with it.
const RECOVERY_FRAMES: u8 = 8;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(handle_error))
        .add_systems(Update, restore_pictures.run_if(resource_exists::<Recovery>));
}

pub(super) fn render_plugin() -> RenderPlugin {
    RenderPlugin {
        // A frame that skipped something still being compiled could be the last before a long sleep.
        synchronous_pipeline_compilation: true,
        render_creation: creation(),
        ..default()
    }
}

/// By default graphics memory is taken in blocks of 128 MiB, which one small image keeps from being given back.
fn creation() -> RenderCreation {
    let memory_hints = MemoryHints::Manual {
        suballocated_device_memory_block_size: 4 << 20..4 << 20,
    };
    WgpuSettings {
        memory_hints,
        ..default()
    }
    .into()
}

/// The latest loss of the device.
#[derive(Resource)]
struct Recovery {
    at: Duration,
    tries: u8,
    frames_left: u8,
}

/// Bevy would quit over any error, though a frame that was refused leaves the next one unharmed.
fn handle_error(error: &RenderError, main: &mut World, render: &mut World) -> RenderErrorPolicy {
    let at = main.resource::<Time<Real>>().elapsed();
    let recent = main
        .get_resource::<Recovery>()
        .filter(|last| at < last.at + SETTLING_TIME);
    let tries = recent.map_or(0, |last| last.tries) + 1;
    match error.ty {
        ErrorType::Validation => RenderErrorPolicy::Ignore,
        ErrorType::DeviceLost if tries <= MOST_TRIES => {
            main.insert_resource(Recovery {
                at,
                tries,
                frames_left: RECOVERY_FRAMES,
            });
            main.resource::<crate::waker::Waker>().wake();
            RenderErrorPolicy::Recover(creation())
        }
        _ => RenderErrorHandler::default().0(error, main, render),
    }
}

/// Only the lost device had the pixels of the game's pictures.
fn restore_pictures(
    mut recovery: ResMut<Recovery>,
    gallery: Res<Gallery>,
    mut images: ResMut<Assets<Image>>,
    mut wake: ResMut<Wake>,
) {
    if recovery.frames_left == RECOVERY_FRAMES / 2 {
        gallery.draw_again(&mut images);
    }
    if recovery.frames_left > 0 {
        recovery.frames_left -= 1;
        wake.now();
    }
}
