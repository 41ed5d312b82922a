//! Fits the window to the monitor, and applies the settings for motion, interface size and full
//! screen.

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor, PrimaryWindow, WindowMode},
};
use lian_ui::{CANVAS, LargestScale, View, callback::edit, widgets::hotkey};

use super::registry::{Layer, Registries};
use crate::{app::shell::settings::Settings, board::ReducedMotion};

/// The share of a monitor that a window can use, allowing for the window's frame and the desktop's
/// panels.
const USABLE_SHARE: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    let follow = (
        set_motion_and_size,
        set_mode,
        grow_to_fit_interface.run_if(resource_changed::<LargestScale>),
    );
    let follow = follow.chain().run_if(resource_changed::<Settings>);
    app.add_overlay(Layer::Keys, full_screen_key)
        .add_observer(detach_from_monitor)
        .add_systems(
            Update,
            (
                follow,
                shrink_to_screen.run_if(any_match_filter::<Added<Monitor>>),
            )
                .chain(),
        );
}

/// Bevy would close the window, and so end the game, when the window's monitor is unplugged or
/// switched off.
fn detach_from_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).remove::<OnMonitor>();
}

fn full_screen_key() -> View {
    hotkey(
        &["F11"],
        edit(|settings: &mut Settings| settings.full_screen ^= true),
    )
}

fn set_motion_and_size(
    settings: Res<Settings>,
    mut motion: ResMut<ReducedMotion>,
    mut largest: ResMut<LargestScale>,
) {
    motion.set_if_neq(ReducedMotion(settings.reduced_motion));
    largest.set_if_neq(LargestScale(
        settings
            .interface_percent
            .map(|percent| f32::from(percent) / 100.0),
    ));
}

fn set_mode(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if settings.full_screen != (window.mode != WindowMode::Windowed) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if settings.full_screen {
            full
        } else {
            WindowMode::Windowed
        };
    }
}

/// Enlarges the window to fit the chosen interface size, as far as the monitor allows.
fn grow_to_fit_interface(
    largest: Res<LargestScale>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
) {
    let Some((scale, room)) = largest.0.zip(room(&window, &monitors)) else {
        return;
    };
    let wanted = (CANVAS * scale).ceil().min(room).max(window.size());
    if wanted != window.size() && window.mode == WindowMode::Windowed {
        window.resolution.set(wanted.x, wanted.y);
    }
}

/// On a small monitor, or at a large scale factor, the default size and even the minimum size are
/// too large. After the first fitting, the player's window size is kept for as long as the window
/// fits on the desktop.
fn shrink_to_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    mut was_fitted: Local<bool>,
) {
    let Some(room) = room(&window, &monitors) else {
        return;
    };
    let area = |monitor: &Monitor| {
        IRect::from_corners(
            monitor.physical_position,
            monitor.physical_position + monitor.physical_size().as_ivec2(),
        )
    };
    let desktop = monitors
        .iter()
        .map(area)
        .fold(IRect::EMPTY, |all, screen| all.union(screen));
    if std::mem::replace(&mut *was_fitted, true)
        && window
            .physical_size()
            .as_ivec2()
            .cmple(desktop.size())
            .all()
    {
        return;
    }
    let (size, limits) = (window.size().min(room), &mut window.resize_constraints);
    (limits.min_width, limits.min_height) =
        (limits.min_width.min(room.x), limits.min_height.min(room.y));
    if size != window.size() && window.mode == WindowMode::Windowed {
        window.resolution.set(size.x, size.y);
    }
}

/// The largest window size that fits on a monitor, in logical pixels.
fn room(window: &Window, monitors: &Query<&Monitor>) -> Option<Vec2> {
    let largest = monitors
        .iter()
        .map(Monitor::physical_size)
        .reduce(UVec2::max)?;
    Some((largest.as_vec2() * USABLE_SHARE / window.scale_factor()).floor())
        .filter(|room| room.min_element() > 0.0)
}
