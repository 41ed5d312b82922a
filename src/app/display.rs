//! Makes the window follow the settings for motion, interface size and full screen.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryWindow, WindowMode},
};

use super::settings::Settings;
use crate::{
    board::ReducedMotion,
    ui::{CANVAS, LargestScale, View, widgets::hotkey},
};

pub(super) fn plugin(app: &mut App) {
    let follow = (set_motion_and_size, set_mode, make_room.run_if(resource_changed::<LargestScale>));
    app.add_systems(Update, follow.chain().run_if(resource_changed::<Settings>));
}

pub(super) fn full_screen_key() -> View {
    hotkey(&["F11"], |world| world.resource_mut::<Settings>().full_screen ^= true)
}

fn set_motion_and_size(settings: Res<Settings>, mut motion: ResMut<ReducedMotion>, mut largest: ResMut<LargestScale>) {
    motion.set_if_neq(ReducedMotion(settings.reduced_motion));
    largest.set_if_neq(LargestScale(settings.interface_percent.map(|percent| f32::from(percent) / 100.0)));
}

fn set_mode(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if settings.full_screen != (window.mode != WindowMode::Windowed) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if settings.full_screen { full } else { WindowMode::Windowed };
    }
}

/// A size that does not fit makes the window grow, as far as the screen allows.
fn make_room(
    largest: Res<LargestScale>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
) {
    let screens = monitors.iter().map(|monitor| monitor.physical_size().as_vec2() / window.scale_factor());
    let Some((scale, screen)) = largest.0.zip(screens.reduce(Vec2::max)) else { return };
    let wanted = (CANVAS * scale).ceil().min(screen).max(window.size());
    if wanted != window.size() && window.mode == WindowMode::Windowed {
        window.resolution.set(wanted.x, wanted.y);
    }
}
